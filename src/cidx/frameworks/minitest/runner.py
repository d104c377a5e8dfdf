"""Minitest's test methods and specs, and the `test "title"` of Rails."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Sequence

from cidx.facts.files import File
from cidx.frameworks.rspec.runner import bundled
from cidx.semantics.db import Db
from cidx.semantics.runners import Case, Command, Runner, by_folder, case_of, folder_with, inside, methods_run_by
from cidx.semantics.titled import title_pattern, titled_tests
from cidx.semantics.values import Symbol

_TEST_FILE = re.compile(r"(?:_test|(?:^|/)test_(?!helper\.)[^/]*)\.rb$")


def _claims(db: Db, file: File) -> bool:
    return file.role == "test" and _TEST_FILE.search(file.path) is not None


def _is_test(db: Db, method: Symbol) -> bool:
    if method.definition.kind == "test":
        return method.definition.signature.startswith("test")
    return method.definition.kind == "method" and method.name.startswith("test_") and method.file.role == "test"


def _cases(db: Db, file: File, suite: Symbol | None) -> Iterator[Case]:
    if suite is None:
        for spec in titled_tests(db, file, ("describe",), ("it", "specify")):
            name = f"{'::'.join(spec.titles[:-1])}#{spec.titles[-1]}"
            yield Case(file, name, spec.titles, spec.span[0], spec.span, None, spec.groups)
    elif suite.definition.kind == "class":
        for each in methods_run_by(db, suite, _is_test):
            name = "test_" + re.sub(r"\s+", "_", each.name) if each.definition.kind == "test" else each.name
            yield case_of(db, suite, each, f"{db.qualified(suite).replace('.', '::')}#{name}")


def _prepares(db: Db, symbol: Symbol) -> list[Symbol]:
    is_around = symbol.name in ("setup", "teardown") and symbol.file.role == "test"
    return [owner] if is_around and (owner := db.owner(symbol)) else []


def _commands(db: Db, chosen: Sequence[Case]) -> Iterator[Command]:
    """Outside Rails, Ruby runs one file, and the others are loaded before it."""
    for folder, group in by_folder(chosen, lambda file: folder_with(db, file, "Gemfile")).items():
        first, *others = dict.fromkeys(inside(folder, each.file.path) for each in group)
        names = (title_pattern(each.id if each.body else each.names[-1]) for each in group)
        named = "-n", f"/({'|'.join(dict.fromkeys(names))})$/"
        if posixpath.join(folder, "bin/rails") in db.store.by_path:
            yield Command(("bin/rails", "test", first, *others, *named), folder)
        else:
            loaded = (f"-r./{each}" for each in others)
            yield Command(bundled(db, folder, "ruby", "-Ilib", "-Itest", *loaded, first, *named), folder)


RUNNER = Runner(name="minitest", claims=_claims, cases=_cases, commands=_commands, is_test=_is_test, prepares=_prepares)
