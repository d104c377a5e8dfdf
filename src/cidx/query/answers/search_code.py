"""What search_code returns: one section for each query."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from msgspec import Struct

from cidx.query.answers import Answer, Result


class RankedResult(Result, frozen=True, kw_only=True):
    text: str
    query: str
    score: float
    confidence: str
    role: str
    reasons: tuple[str, ...]
    tokens: int  # what it would cost to read the whole of it
    remark: str = ""
    _excerpt: tuple[str, ...] = ()  # the lines that the view asks for
    _excerpt_start: int = 0
    _column: int = 0  # where the query first touches the line


class RankedAnswer(Answer[RankedResult], frozen=True, kw_only=True):
    mode: str
    whole_definitions: bool = False
    similar: int = 0  # how many of the last results are like the query without matching it


class Section(Struct, frozen=True):
    query: str
    mode: str
    answer: Answer[Any]


class Joined(Sequence[Any]):
    """The results of all sections, built no sooner than their own sequences build them."""

    def __init__(self, sections: Sequence[Section]) -> None:
        self._parts = [section.answer.results for section in sections]

    def __len__(self) -> int:
        return sum(map(len, self._parts))

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(self._parts)

    def __getitem__(self, index: int | slice) -> Any:
        places = range(len(self))[index]
        return self._at(places) if isinstance(places, int) else [self._at(place) for place in places]

    def _at(self, place: int) -> Any:
        for part in self._parts:
            if place < len(part):
                return part[place]
            place -= len(part)
        raise IndexError(place)


class SearchAnswer(Answer[Any], frozen=True, kw_only=True):
    sections: tuple[Section, ...]

    def summary(self) -> dict[str, Any]:
        """With several queries `mode` is the one that they share, or else `auto`, and `modes` has each one's."""
        if len(self.sections) == 1:
            return {**self.sections[0].answer.summary(), "mode": self.sections[0].mode}
        modes = [section.mode for section in self.sections]
        return {"mode": modes[0] if len(set(modes)) == 1 else "auto", "modes": modes}

    def identity(self) -> str:
        return "\n".join(section.answer.identity() for section in self.sections)
