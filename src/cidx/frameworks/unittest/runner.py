"""unittest's test cases, which pytest and Django's runner collect too."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from cidx.facts.files import File
from cidx.semantics.db import Db
from cidx.semantics.modules import dotted_name
from cidx.semantics.runners import Case, Command, Runner, by_folder, case_of, methods_run_by
from cidx.semantics.values import Foreign, Object, Symbol, Unknown

_TEST_FILE = re.compile(r"(?:^|/)(?:test[^/]*|[^/]*_tests?)\.py$")
_AROUND_METHODS = frozenset({
    "setUp", "tearDown", "setUpClass", "tearDownClass", "asyncSetUp", "asyncTearDown", "setUpTestData",
    "setup_method", "teardown_method", "setup_class", "teardown_class",
})  # fmt: skip
_AROUND_MODULES = frozenset({
    "setUpModule", "tearDownModule", "setup_module", "teardown_module", "setup_function", "teardown_function",
})  # fmt: skip


def is_test_file(db: Db, file: File) -> bool:
    return file.role == "test" and _TEST_FILE.search(file.path) is not None


def is_test(db: Db, symbol: Symbol) -> bool:
    """Outside the tests' own files, a class must be a `TestCase` for the name to mean that."""
    if not symbol.name.startswith("test") or symbol.definition.kind != "method":
        return False
    owner = db.owner(symbol)
    return symbol.file.role == "test" or (owner is not None and ("Test" in owner.name or is_test_case(db, owner)))


def is_test_case(db: Db, suite: Symbol) -> bool:
    """A base that cannot be read is taken for a library's own kind of `TestCase`."""
    return any(
        isinstance(each, Unknown)
        or (isinstance(each, Foreign) and "Test" in each.name.rpartition(".")[2])
        or (isinstance(each, Object) and each.symbol.file.store != "" and each.symbol.name == "TestCase")
        for each in db.lineage(suite)
    )


def cases_of(db: Db, suite: Symbol) -> Iterator[Case]:
    """Where a metaclass makes the tests, the class stands for them all."""
    prefix = "::".join((suite.file.path, *db.qualified(suite).split(".")))
    methods = methods_run_by(db, suite, is_test)
    yield from (case_of(db, suite, each, f"{prefix}::{each.name}") for each in methods)
    if not methods and any(isinstance(each, Object) and _is_generated(db, each.symbol) for each in db.lineage(suite)):
        yield case_of(db, None, suite, prefix)


def _is_generated(db: Db, base: Symbol) -> bool:
    header = db.store.lines(base.file)[base.definition.line - 1] if not base.file.store else ""
    return "metaclass" in header and "ABCMeta" not in header


def cases(db: Db, file: File, suite: Symbol | None) -> Iterator[Case]:
    if suite is not None and suite.definition.parent < 0 and is_test_case(db, suite):
        yield from cases_of(db, suite)


def prepares(db: Db, symbol: Symbol) -> list[Symbol]:
    if symbol.name in _AROUND_METHODS and (owner := db.owner(symbol)):
        return [owner]
    return [db.symbol(symbol.file, -1)] if symbol.name in _AROUND_MODULES else []


def label(folder: str, case: Case) -> str:
    """The dotted name by which a test is loaded from a folder."""
    module = case.file.path[len(folder) :].lstrip("/").removesuffix(".py").replace("/", ".")
    return ".".join((module, *case.names))


def _import_root(db: Db, file: File) -> str:
    """The repository's root, unless a folder on the way cannot be a package."""
    if all(part.isidentifier() for part in file.path.split("/")[:-1]) and not file.path.startswith("src/"):
        return ""
    return file.path[: -len(f"{dotted_name(db, file)}.py")].rstrip("/")


def _commands(db: Db, chosen: Sequence[Case]) -> Iterator[Command]:
    for folder, group in by_folder(chosen, lambda file: _import_root(db, file)).items():
        yield Command(("python", "-m", "unittest", *(label(folder, each) for each in group)), folder)


RUNNER = Runner(
    name="unittest",
    claims=is_test_file,
    precedence=2,
    cases=cases,
    commands=_commands,
    is_test=is_test,
    prepares=prepares,
)
