"""The answer of expand: for each target, its source or a list of what is related to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, to_builtins

from cidx.query.answers import Answer, Result


class ExpandResult(Result, frozen=True, kw_only=True):
    text: str  # numbered source, a signature, or the line of a use
    relation: str
    label: str | None = None  # which way the relation runs: `base`, `subtype`, `overrides`, `overridden by`
    kind: str | None = None
    confidence: str | None = None
    through: str | None = None  # the base type that a call goes through, or the chain between a test and the target
    use_lines: tuple[int, ...] = ()  # in this result's file, but for a callee in the target's
    test_id: str | None = None
    _is_guess: bool = False  # a test that no chain of calls leads to
    _column: int = 0  # of the name in `text`


class Excerpt(Struct, frozen=True):
    """Lines of one file from `place.start_line` on. Each page fills in the `text` of the part that it shows."""

    place: ExpandResult
    lines: Sequence[str]


class Listing(Struct, frozen=True):
    title: str
    entries: Sequence[ExpandResult]
    commands: tuple[str, ...] = ()  # that run the first of its tests


class Choice(Struct, frozen=True):
    """One of several definitions that a target could mean."""

    symbol: str
    kind: str
    path: str
    line: int
    at: str


class Expansion(Answer[ExpandResult], frozen=True, kw_only=True):
    sections: Sequence[Excerpt | Listing]
    candidates: Sequence[Choice] = ()
    digest: str = ""

    def summary(self) -> dict[str, Any]:
        commands = [line for each in self.sections if isinstance(each, Listing) for line in each.commands]
        fields = {"candidates": to_builtins(self.candidates), "commands": commands}
        return {name: value for name, value in fields.items() if value}

    def identity(self) -> str:
        return self.digest
