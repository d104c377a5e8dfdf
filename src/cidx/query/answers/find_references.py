"""The answer of find_references."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, to_builtins

from cidx.query.answers import Answer, Result


class ReferenceResult(Result, frozen=True, kw_only=True):
    text: str
    kind: str
    confidence: str | None  # None for a line that is no use
    bound_to: str | None = None  # for another symbol's line: its `path:line`, or its qualified name in a library
    through: str | None = None  # the base class or interface by which a name-only use may reach the symbol
    _column: int = 0  # of the name in `text`


class Candidate(Struct, frozen=True, kw_only=True):
    """A definition, with the `at` that picks it."""

    symbol: str
    kind: str
    path: str
    line: int
    at: str
    count: int  # of all listed uses for the target, and of confirmed ones for a candidate


class Lines(Struct, frozen=True, kw_only=True):
    """Each line that holds the name as a word, counted under the first of these that applies."""

    definitions: int = 0
    references: int = 0
    other_symbols: int = 0
    text: int = 0


class Relative(Struct, frozen=True):
    """A member that the target overrides, or that overrides it."""

    symbol: str
    at: str


class References(Answer[ReferenceResult], frozen=True, kw_only=True):
    name: str
    target: Candidate | None = None
    candidates: Sequence[Candidate] = ()
    lines: Lines = Lines()
    aliased: int = 0
    strings: int = 0  # the text lines on which a whole string equals the name
    confirmed: int = 0
    possible: int = 0
    outside: int = 0  # uses that `path`, `scope` or `kind` left out
    overrides: tuple[Relative, ...] = ()
    overridden_by: tuple[Relative, ...] = ()
    receivers: tuple[tuple[str, int], ...] = ()  # of name-only uses, the commonest first
    roles: Sequence[str] = ()  # of each result's file
    places: str = ""

    def summary(self) -> dict[str, Any]:
        fields = ("target", "lines", "aliased", "strings", "confirmed", "outside", "overrides", "overridden_by")
        return {
            **{name: to_builtins(getattr(self, name)) for name in fields},
            "candidates": to_builtins(list(self.candidates)),
            "receivers": dict(self.receivers),
        }

    def identity(self) -> str:
        return self.places
