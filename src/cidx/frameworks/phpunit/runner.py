"""PHPUnit's test methods, and Pest's blocks."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Sequence

from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.semantics.db import Db
from cidx.semantics.runners import Case, Command, Runner, by_folder, case_of, folder_with, marks_of, methods_run_by
from cidx.semantics.titled import title_pattern, titled_tests
from cidx.semantics.values import Symbol

_SETTINGS = ("phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml")
_AROUND = frozenset({"setUp", "tearDown", "setUpBeforeClass", "tearDownAfterClass"})
_AROUND_MARKS = frozenset({"Before", "After", "BeforeClass", "AfterClass"})


def _is_test(db: Db, method: Symbol) -> bool:
    if method.file.role != "test" and not method.file.path.endswith("TestCase.php"):
        return False
    if method.definition.kind != "method" or method.definition.flags & (Flag.PRIVATE | Flag.ABSTRACT):
        return False
    return method.name.startswith("test") or "Test" in marks_of(db, method) or _is_annotated(db, method)


def _is_annotated(db: Db, method: Symbol) -> bool:
    """With `@test` in the comment just above it."""
    for text in reversed(
        db.store.lines(method.file)[: method.definition.start_line - 1] if not method.file.store else ()
    ):
        if not text.lstrip().startswith(("/*", "*")):
            break
        if re.search(r"@test\b", text):
            return True
    return False


def _cases(db: Db, file: File, suite: Symbol | None) -> Iterator[Case]:
    if suite is None:
        for each in titled_tests(db, file, ("describe",), ("it", "test")):
            name = f"{file.path}::{' → '.join(each.titles)}"
            yield Case(file, name, each.titles, each.span[0], each.span, None, each.groups)
    elif suite.definition.kind == "class" and not suite.definition.flags & Flag.ABSTRACT and db.bases(suite):
        name = "\\".join(filter(None, (db.interface(file).package, *db.qualified(suite).split("."))))
        yield from (case_of(db, suite, each, f"{name}::{each.name}") for each in methods_run_by(db, suite, _is_test))


def _prepares(db: Db, symbol: Symbol) -> list[Symbol]:
    is_around = symbol.name in _AROUND or marks_of(db, symbol) & _AROUND_MARKS
    return [owner] if is_around and (owner := db.owner(symbol)) else []


def _commands(db: Db, chosen: Sequence[Case]) -> Iterator[Command]:
    """Before version 10 it takes one path, so that is the folder that holds them all."""
    for folder, group in by_folder(chosen, lambda file: folder_with(db, file, *_SETTINGS, "composer.json")).items():
        is_pest = posixpath.join(folder, "tests/Pest.php") in db.store.by_path or not all(e.body for e in group)
        path = posixpath.commonpath([each.file.path for each in group])[len(folder) :].lstrip("/")
        names = ("::".join(each.names[-2:]) if each.body else each.names[-1] for each in group)
        named = f"/({'|'.join(dict.fromkeys(map(title_pattern, names)))})( with data set .*)?$/"
        yield Command((f"vendor/bin/{'pest' if is_pest else 'phpunit'}", "--filter", named, f"./{path}"), folder)


RUNNER = Runner(
    name="phpunit",
    claims=lambda db, file: file.role == "test" and file.path.endswith(".php"),
    cases=_cases,
    commands=_commands,
    is_test=_is_test,
    prepares=_prepares,
    settings=_SETTINGS,
)
