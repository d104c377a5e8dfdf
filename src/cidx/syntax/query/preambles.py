"""The comments and attributes that stand above a definition."""

from __future__ import annotations

import re
from collections.abc import Iterable

from tree_sitter import Node

from cidx.lower.builder import LONGEST_DOC, one_line

_MARKERS = re.compile(rb"(?m)^[ \t]*(?:/[/*][/*!<]*|\*+/?|#+|--+(?:\[=*\[| ?[|^])?|\{-\|?)|(?:\*+/|-\})[ \t]*$")
_MARKUP = re.compile(rb"</?(?:summary|para|remarks|c)>|[-=*/]{4,}")
_SUMMARY_END = re.compile(rb"\n[ \t]*(?=\n|@|<param)")
_SPACE = b" \t\n"


def doc_text(comment: bytes) -> str:
    """A comment's words: the summary on one line, and what follows a blank line or a tag on a second."""
    words = _MARKUP.sub(b"", _MARKERS.sub(b"", comment[: LONGEST_DOC * 3])).strip()
    parts = (one_line(part, LONGEST_DOC) for part in _SUMMARY_END.split(words, maxsplit=1))
    return "\n".join(parts)[:LONGEST_DOC]


class Preambles:
    def __init__(self, source: bytes, comments: Iterable[Node], attributes: Iterable[Node]) -> None:
        self._source = source
        self._comments = {self._skip_back(node.end_byte): node.start_byte for node in comments}
        self._attributes = {self._skip_back(node.end_byte): node.start_byte for node in attributes}
        self._attribute_ends = {start: end for end, start in self._attributes.items()}

    def above(self, start: int) -> tuple[int, str]:
        """Where the attributes of the definition at this offset start, and its doc comment."""
        first, comments = start, []
        while True:
            end = self._skip_back(start)
            if end in self._attributes and self._attributes[end] < start:
                first = start = self._attributes[end]
            elif end in self._comments and self._source.count(b"\n", end, start) < 2 and self._opens_its_line(end):
                start = self._comments[end]
                comments.append(self._source[start:end])
            else:
                return first, doc_text(b"\n".join(reversed(comments))) if comments else ""

    def after_attributes(self, start: int) -> int:
        """Where a definition's own words start, in grammars that put its attributes inside it."""
        while self._attribute_ends.get(start, 0) > start:
            start = self._attribute_ends[start]
            while start < len(self._source) and self._source[start] in _SPACE:
                start += 1
        return start

    def _opens_its_line(self, end: int) -> bool:
        """A comment after code speaks of that code."""
        start = self._comments[end]
        before = self._skip_back(start)
        return start < end and (before == 0 or b"\n" in self._source[before:start])

    def _skip_back(self, offset: int) -> int:
        source = self._source
        while offset and source[offset - 1] in _SPACE:
            offset -= 1
        return offset
