"""What every ranked search returns."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from cidx.facts.files import File

Admits = Callable[[File], bool]
Confidence = Literal["high", "medium", "low"]
Role = Literal["implementation", "test", "config", "docs", "caller", "registration", "comparison"]

_ROLES: dict[str, Role] = {"test": "test", "config": "config", "docs": "docs"}


class Hit(Struct, frozen=True):
    file: File
    definition: int  # an index into the file's outline, or -1 for a line outside any
    line: int
    score: float
    confidence: Confidence
    reasons: tuple[str, ...]
    related_as: Role | None = None  # set on a hit that is there because of another, and not because of the query
    remark: str = ""  # what the text should say of it

    @property
    def role(self) -> Role:
        return self.related_as or _ROLES.get(self.file.role, "implementation")

    @property
    def place(self) -> tuple[str, int]:
        """Equal for two hits that show the same code."""
        return self.file.path, self.definition if self.definition >= 0 else -self.line


class Ranking(Struct, frozen=True):
    hits: list[Hit]
    total: int
    at_least: bool = False
    notes: tuple[str, ...] = ()
    diagnostics: tuple[str, ...] = ()
    similar: int = 0  # how many of the last hits only fill the room that the matches left
