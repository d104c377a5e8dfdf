"""Expansions as text. The targets share the room, and a position holds how far each of them has been shown."""

from __future__ import annotations

from typing import NamedTuple

from msgspec.structs import replace

from cidx.app.render.fitting import counted
from cidx.app.render.page import Page, Position, Sheet, clip, escape
from cidx.app.render.signatures import signed_as, span_of
from cidx.query.answers.expand import Excerpt, ExpandResult, Expansion, Listing

_LEAST_SHARE = 300  # characters: with less, a target waits for a later page
_SOURCE_WIDTH = 1000
_ENTRY_WIDTH = 120
_MOST_USE_LINES = 5


class _Part(NamedTuple):
    lines: list[str]
    shown: list[ExpandResult]
    reached: int


def layout(answer: Expansion, position: Position, room: int) -> Page:
    sections = answer.sections
    starts = list(position) if len(position) == len(sections) else [0] * len(sections)
    waiting = [number for number, each in enumerate(sections) if starts[number] < _length(each)]
    served = waiting[: max(1, room // _LEAST_SHARE)]
    parts: dict[int, _Part] = {}
    for place, number in enumerate(sorted(served, key=lambda each: _length(sections[each]) - starts[each])):
        section, share = sections[number], room // (len(served) - place)
        if isinstance(section, Excerpt):
            parts[number] = _excerpt(section, starts[number], share)
        else:
            parts[number] = _listing(section, starts[number], share)
        room -= sum(len(line) + 1 for line in parts[number].lines)
    reached = [parts[number].reached if number in parts else start for number, start in enumerate(starts)]
    lines = [line for number in served for line in parts[number].lines]
    shown = [result for number in served for result in parts[number].shown]
    left = sum(_length(each) - done for each, done in zip(sections, reached, strict=True))
    if not left:
        return Page(lines, shown)
    noun = "more line" if isinstance(sections[0], Excerpt) else "more result"
    return Page(lines, shown, tuple(reached), counted(left, noun))


def _length(section: Excerpt | Listing) -> int:
    """An empty list still has its title to show."""
    return len(section.lines) if isinstance(section, Excerpt) else max(1, len(section.entries))


def _excerpt(excerpt: Excerpt, start: int, room: int) -> _Part:
    place = excerpt.place
    title = f"{place.path}:{place.start_line}-{place.end_line} {place.symbol or ''}".rstrip()
    title = clip(escape(title + (" (continued)" if start else "")), room // 2)
    sheet = Sheet(room - len(title) - 1)
    width = max(_SOURCE_WIDTH, room // 4)
    for number in range(start, len(excerpt.lines)):
        line = clip(f"{place.start_line + number} {excerpt.lines[number]}".rstrip(), width)
        if not sheet.add(line):
            if not sheet.lines:
                sheet.squeeze(line)
            break
    return _Part([title, *sheet.lines], [replace(place, text="\n".join(sheet.lines))], start + len(sheet.lines))


def _listing(listing: Listing, start: int, room: int) -> _Part:
    sheet = Sheet(room)
    sheet.add(clip(escape(listing.title), room // 2 if listing.entries else room - 1))
    for command in listing.commands if not start else ():
        if len(command) < room // 3:
            sheet.add(f"run: {command}")
    shown: list[ExpandResult] = []
    for number in range(start, len(listing.entries)):
        entry = listing.entries[number]
        if not sheet.add(*_headings(entry, shown[-1] if shown else None), _row(entry)):
            if not shown:
                sheet.squeeze(f"{entry.path}:{_row(entry).lstrip()}")
                shown.append(entry)
            break
        shown.append(entry)
    return _Part(sheet.lines, shown, max(1, start + len(shown)))


def _headings(entry: ExpandResult, previous: ExpandResult | None) -> list[str]:
    is_new_group = previous is None or previous.label != entry.label
    headings = [f"{entry.label}:"] if is_new_group and entry.label else []
    if entry.relation != "siblings" and (previous is None or is_new_group or previous.path != entry.path):
        headings.append(entry.path)
    return headings


def _row(entry: ExpandResult) -> str:
    doubt = "? " if entry.confidence == "name-only" else ""
    through = f"  [via {entry.through}]" if entry.through else ""
    more = len(entry.use_lines) - _MOST_USE_LINES
    uses = ",".join(map(str, entry.use_lines[:_MOST_USE_LINES])) + (f",+{more}" if more > 0 else "")
    if entry.test_id:
        name = entry.test_id.removeprefix(entry.path).lstrip(": >")
        way = "  [guess]" if entry._is_guess else through and f"  [via {clip(entry.through or '', _ENTRY_WIDTH)}]"
        return f"  {doubt}{entry.line} {clip(entry.text if name.isdigit() else name, _ENTRY_WIDTH)}{way}"
    if entry.relation in ("references", "callers"):
        holder = f" {entry.symbol}:" if entry.symbol else ""
        return f"  {doubt}{uses or entry.line}{holder} {clip(entry.text, _ENTRY_WIDTH, entry._column)}{through}"
    name = (entry.symbol or "").rpartition(".")[2]
    label = name if entry.relation == "siblings" else entry.symbol or ""
    calls = f"  [called at {uses}]" if uses else ""
    return f"  {doubt}{span_of(entry)} {signed_as(label, name, entry.text, _ENTRY_WIDTH)}{calls}{through}"
