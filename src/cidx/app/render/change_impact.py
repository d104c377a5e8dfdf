"""An impact as text. The relations share the room, and a position holds how far each of them has been shown."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cidx.app.render.fitting import counted
from cidx.app.render.page import Page, Position, Sheet, clip, escape
from cidx.query.answers.change_impact import (
    BrokenResult,
    CallerResult,
    ChangedResult,
    Impact,
    ImpactResult,
    Section,
    TestResult,
)
from cidx.spelling import as_a_word

_WEIGHTS = {"broken": 4, "changed": 2, "tests": 3, "callers": 1}
_NOUNS = {"tests": "test", "callers": "caller"}
_WIDTH = 100
_MOST_LINKS = 4
_MOST_USE_LINES = 4


class _Part(NamedTuple):
    lines: list[str]
    shown: list[ImpactResult]

    @property
    def size(self) -> int:
        return sum(len(line) + 1 for line in self.lines)


def layout(answer: Impact, position: Position, room: int) -> Page:
    sections = answer.sections
    if not answer.total:
        return Page([_headline(sections)], ())
    starts = list(position) if len(position) == len(sections) else [0] * len(sections)
    sheet = Sheet(room)
    sheet.add(clip(_headline(sections), room // 2))
    commands = Sheet(0 if position else sheet.room // 3)
    for command in answer.commands:
        if not commands.add(f"run: {command}"):
            commands.add("run: the command needs a larger max_tokens")
    parts = _share(sections, starts, sheet.room - _Part(commands.lines, []).size)
    for section, part in zip(sections, parts, strict=True):
        sheet.add(*part.lines)
        if section.relation == "tests":
            sheet.add(*commands.lines)
    shown = [result for part in parts for result in part.shown]
    reached = tuple(start + len(part.shown) for start, part in zip(starts, parts, strict=True))
    left = [(each.relation, len(each.entries) - done) for each, done in zip(sections, reached, strict=True)]
    more = ", ".join(_counted(count, relation) for relation, count in left if count)
    return Page(sheet.lines, shown, reached, f"more ({more})") if more else Page(sheet.lines, shown)


def _share(sections: Sequence[Section], starts: list[int], room: int) -> list[_Part]:
    """Each gets its share, and then in order what the others have left."""
    waiting = [number for number, each in enumerate(sections) if starts[number] < len(each.entries)]
    weight = sum(_WEIGHTS[sections[number].relation] for number in waiting)
    parts = [_Part([], []) for _ in sections]
    for number in waiting:
        parts[number] = _part(sections[number], starts[number], room * _WEIGHTS[sections[number].relation] // weight)
    for number in waiting:
        spare = room - sum(part.size for part in parts)
        parts[number] = _part(sections[number], starts[number], parts[number].size + spare)
    if waiting and not any(part.shown for part in parts):
        entry, sheet = sections[waiting[0]].entries[starts[waiting[0]]], Sheet(room)
        sheet.squeeze(f"{entry.relation} {entry.path}:{_row(entry).lstrip()}")
        parts[waiting[0]] = _Part(sheet.lines, [entry])
    return parts


def _part(section: Section, start: int, room: int) -> _Part:
    plain = _listing(section, start, room, ())
    if start or not section.overview or len(plain.shown) == len(section.entries):
        return plain
    overview = tuple(clip(escape(line), room // 3) for line in section.overview)
    summarised = _listing(section, start, room, overview)
    return summarised if summarised.shown else plain


def _listing(section: Section, start: int, room: int, overview: tuple[str, ...]) -> _Part:
    sheet = Sheet(room)
    shown: list[ImpactResult] = []
    first_unsure = len(section.entries) - section.unsure
    for number in range(start, len(section.entries)):
        entry = section.entries[number]
        is_new_group = not shown or number == first_unsure
        title = section.relation if number < first_unsure else f"possibly {section.relation}, name-only"
        lines = [title, *(() if shown else overview)] if is_new_group else []
        if not isinstance(entry, TestResult) and (is_new_group or shown[-1].path != entry.path):
            lines.append(entry.path)
        if not sheet.add(*lines, _row(entry)):
            break
        shown.append(entry)
    return _Part(sheet.lines, shown)


def _headline(sections: Sequence[Section]) -> str:
    ordered = sorted(sections, key=lambda each: each.relation != "changed")
    return ", ".join(
        _counted(len(each.entries) - each.unsure, each.relation) + (f" (+{each.unsure:,} possible)" * bool(each.unsure))
        for each in ordered
    )


def _counted(count: int, relation: str) -> str:
    return counted(count, _NOUNS[relation]) if relation in _NOUNS else f"{count:,} {relation}"


def _row(entry: ImpactResult) -> str:
    holder = f" {clip(entry.symbol, 60)}:" if entry.symbol else ""
    if isinstance(entry, BrokenResult):
        return f"  {entry.line}{holder} {clip(entry.text, _WIDTH, entry._column)}  [{clip(entry.reason, _WIDTH)}]"
    if isinstance(entry, CallerResult):
        more = len(entry.use_lines) - _MOST_USE_LINES
        lines = ",".join(map(str, entry.use_lines[:_MOST_USE_LINES])) + (f",+{more}" if more > 0 else "")
        return f"  {lines}{holder} {clip(entry.text, _WIDTH)}"
    if isinstance(entry, TestResult):
        why = "  by imports and names only" if entry._is_guess else _chain(entry.through[:-1])
        return f"  {'? ' * (entry.confidence == 'name-only')}{entry.test_id}{why}"
    assert isinstance(entry, ChangedResult)
    whole = "top level" if entry.change == "body" else "file"
    return f"  {entry.line} {clip(entry.symbol or whole, _WIDTH)}  {_change(entry)}"


def _chain(through: tuple[str, ...]) -> str:
    links = through if len(through) <= _MOST_LINKS else (*through[:2], "…", through[-1])
    return f"  via {clip(' > '.join(links), 2 * _WIDTH)}" if links else ""


def _change(entry: ChangedResult) -> str:
    if entry.change == "renamed":
        return f"renamed from {(entry.old_symbol or '').rpartition('.')[2]}"
    if entry.change == "moved":
        return f"moved from {entry.old_symbol if entry.old_path == entry.path else entry.old_path}"
    if entry.change != "signature":
        return entry.change
    name = (entry.symbol or "").rpartition(".")[2]
    old, new = entry.old_signature or "", entry.signature or ""
    if name and (found := as_a_word(name).search(old)) and new.startswith(old[: found.end()]):
        old, new = old[found.end() :].strip(), new[found.end() :].strip()
    column = next((at for at, (one, other) in enumerate(zip(old, new, strict=False)) if one != other), len(old))
    return f"signature: {clip(old, _WIDTH, column)} -> {clip(new, _WIDTH, column)}"
