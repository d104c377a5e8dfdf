"""Finds section titles. A title's level is the order in which its style of adornment first appears."""

from __future__ import annotations

import re

from cidx.facts.model import Facts
from cidx.languages.policy import Language
from cidx.lower.nesting import Nesting, last_filled

_RULE = re.compile(rb"""([=\-~^"'`#*+_:.<>!$%&])\1+[ \t]*""")
_LABEL = re.compile(rb"\.\. (?:_.+:|(?!include|image)[\w:-]+:: \S+)\s*")
_INLINE_MARKUP = re.compile(rb":[\w:-]{1,40}:(?=`)| <[^<>`]*>(?=`)|`+(?:_+\b)?|\*\*|(?<=`)~")


def extract(source: bytes, language: Language) -> Facts:
    lines = source.split(b"\n")
    nesting = Nesting()
    styles: dict[tuple[int, bool], int] = {}
    taken = 0  # the last line of the previous title
    for number in [number for number, text in enumerate(lines, 1) if _RULE.fullmatch(text)]:
        line = number - 1
        if line <= taken:
            continue
        title, rule = lines[line - 1], lines[number - 1].rstrip()
        overlined = line - 1 > taken and lines[line - 2].rstrip() == rule
        first = line - overlined
        stands_apart = first - 1 == taken or not lines[first - 2].strip() or lines[first - 2].startswith(b"..")
        if not (stands_apart and _is_a_title(title, rule, overlined)):
            continue
        level = styles.setdefault((rule[0], overlined), len(styles))
        start = _with_labels(lines, first)
        nesting.close(level, last_filled(lines, start))
        nesting.open(level, _INLINE_MARKUP.sub(b"", title), "heading", line, title, start_line=start)
        taken = number
    return nesting.finish(last_filled(lines, len(lines) + 1))


def _is_a_title(title: bytes, rule: bytes, overlined: bool) -> bool:
    if not title.strip() or _RULE.fullmatch(title) or (title[:1].isspace() and not overlined):
        return False
    return len(rule) >= min(4, len(title.strip().decode(errors="ignore")))


def _with_labels(lines: list[bytes], first: int) -> int:
    """The labels just above a title name its section, and so belong to it."""
    while (above := last_filled(lines, first)) and _LABEL.fullmatch(lines[above - 1]):
        first = above
    return first
