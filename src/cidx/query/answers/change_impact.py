"""The answer of change_impact: one list for each relation."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from cidx.query.answers import Answer, Result


class ImpactResult(Result, frozen=True, kw_only=True):
    relation: str


class BrokenResult(ImpactResult, frozen=True, kw_only=True):
    text: str
    confidence: str
    reason: str
    cause: str  # the path of the file whose edit broke it
    _column: int = 0  # of the name in `text`


class ChangedResult(ImpactResult, frozen=True, kw_only=True):
    """What was removed has the place that it had in the base."""

    change: str
    kind: str
    signature: str | None = None
    old_signature: str | None = None
    old_symbol: str | None = None
    old_path: str | None = None


class TestResult(ImpactResult, frozen=True, kw_only=True):
    test_id: str
    through: tuple[str, ...]
    confidence: str
    _is_guess: bool = False  # no chain was found; only imports and names speak for it


class CallerResult(ImpactResult, frozen=True, kw_only=True):
    text: str
    confidence: str
    calls: tuple[str, ...]  # the changed symbols
    use_lines: tuple[int, ...]


class Section(Struct, frozen=True):
    relation: str
    entries: Sequence[ImpactResult]
    unsure: int = 0  # the last so many entries are name-only
    overview: tuple[str, ...] = ()  # shown before the entries when they do not all fit


class Impact(Answer[ImpactResult], frozen=True, kw_only=True):
    sections: Sequence[Section]
    base: str | None = None
    commands: tuple[str, ...] = ()
    digest: str = ""

    def summary(self) -> dict[str, Any]:
        counts = {section.relation: len(section.entries) for section in self.sections}
        return {"base": self.base, "commands": list(self.commands), "counts": counts}

    def identity(self) -> str:
        return self.digest
