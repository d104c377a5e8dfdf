"""Outlines as text. A file's loses its signatures first, then its members, and is paged only after that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from cidx.app.render.fitting import counted, fits, listed, most_that_fit
from cidx.app.render.page import Page, Position, Sheet
from cidx.app.render.signatures import signed_as, span_of
from cidx.query.answers.outline_file import FileOutline, FolderEntry, FolderOutline, OutlineEntry, Rank

_SHORTEST_ENTRY = 4  # characters, which bounds how many entries a page can hold
_SIGNATURE_WIDTHS = (240, 110, 70)
_DEEPEST_INDENT = 12
_TEXT_KINDS = ("heading", "key")


def layout(answer: FileOutline | FolderOutline, position: Position, room: int) -> Page:
    if isinstance(answer, FolderOutline):
        return _folder_page(answer, position[0] if position else 0, room)
    entries = answer.results
    if not entries:
        return Page([], [])
    noun = entries[0].kind if entries[0].kind in _TEXT_KINDS else "definition"
    title = f"{answer.path}: {counted(answer.line_count, 'line')}, {counted(len(entries), noun)}"
    if not position and len(entries) * _SHORTEST_ENTRY < room:
        for width, signs_values in ((_SIGNATURE_WIDTHS[0], True), *((width, False) for width in _SIGNATURE_WIDTHS)):
            sheet = Sheet(room)
            if sheet.add(title, *_with_signatures(entries, width, signs_values)):
                return Page(sheet.lines, entries)
    return _names_page(entries, title, position[0] if position else 0, room)


def _depths(entries: Sequence[OutlineEntry]) -> list[int]:
    depths: list[int] = []
    for entry in entries:
        depths.append(depths[entry._parent] + 1 if entry._parent >= 0 else 0)
    return depths


def _indent(depth: int) -> str:
    return " " * min(depth, _DEEPEST_INDENT)


def _with_signatures(entries: Sequence[OutlineEntry], width: int, signs_values: bool) -> list[str]:
    """A line for each definition. Unless they are signed too, runs of fields and variables share a line."""
    depths, parents = _depths(entries), {entry._parent for entry in entries}
    lines: list[str] = []
    run_depth = -1
    for index, entry in enumerate(entries):
        if signs_values or entry._rank < Rank.VALUE or index in parents:
            text = signed_as(entry._label, entry.name, entry.signature, width)
            lines.append(f"{_indent(depths[index])}{span_of(entry)} {text}")
            run_depth = -1
        elif run_depth == depths[index]:
            lines[-1] += f", {entry.line} {entry._label}"
        else:
            lines.append(f"{_indent(depths[index])}{entry.line} {entry._label}")
            run_depth = depths[index]
    return lines


def _names_page(entries: Sequence[OutlineEntry], title: str, start: int, room: int) -> Page:
    order = _by_importance(entries)
    rest = order[start:]
    depths = _depths(entries)

    def draw(count: int) -> list[str]:
        return [title, *_names(entries, depths, rest[:count], Counter(entries[i]._parent for i in rest[count:]))]

    count, lines = most_that_fit(draw, min(len(rest), room // _SHORTEST_ENTRY), room)
    shown = [entries[index] for index in sorted(rest[:count])]
    if count == len(rest):
        return Page(lines, shown)
    left = len(rest) - count
    are_members = all(entries[index]._parent >= 0 for index in rest[count:])
    more = f"{left} more {'members (symbol= zooms in)' if are_members else 'definitions'}"
    return Page(lines, shown, (start + count,), more)


def _by_importance(entries: Sequence[OutlineEntry]) -> list[int]:
    """Outer before inner, types and functions before values, and members in turn from each parent."""
    levels: list[int] = []
    seen: Counter[tuple[int, str, int]] = Counter()
    keys: list[tuple[int, int, int, int]] = []
    for index, entry in enumerate(entries):
        parent = entry._parent
        owner = entry._label.removesuffix(entry.name) if entry.kind != "module" else ""
        is_nested = bool(owner) or (parent >= 0 and entries[parent].kind != "module")
        levels.append((levels[parent] if parent >= 0 else 0) + is_nested)
        seen[parent, owner, entry._rank] += 1
        if is_nested:
            keys.append((levels[index], entry._rank, seen[parent, owner, entry._rank], index))
        else:
            keys.append((levels[index], entry._rank == Rank.VALUE, 0, index))
    return [key[-1] for key in sorted(keys)]


def _names(entries: Sequence[OutlineEntry], depths: list[int], chosen: list[int], left_out: Counter[int]) -> list[str]:
    """A line for each definition with members, and its members' names after it. Parents are repeated as needed."""
    visible = set(chosen)
    holders: set[int] = set()
    for index in chosen:
        while (index := entries[index]._parent) >= 0 and index not in holders:
            holders.add(index)
    lines: list[str] = []
    open_parent: int | None = None  # whose members the last line takes
    separator = ""
    for index in sorted(visible | holders):
        entry = entries[index]
        if index in holders or left_out[index]:
            kind = "" if entry.kind in _TEXT_KINDS else f"{entry.kind} "
            rest = f" (+{left_out[index]})" if left_out[index] else ""
            lines.append(f"{_indent(depths[index])}{span_of(entry)} {kind}{entry._label}{rest}")
            open_parent, separator = index, ": "
        elif open_parent == entry._parent:
            lines[-1] += f"{separator}{entry.line} {entry._label}"
            separator = ", "
        else:
            lines.append(f"{_indent(depths[index])}{entry.line} {entry._label}")
            open_parent, separator = entry._parent, ", "
    return lines


def _folder_page(answer: FolderOutline, start: int, room: int) -> Page:
    """Every file with its first symbol, then each file's second, and so on."""
    entries = answer.results
    prefix = answer.path + "/" if answer.path else ""
    header = [f"{prefix or './'}: {counted(answer.file_count, 'file')}"]
    if answer.subfolders and not start:
        largest = sorted(answer.subfolders, key=lambda folder: -folder[1])
        names = (f"{path.removeprefix(prefix)}/ {count}" for path, count in largest)
        line = "folders, with their files: " + listed(names, room // 4 if entries else room - 120)
        header += [line] if fits([*header, line], room * 2 // 3 if entries else room) else []
    rest = sorted(range(len(entries)), key=lambda index: entries[index]._place)[start:]

    def chosen(count: int) -> list[FolderEntry]:
        return [entries[index] for index in sorted(rest[:count])]

    def draw(count: int) -> list[str]:
        by_file = groupby(chosen(count), key=lambda entry: entry.path)
        return [*header, *(_file_line(path.removeprefix(prefix), list(group)) for path, group in by_file)]

    count, lines = most_that_fit(draw, min(len(rest), room // _SHORTEST_ENTRY), room)
    if count == len(rest):
        return Page(lines, chosen(count))
    return Page(lines, chosen(count), (start + count,), f"{len(rest) - count} more symbols and files")


def _file_line(path: str, entries: list[FolderEntry]) -> str:
    names = ", ".join(f"{entry.line} {entry.name}" for entry in entries if entry.symbol is not None)
    return f"{path} ({counted(entries[0]._line_count, 'line')}){': ' if names else ''}{names}"
