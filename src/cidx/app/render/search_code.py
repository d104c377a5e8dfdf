"""search_code as text. Several queries share the room evenly, and what one does not need goes to the others."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.app.render import search_ranked
from cidx.app.render.page import Page, Position, clip, escape
from cidx.query.answers.search_code import RankedAnswer, SearchAnswer, Section

_LEAST_SHARE = 150  # characters; queries that would get less wait for the next page
_LONGEST_ECHO = 44


def layout(answer: SearchAnswer, position: Position, room: int) -> Page:
    sections = answer.sections
    if len(sections) == 1:
        return _layout_one(sections[0], position, room)
    starts = dict(_unpacked(position)) if position else dict.fromkeys(range(len(sections)), ())
    served = [number for number in starts if 0 <= number < len(sections)][: max(1, room // _LEAST_SHARE)]
    pages = _shared_out(sections, {number: starts[number] for number in served}, room)
    waiting = {number: start for number, start in starts.items() if number not in pages}
    unfinished = {number: pages[number].next for number in served if pages[number].next is not None}
    left = waiting | unfinished
    return Page(
        [line for number in served for line in pages[number].lines],
        [result for number in served for result in pages[number].shown],
        tuple(part for number, start in left.items() for part in (number, len(start or ()), *(start or ()))) or None,
        f"more for {len(left)} of {len(sections)} queries" if left else "",
    )


def _shared_out(sections: tuple[Section, ...], starts: dict[int, Position], room: int) -> dict[int, Page]:
    """Lays each out in an even share; then again, the most modest first, in an even share of what is really left."""
    sizes = {number: _size(_titled(sections[number], start, room // len(starts))) for number, start in starts.items()}
    pages: dict[int, Page] = {}
    for number in sorted(starts, key=sizes.__getitem__):
        pages[number] = _titled(sections[number], starts[number], room // (len(starts) - len(pages)))
        room -= _size(pages[number])
    return pages


def _titled(section: Section, position: Position, room: int) -> Page:
    title = "> " + clip(escape(" ".join(section.query.split())), _LONGEST_ECHO)
    page = _layout_one(section, position, room - len(title) - 1)
    return Page([title, *page.lines], page.shown, page.next)


def _layout_one(section: Section, position: Position, room: int) -> Page:
    if isinstance(section.answer, RankedAnswer):
        return search_ranked.layout(section.answer, position, room)
    from cidx.app.render import search_text

    return search_text.layout(section.answer, position, room)


def _size(page: Page) -> int:
    return sum(len(line) + 1 for line in page.lines)


def _unpacked(position: Position) -> Iterator[tuple[int, Position]]:
    """A position lists each unfinished section: its number, the length of its own position, and that position."""
    while len(position) > 1:
        number, length, *rest = position
        yield number, tuple(rest[:length])
        position = tuple(rest[length:])
