"""What pytest collects, and the fixtures that it runs unasked."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from cidx.facts.expressions import Call
from cidx.facts.files import File
from cidx.frameworks.unittest import runner as unittest
from cidx.semantics.db import Db
from cidx.semantics.runners import (
    Case,
    Command,
    Runner,
    by_folder,
    case_of,
    files_above,
    functions_in,
    inside,
    marks_of,
)
from cidx.semantics.values import Symbol

_SETTINGS = ("pytest.ini", ".pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg")
_SECTION = re.compile(rb"(?m)^\[(?:tool[.:])?pytest\b")
_OPTION = r"""(?m)^%s\s*=\s*(\[[^\]]*\]|.*(?:\n[ \t]+\S.*)*)"""
_DEFAULTS = {"python_files": ("test_*.py", "*_test.py"), "python_classes": ("Test",), "python_functions": ("test",)}
_NEEDS_PYTEST = re.compile(rb"(?m)^(?:(?:async )?def test|(?:import|from) pytest\b|class Test\w*(?:\(\)|\(object\))?:)")


def _settings(db: Db, file: File) -> File | None:
    def find() -> File | None:
        found = files_above(db, file, *_SETTINGS)
        return next(
            (each for each in found if "pytest" in each.path[-11:] or _SECTION.search(db.store.text(each))), None
        )

    return db.store.shared((__name__, posixpath.dirname(file.path)), find)


def _fits(db: Db, file: File, option: str, name: str) -> bool:
    """Whether a name has one of the prefixes or globs that the project sets for an option."""
    settings = _settings(db, file)

    def read() -> tuple[str, ...]:
        found = settings and re.search(_OPTION % option, db.store.text(settings).decode(errors="replace"))
        return tuple(re.findall(r"""[^\s,"']+""", found[1].strip("[]"))) if found else _DEFAULTS[option]

    patterns = db.store.shared((__name__, settings, option), read)
    if option == "python_files":
        return any(fnmatchcase(f"/{name}", f"*/{each}") for each in patterns)
    return any(name.startswith(each) or fnmatchcase(name, each) for each in patterns)


def _claims(db: Db, file: File) -> bool:
    if not _fits(db, file, "python_files", file.path) and not unittest.is_test_file(db, file):
        return False
    if _settings(db, file):
        return file.role == "test" or not _fits(db, file, "python_files", "any.py")
    return file.role == "test" and bool(any(files_above(db, file, "conftest.py")) or _needs_it(db, file))


def _needs_it(db: Db, file: File) -> bool:
    """A function that only looks like a test does not take a file away from the runner of its `TestCase`s."""
    text = db.store.text(file)
    return _NEEDS_PYTEST.search(text) is not None and (b"pytest" in text or b"TestCase" not in text)


def _cases(db: Db, file: File, suite: Symbol | None) -> Iterator[Case]:
    if suite is None:
        for each in functions_in(db, file):
            is_named = each.definition.parent < 0 and _fits(db, file, "python_functions", each.name)
            if is_named and "fixture" not in marks_of(db, each):
                yield case_of(db, None, each, f"{file.path}::{each.name}")
    elif all(each.definition.kind == "class" for each in db.enclosing(file, suite.index)) and (
        _fits(db, file, "python_classes", suite.name) or unittest.is_test_case(db, suite)
    ):
        yield from unittest.cases_of(db, suite)


def _prepares(db: Db, symbol: Symbol) -> list[Symbol]:
    """An `autouse` fixture, and a hook in a `conftest.py`."""
    file = symbol.file
    is_conftest = posixpath.basename(file.path) == "conftest.py"
    decorators = (db.unshared(file, each) for each in db.shape(symbol).decorators)
    is_automatic = any(isinstance(each, Call) and "autouse" in each.keywords for each in decorators)
    if not is_automatic and not (is_conftest and (symbol.name.startswith("pytest_") or symbol.index == -1)):
        return []
    if owner := symbol.index >= 0 and db.owner(symbol):
        return [owner]
    below = db.store.layout.under(posixpath.dirname(file.path)) if is_conftest else [file.path]
    files = (db.store.by_path[path] for path in below)
    return [db.symbol(each, -1) for each in files if unittest.is_test_file(db, each)]


def _commands(db: Db, chosen: Sequence[Case]) -> Iterator[Command]:
    def root(file: File) -> str:
        return posixpath.dirname(found.path) if (found := _settings(db, file)) else ""

    for folder, group in by_folder(chosen, root).items():
        yield Command(("python", "-m", "pytest", *(inside(folder, each.id) for each in group)), folder)


RUNNER = Runner(name="pytest", claims=_claims, cases=_cases, commands=_commands, prepares=_prepares, settings=_SETTINGS)
