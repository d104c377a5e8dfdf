"""A file's text without what cannot change its meaning: comments, blank lines and spacing."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache

from rapidfuzz.distance import Indel

from cidx import languages
from cidx.facts.files import File
from cidx.languages.surface import Surface, surface_of

_HIDDEN = {ord(" "): "\1", ord("\t"): "\2"}  # stand for the spaces in strings, which count
_SPACING = re.compile(r"\s+(?!\w)|(?<!\w)\s+")
_LAST_COMMA = re.compile(r",(?=[\]}])|(?<=,)([^,()]+),(?=\))")
_PIECE = re.compile(r"\w+|[^\w\s]")
_MOST_PIECES = 4000


@cache
def _surface(key: str) -> Surface:
    language = languages.by_key(key)
    return surface_of(language.name if language else "")


def surface(file: File) -> Surface:
    return _surface(file.language)


def is_code(file: File) -> bool:
    language = languages.by_key(file.language)
    return language is not None and language.content == "code" and not file.problem


@cache
def _scanner(of: Surface) -> re.Pattern[str]:
    comments, strings = ("|".join(patterns) or "(?!)" for patterns in (of.comments, of.strings))
    return re.compile(f"(?P<comment>{comments})|{strings}", re.MULTILINE | re.DOTALL)


def code_lines(file: File, text: str, keep_strings: bool = True) -> list[str]:
    """The same lines, with the comments left out."""

    def kept(match: re.Match[str]) -> str:
        if match["comment"] is None and keep_strings:
            return match[0].translate(_HIDDEN)
        return (" " if match["comment"] is not None else '""') + "\n" * match[0].count("\n")

    return _scanner(surface(file)).sub(kept, text).split("\n")


def essence(file: File, lines: Iterable[str]) -> str:
    """Equal for two runs of code lines that differ only in their layout."""
    filled = [line for line in lines if line.strip()]
    if surface(file).is_indented:
        filled = list(_with_levels(filled))
    return _LAST_COMMA.sub(r"\1", _SPACING.sub("", " ".join(" ".join(filled).split())))


def _with_levels(lines: list[str]) -> Iterable[str]:
    """Marks each line that is outside all brackets with the depth of its indentation."""
    widths: list[int] = []
    depth = 0
    for line in lines:
        if depth <= 0:
            width, depth = len(line) - len(line.lstrip()), 0
            while widths and widths[-1] >= width:
                widths.pop()
            yield "\3" + "\4" * len(widths)
            widths.append(width)
        yield line
        depth += sum(map(line.count, "([{")) - sum(map(line.count, ")]}"))


def likeness(one: str, other: str) -> float:
    """From 0 to 1."""
    if one == other:
        return 1.0
    return Indel.normalized_similarity(_PIECE.findall(one)[:_MOST_PIECES], _PIECE.findall(other)[:_MOST_PIECES])


def kept_lines(old: list[str], new: list[str]) -> dict[int, int]:
    """For each new line that an edit left alone, the number that it had."""
    numbers: dict[str, int] = {}
    before, after = ([numbers.setdefault(line.strip(), len(numbers)) for line in lines] for lines in (old, new))
    blocks = Indel.editops(before, after).as_matching_blocks()
    return {block.b + step: block.a + step for block in blocks for step in range(1, block.size + 1)}
