"""change_impact: what an edit changed, the lines that it broke, its callers, and the tests to run."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TypeVar

from cidx.app.tools import impact_sections as sections
from cidx.app.tools.context import Base, Context
from cidx.app.tools.expand import targeted
from cidx.app.tools.lazy import Mapped, kept
from cidx.app.tools.paths import PathFilter
from cidx.app.tools.requests import ChangeImpact
from cidx.query.answers.change_impact import Impact, Section
from cidx.query.impact.broken import broken_lines
from cidx.query.impact.changes import Change, Difference, compare
from cidx.query.impact.trees import Broken, Trees
from cidx.query.impact.widths import affordable
from cidx.query.testing.commands import commands

T = TypeVar("T")

RELATIONS = ("broken", "changed", "tests", "callers")
_COMMAND_ROOM = {True: 400, False: 700}  # characters, by whether the tests share the page


def run(context: Context, request: ChangeImpact) -> Impact:
    if request.targets:
        notes = ["With targets, nothing is compared, so base is not used."] if request.base else []
        changes = [Change("body", None, symbol) for symbol in targeted(context, request.targets, notes)]
        return _Analysis(context, request, None, Difference(changes), notes).answer()
    with context.base(request.base) as base:
        snapshot, admits = context.snapshot, PathFilter(context, request.paths)
        paths = affordable(base.snapshot, snapshot, base.paths, admits)
        difference = kept(snapshot, (__name__, base.commit, paths), lambda: compare(base.snapshot, snapshot, paths))
        return _Analysis(context, request, base, difference, list(base.notes)).answer()


class _Analysis:
    def __init__(
        self, context: Context, request: ChangeImpact, base: Base | None, difference: Difference, notes: list[str]
    ) -> None:
        self._context, self._snapshot = context, context.snapshot
        self._request = request
        self._base = base
        self._difference = difference
        self._notes = notes
        self._admits = PathFilter(context, request.paths)
        self._commands: tuple[str, ...] = ()
        self._outside: list[str] = []
        self._rows: list[object] = []

    def answer(self) -> Impact:
        makers: dict[str, Callable[[], Section]] = {
            "broken": self._broken_section,
            "changed": self._changed_section,
            "tests": self._tests_section,
            "callers": self._callers_section,
        }
        found = [makers[each]() for each in RELATIONS if self._request.relation in ("all", each)]
        places = [(section.entries, place) for section in found for place in range(len(section.entries))]
        return Impact(
            results=Mapped(places, lambda at: at[0][at[1]]),
            total=len(places),
            notes=tuple(self._all_notes()),
            sections=found,
            base=self._base.commit if self._base else None,
            commands=self._commands,
            digest=repr(self._rows),
        )

    def _all_notes(self) -> list[str]:
        notes = [*self._notes, *self._admits.notes()]
        if self._outside:
            notes.append(f"Outside path: {', '.join(self._outside)}.")
        if self._base and self._base.commit and not self._difference.changes:
            only = " but comments and layout" if self._base.paths else ""
            notes.append(f"Nothing{only} differs from {self._base.commit[:10]}. For commits, pass base=main or HEAD~1.")
        return notes

    def _kept(self, topic: str, make: Callable[[], T]) -> T:
        """Later pages, and the other relations, find it ready."""
        request, base = self._request, self._base and (self._base.commit, self._base.paths)
        return kept(self._snapshot, (__name__, topic, base, request.targets, request.paths, self._context.skip), make)

    def _admitted(self, relation: str, found: Sequence[T], place: Callable[[T], sections.Place]) -> list[T]:
        inside = [each for each in found if self._admits(place(each)[0])]
        if len(inside) < len(found):
            self._outside.append(f"{relation} {len(found) - len(inside):,}")
        self._rows.append([(file.path, *rest) for file, *rest in map(place, inside)])
        return inside

    @cached_property
    def _broken(self) -> list[Broken]:
        if (base := self._base) is None or base.commit is None:
            return []
        wanted = None if self._admits.is_everything else self._admits
        trees = Trees(base.snapshot, self._snapshot, base.paths, self._difference)
        return self._kept("broken", lambda: broken_lines(trees, wanted))

    def _broken_section(self) -> Section:
        found = self._admitted("broken", self._broken, lambda each: (each.file, each.line))
        return sections.broken(self._snapshot, found)

    def _changed_section(self) -> Section:
        changes = self._difference.changes
        found = self._admitted("changed", changes, lambda each: (each.symbol.file, each.symbol.index, each.kind))
        return sections.changed(self._base.snapshot if self._base else self._snapshot, self._snapshot, found)

    def _callers_section(self) -> Section:
        changes = self._difference.changes
        callers = self._kept("callers", lambda: sections.callers_of(self._snapshot, changes, self._broken))
        found = self._admitted("callers", callers, lambda each: (each.symbol.file, each.symbol.index))
        return sections.callers(self._snapshot, found)

    def _tests_section(self) -> Section:
        is_quick = self._request.relation == "all"
        changes = self._difference.changes
        selection = self._kept(
            f"tests {is_quick}", lambda: sections.tests_of(self._snapshot, changes, self._broken, is_quick)
        )
        found = self._admitted("tests", selection.tests, lambda each: (each.file, each.test_id))
        self._notes += selection.notes if changes else ()
        runs = commands(self._snapshot, found, room=_COMMAND_ROOM[is_quick])
        self._commands = tuple(runs.lines)
        if runs.left_out:
            self._notes.append(f"The commands leave out {runs.left_out:,} of the {len(found):,} tests.")
        return sections.tests(found)
