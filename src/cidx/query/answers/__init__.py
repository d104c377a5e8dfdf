"""What tools return: plain data, which `render` fits into a budget."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from cidx.facts.model import FileRole

R = TypeVar("R", bound=Struct, covariant=True)


class Cut(str):
    """A gap that a limit made. Noted on the snapshot, it turns the answer's `total` into a lower bound."""


class Result(Struct, frozen=True, kw_only=True):
    """A place in the code. Each field of a subclass is a JSON field, unless its name starts with `_`."""

    path: str
    line: int
    start_line: int
    end_line: int
    file_role: FileRole
    symbol: str | None


class DefinitionResult(Result, frozen=True, kw_only=True):
    name: str
    kind: str
    signature: str
    doc: str = ""


class Answer(Struct, Generic[R], frozen=True, kw_only=True):
    """All that a call found. `results` may be a lazy sequence that builds only the entries that a page shows."""

    results: Sequence[R]
    total: int
    at_least: bool = False  # counting stopped early, so `total` is a lower bound
    notes: tuple[str, ...] = ()
    diagnostics: tuple[str, ...] = ()  # how the answer was found, for `-v`

    def summary(self) -> dict[str, Any]:
        """The tool's own top-level JSON fields."""
        return {}

    def identity(self) -> str:
        """Text that differs whenever a position in the results would mean something else, to void old cursors."""
        return repr([(getattr(result, "path", ""), getattr(result, "line", 0)) for result in self.results])
