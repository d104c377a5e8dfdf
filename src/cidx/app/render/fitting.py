"""Choosing how much of a list to show, for layouts that regroup what they show."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from cidx.app.render.page import Sheet, clip, escape


def fits(lines: list[str], room: int) -> bool:
    return sum(map(len, lines)) + len(lines) <= room and Sheet(room).add(*lines)


def most_that_fit(draw: Callable[[int], list[str]], most: int, room: int) -> tuple[int, list[str]]:
    """The largest count up to `most` whose lines fit, with those lines. It is at least 1, clipped if need be."""
    lines = draw(most)
    if not fits(lines, room):
        low, high = min(1, most), most - 1
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if fits(draw(middle), room) else (low, middle - 1)
        most, lines = low, draw(low)
    sheet = Sheet(room)
    if not sheet.add(*lines):
        sheet.squeeze(*(clip(escape(line), max(2, room // len(lines) - 1), len(line)) for line in lines))
    return most, sheet.lines


def listed(items: Iterable[str], width: int) -> str:
    """As many of the items as fit in a width, and the number of the rest."""
    every = list(items)
    used = 0
    for count, item in enumerate(every):
        used += len(item) + 2
        if used > width:
            return ", ".join([*every[:count], f"{len(every) - count} more"])
    return ", ".join(every)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
