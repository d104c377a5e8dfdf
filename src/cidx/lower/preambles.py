"""The comments and attributes that stand above a definition."""

from __future__ import annotations

from tree_sitter import Node

from cidx.facts.expressions import Expr

_SPACE = b" \t\n"


class Preambles:
    """The walk notes each as it passes, by the offset at which it ends."""

    def __init__(self, source: bytes) -> None:
        self._source = source
        self._comments: dict[int, int] = {}
        self._keywords: dict[int, int] = {}
        self._attributes: dict[int, tuple[int, Expr | None]] = {}

    def note_comment(self, node: Node) -> None:
        self._comments[self._skip_back(node.end_byte)] = node.start_byte

    def note_attribute(self, node: Node, value: Expr | None) -> None:
        self._attributes[self._skip_back(node.end_byte)] = node.start_byte, value

    def note_keyword(self, start: int, definition: int) -> None:
        """What stands above a keyword is also above the definition that follows it on its line."""
        self._keywords[definition] = start

    def above(self, start: int) -> tuple[int, list[Expr | None], bytes]:
        """For the definition at an offset: where its attributes start, their values, and its comments."""
        first, start = start, self._keywords.get(start, start)
        values: list[Expr | None] = []
        comments: list[bytes] = []
        while True:
            end = self._skip_back(start)
            if end in self._attributes and self._attributes[end][0] < start:
                first, value = self._attributes[end]
                start = first
                values.append(value)
            elif end in self._comments and self._source.count(b"\n", end, start) < 2 and self._opens_its_line(end):
                start = self._comments[end]
                comments.append(self._source[start:end])
            else:
                return first, values[::-1], b"\n".join(reversed(comments))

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
