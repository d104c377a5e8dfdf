"""What every answer has around its results: notes, the cursor, and the JSON envelope."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import Any

from msgspec import Struct, structs, to_builtins

from cidx.app.render import cursor as cursors
from cidx.app.render.page import Page, Position, Sheet, clip, escape
from cidx.query.answers import Answer, Cut

CHARACTERS_PER_TOKEN = 4

_LEAST_ROOM = 150
_FOOTER_ROOM = 70
_USUAL_CURSOR = 40
_MOST_GAPS = 3
_UNLIMITED = 1 << 40


class Origin(Struct, frozen=True):
    """Which index answered, and how current it was."""

    root: str
    revision: str | None
    fresh: bool
    age_ms: int
    notes: tuple[str, ...]
    is_cut: bool = False

    def with_gaps(self, gaps: Sequence[str]) -> Origin:
        """Also names what the query found it could not read."""
        rest = len(gaps) - _MOST_GAPS
        more = (f"{rest} more such gap{'s' * (rest > 1)} not shown.",) if rest > 0 else ()
        cuts_first = sorted(gaps, key=lambda each: not isinstance(each, Cut))
        notes = (*self.notes, *cuts_first[:_MOST_GAPS], *more)
        return structs.replace(self, notes=tuple(map(str, notes)), is_cut=any(isinstance(each, Cut) for each in gaps))


class Reply(Struct, frozen=True):
    tool: str
    text: str
    answer: Answer[Any]
    shown: Sequence[Struct]
    cursor: str | None
    origin: Origin

    def data(self) -> dict[str, Any]:
        """The JSON object, which holds the results that the text shows."""
        return {
            "tool": self.tool,
            "results": [_public_fields(result) for result in self.shown],
            "total": self.answer.total,
            "at_least": self.answer.at_least or self.origin.is_cut,
            "cursor": self.cursor,
            "fresh": self.origin.fresh,
            "index_age_ms": self.origin.age_ms,
            "tokens": -(-len(self.text) // CHARACTERS_PER_TOKEN),
            "notes": [*self.origin.notes, *self.answer.notes],
            "root": self.origin.root,
            "revision": self.origin.revision,
            **to_builtins(self.answer.summary()),
        }


def frame(tool: str, question: str, answer: Answer[Any], origin: Origin, max_tokens: int | None, cursor: str) -> Reply:
    """One page. `question` identifies the call, and no `max_tokens` means every page as one."""
    budget = _UNLIMITED if max_tokens is None else max_tokens * CHARACTERS_PER_TOKEN
    room = budget - _FOOTER_ROOM
    share = room - _LEAST_ROOM if not answer.results else min(room - _LEAST_ROOM, max(room // 3, 180))
    before = _notes(origin.notes, share)
    after = _notes(answer.notes, share - _size(before))
    identity = cache(lambda: question + answer.identity())
    position = cursors.read(cursor, identity()) if cursor else ()
    room -= _size(before) + _size(after)
    layout: Callable[[Answer[Any], Position, int], Page] = import_module(f"cidx.app.render.{tool}").layout
    spare = 0
    while True:  # a cursor for many queries may need more than the footer's room
        page = layout(answer, position, room - spare)
        following = None if page.next is None else cursors.write(page.next, identity())
        if (needed := len(following or "") - _USUAL_CURSOR) <= spare:
            break
        spare = needed
    body = Sheet(room - spare)
    body.squeeze(*page.lines)
    lines = [*before, *body.lines, *after, *_footer(page.more, following, _FOOTER_ROOM + spare + body.room)]
    return Reply(tool, "\n".join(lines) or "no results", answer, page.shown, following, origin)


def _notes(notes: Sequence[str], room: int) -> list[str]:
    sheet = Sheet(room)
    sheet.squeeze(*notes)
    return sheet.lines


def _footer(more: str, cursor: str | None, room: int) -> list[str]:
    ending = f": cursor={cursor}" if cursor else ""
    return [clip(escape(more or "more"), room - len(ending)) + ending] if more or cursor else []


def _size(lines: list[str]) -> int:
    return sum(len(line) + 1 for line in lines)


def _public_fields(result: Struct) -> dict[str, Any]:
    fields: dict[str, Any] = to_builtins({k: v for k, v in structs.asdict(result).items() if not k.startswith("_")})
    return fields
