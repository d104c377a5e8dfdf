"""What `go test` runs: tests, fuzz targets' seeds and examples."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Sequence

from cidx.facts.files import File
from cidx.semantics.db import Db
from cidx.semantics.runners import Case, Command, Runner, by_folder, case_of, folder_with, functions_in
from cidx.semantics.values import Symbol

_TEST = re.compile(r"(?!TestMain$)(?:Test|Fuzz|Example)(?![a-z])")


def _claims(db: Db, file: File) -> bool:
    return file.path.endswith("_test.go")


def _cases(db: Db, file: File, suite: Symbol | None) -> Iterator[Case]:
    for each in functions_in(db, file) if suite is None else ():
        if each.definition.parent < 0 and _TEST.match(each.name):
            yield case_of(db, None, each, each.name)


def _prepares(db: Db, symbol: Symbol) -> list[Symbol]:
    if symbol.name not in ("TestMain", "init") or symbol.definition.kind != "function":
        return []
    package = (db.store.by_path[each] for each in db.store.layout.by_folder[posixpath.dirname(symbol.file.path)])
    return [db.symbol(each, -1) for each in package if _claims(db, each)]


def _commands(db: Db, chosen: Sequence[Case]) -> Iterator[Command]:
    for module, group in by_folder(chosen, lambda file: folder_with(db, file, "go.mod")).items():
        folders = (posixpath.dirname(each.file.path)[len(module) :].strip("/") for each in group)
        packages = dict.fromkeys(f"./{each}" if each else "." for each in folders)
        names = "|".join(dict.fromkeys(each.id for each in group))
        yield Command(("go", "test", *packages, "-run", f"^({names})$"), module)


RUNNER = Runner(
    name="go test", claims=_claims, cases=_cases, commands=_commands, prepares=_prepares, settings=("go.mod",)
)
