"""The tests of a repository, as its runners collect them, read one class at a time."""

from __future__ import annotations

from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache

from cidx import frameworks
from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS
from cidx.query.resolving import family_of
from cidx.query.testing.effort import Effort
from cidx.semantics.db import Db
from cidx.semantics.runners import Case, Runner, case_of, functions_in, methods_run_by
from cidx.semantics.values import Symbol


@cache
def runners_of(language: str) -> tuple[Runner, ...]:
    found: list[Runner] = [module.RUNNER for module in frameworks.runners_for(family_of(language))]
    return tuple(sorted(found, key=lambda each: each.precedence)) or ((_UNKNOWN,) if language else ())


def _looks_like_a_test(db: Db, symbol: Symbol) -> bool:
    return symbol.file.role == "test" and (symbol.definition.kind == "test" or symbol.name.lower().startswith("test"))


def _named_like_tests(db: Db, file: File, suite: Symbol | None) -> Iterator[Case]:
    """With none to be seen, the file stands for its tests."""
    found = methods_run_by(db, suite, _looks_like_a_test) if suite else functions_in(db, file)
    for each in (each for each in found if _looks_like_a_test(db, each)):
        yield case_of(db, suite, each, f"{file.path}::{db.qualified(suite) + '.' if suite else ''}{each.name}")
    definitions = enumerate(db.outline(file).definitions)
    if suite is None and not any(_looks_like_a_test(db, Symbol(file, *each)) for each in definitions):
        yield Case(file, file.path, (file.path.rpartition("/")[2],), 1, (1, file.line_count))


_UNKNOWN = Runner(
    name="",
    claims=lambda db, file: file.role == "test" and file.definition_count > 0 and not db.of(file).profile.is_template,
    cases=_named_like_tests,
    commands=lambda db, cases: (),
    is_test=_looks_like_a_test,
)


class Suites:
    def __init__(self, db: Db, effort: Effort) -> None:
        self._db = db
        self._effort = effort
        self._runners: dict[File, Runner | None] = {}
        self._cases: dict[tuple[File, Symbol | None], list[Case]] = {}

    def runner(self, file: File) -> Runner | None:
        if file not in self._runners:
            self._effort.begin()
            possible = runners_of(file.language) if not file.problem and not file.store else ()
            self._runners[file] = next((each for each in possible if each.claims(self._db.of(file), file)), None)
        return self._runners[file]

    def cases(self, file: File, suite: Symbol | None) -> list[Case]:
        """Those of one class, or for None those in no class."""
        if (file, suite) not in self._cases:
            runner = self.runner(file)
            self._effort.begin()
            found = self._cases[file, suite] = list(runner.cases(self._db.of(file), file, suite)) if runner else []
            self._effort.begin(len(found) // 4)
        return self._cases[file, suite]

    def all_in(self, file: File) -> list[Case]:
        if self.runner(file) is None:
            return []
        self._effort.open(file)
        definitions = enumerate(self._db.outline(file).definitions)
        classes = (Symbol(file, index, each) for index, each in definitions if each.kind in TYPE_KINDS)
        return [case for suite in (None, *classes) for case in self.cases(file, suite)]

    def in_block(self, file: File, line: int) -> list[Case]:
        """The tests with titles that a line lies in."""
        found = self.cases(file, None)
        return [each for each in found if each.body is None and each.span[0] <= line <= each.span[1]]

    def in_group(self, file: File, line: int) -> list[Case]:
        """The tests of the innermost group around a line."""
        found = self.cases(file, None)
        around = {span for each in found for span in each.groups if span[0] <= line <= span[1]}
        innermost = max(around, key=lambda span: (span[0], -span[1]), default=None)
        return [each for each in found if innermost in each.groups]

    def is_test(self, symbol: Symbol) -> bool:
        """Whether a class that has this member runs it."""
        self._effort.begin()
        return any(each.is_test(self._db.of(symbol.file), symbol) for each in runners_of(symbol.file.language))

    def prepared_by(self, symbol: Symbol) -> list[Symbol]:
        self._effort.begin()
        db = self._db.of(symbol.file)
        return [each for runner in runners_of(symbol.file.language) for each in runner.prepares(db, symbol)]

    def reads(self, name: str) -> bool:
        """Whether any runner of the repository's tests takes settings from a file of this name."""
        store = self._db.store
        tested = store.shared(
            __name__, lambda: {each.language for each in store.by_path.values() if each.role == "test"}
        )
        return any(fnmatchcase(name, glob) for key in tested for each in runners_of(key) for glob in each.settings)
