"""The tests of xUnit, NUnit and MSTest."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS, Flag
from cidx.semantics.db import Db
from cidx.semantics.full_names import full_name
from cidx.semantics.runners import (
    Case,
    Command,
    Runner,
    by_folder,
    case_of,
    files_above,
    inside,
    marks_of,
    methods_run_by,
)
from cidx.semantics.values import Symbol

_TEST = re.compile(r"(?:\w*(?:Fact|Theory|TestMethod)|Test|TestCase|TestCaseSource)(?:Attribute)?")
_AROUND = re.compile(r"(?:(?:OneTime)?(?:SetUp|TearDown)|(?:Test|Class)(?:Initialize|Cleanup))(?:Attribute)?")
_LIFETIME = frozenset({"Dispose", "DisposeAsync", "InitializeAsync"})


def _is_test(db: Db, method: Symbol) -> bool:
    return any(map(_TEST.fullmatch, marks_of(db, method)))


def _cases(db: Db, file: File, suite: Symbol | None) -> Iterator[Case]:
    if suite is None or suite.definition.flags & Flag.ABSTRACT:
        return
    path = full_name(db, suite)
    nesting = sum(each.definition.kind in TYPE_KINDS for each in db.enclosing(file, suite.index))
    name = ".".join((*path[:-nesting], "+".join(path[-nesting:])))
    yield from (case_of(db, suite, each, f"{name}.{each.name}") for each in methods_run_by(db, suite, _is_test))


def _prepares(db: Db, symbol: Symbol) -> list[Symbol]:
    is_around = symbol.name in _LIFETIME or any(map(_AROUND.fullmatch, marks_of(db, symbol)))
    return [owner] if is_around and symbol.file.role == "test" and (owner := db.owner(symbol)) else []


def _commands(db: Db, chosen: Sequence[Case]) -> Iterator[Command]:
    """NUnit puts a case's arguments in its name, so a test that takes any is matched by a part of the name."""

    def project_of(file: File) -> str:
        return next((each.path for each in files_above(db, file, "*.csproj")), "")

    def condition(case: Case) -> str:
        function = db.shape(case.body).function if case.body else None
        return f"FullyQualifiedName{'~' if function and function.parameters else '='}{case.id}"

    for project, group in by_folder(chosen, project_of).items():
        named = (inside("", project),) if project else ()
        yield Command(("dotnet", "test", *named, "--filter", "|".join(map(condition, group))))


RUNNER = Runner(
    name="dotnet test",
    claims=lambda db, file: file.role == "test",
    cases=_cases,
    commands=_commands,
    is_test=_is_test,
    prepares=_prepares,
    settings=("*.csproj", "*.runsettings", "xunit.runner.json"),
)
