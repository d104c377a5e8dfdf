"""Scans XML for its tags, in the order of the source. A half-written file gives what can be read of it."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

_PIECE = re.compile(
    r"""<!--.*?(?:-->|\Z) | <!\[CDATA\[(?P<data>.*?)(?:\]\]>|\Z) | <[?!][^>]*+>?
    | <(?P<closes>/?)(?P<name>[\w:.-]++)(?P<attributes>(?:[^<>"']++|"[^"]*+"|'[^']*+')*+)>? | (?P<text>[^<]++)""",
    re.DOTALL | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""(?<![\w:.-])([\w:.-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)')""")


class Text(NamedTuple):
    text: str
    offset: int


class Tag(NamedTuple):
    name: str
    offset: int
    attributes: dict[str, Text]

    def get(self, *names: str) -> str:
        """The value of the first of these attributes that it has."""
        return next((self.attributes[each].text for each in names if each in self.attributes), "")


class End(NamedTuple):
    """Of the innermost open element. Each `Tag` has one, and `name` is empty if no closing tag was written."""

    name: str
    offset: int


class Document:
    def __init__(self, source: bytes) -> None:
        self.text = source.decode(errors="replace")
        self._breaks = [found.start() for found in re.finditer("\n", self.text)]

    def line(self, offset: int) -> int:
        return bisect_right(self._breaks, offset - 1) + 1

    def pieces(self) -> Iterator[Tag | End | Text]:
        depth = 0
        for found in _PIECE.finditer(self.text):
            if found["name"] and not found["closes"]:
                written = _ATTRIBUTE.finditer(self.text, *found.span("attributes"))
                values = {each[1]: Text(each[2] or each[3] or "", each.start(each.lastindex or 0)) for each in written}
                yield Tag(found["name"], found.start(), values)
                if found["attributes"].endswith("/"):
                    yield End("", found.end() - 1)
                else:
                    depth += 1
            elif found["name"] and depth:
                depth -= 1
                yield End(found["name"], found.start())
            elif found.lastgroup in ("data", "text") and depth:
                yield Text(found[found.lastgroup], found.start(found.lastgroup))
        yield from [End("", len(self.text) - 1)] * depth
