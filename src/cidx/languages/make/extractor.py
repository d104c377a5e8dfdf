"""Finds targets with their recipes, the first assignment of each variable, and `define` blocks."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.model import Facts
from cidx.languages.policy import Language
from cidx.lower.nesting import Nesting, comment_above

_LONGEST_HEAD = 1_000
_MODIFIERS = rb" *+(?:(?:export|override|private) ++)*+"
_DEFINE = re.compile(_MODIFIERS + rb"define\s+([^\s=:+?]+)")
_VARIABLE = re.compile(_MODIFIERS + rb"([\w.-]++)\s*+(?::{0,3}|[?!])=")
_RULE = re.compile(rb"((?:[^:=#$;]++|\$[({][^)}]*+[)}]|\$)++)::?+(?!=)(?![^=;#$]*=)")
_TARGET = re.compile(rb"(?:\$[({][^)}]*+[)}]|\S)++")
_SPECIAL_TARGET = re.compile(rb"\.[A-Z_]+")
_CONDITIONAL = re.compile(rb" *(?:ifn?eq|ifn?def|else|endif)\b")
_CALL = re.compile(rb" *\$[({]\w+\s")


def extract(source: bytes, language: Language) -> Facts:
    lines = source.split(b"\n")
    nesting = Nesting()
    assigned: set[bytes] = set()
    for first, last in _statements(lines):
        text = lines[first - 1][:_LONGEST_HEAD]
        for name, kind in _defined_by(text):
            if kind == "variable" and name in assigned:
                continue
            assigned.add(name)
            doc = comment_above(lines, first) or text.partition(b"##")[2]
            nesting.open(0, name, kind, first, text.partition(b"#")[0].rstrip(b" \t\\"), doc=doc)
            nesting.close(0, last)
    return nesting.finish(len(lines))


def _defined_by(text: bytes) -> list[tuple[bytes, str]]:
    if match := _DEFINE.match(text):
        return [(match[1], "macro")]
    if match := _VARIABLE.match(text):
        return [(match[1], "variable")]
    if not _CALL.match(text) and (match := _RULE.match(text)):
        return [(name, "target") for name in _TARGET.findall(match[1]) if not _SPECIAL_TARGET.fullmatch(name)]
    return []


def _statements(lines: list[bytes]) -> Iterator[tuple[int, int]]:
    """The first and last line of each statement, with its continuation lines and its recipe or body."""
    first = last = 0
    continued = in_define = False
    for number, text in enumerate(lines, 1):
        if continued or in_define or (text.startswith(b"\t") and text.strip()):
            last = number
            in_define = in_define and not text.lstrip().startswith(b"endef")
        elif text.strip() and not text.lstrip().startswith(b"#") and not _CONDITIONAL.match(text):
            if first:
                yield first, last
            first = last = number
            in_define = _DEFINE.match(text) is not None
        continued = text.endswith(b"\\")
    if first:
        yield first, last
