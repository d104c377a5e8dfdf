"""Docstrings, and the comments that document variables."""

from __future__ import annotations

import re

from tree_sitter import Node

from cidx.languages.python.walker import STRING
from cidx.lower.builder import LONGEST_DOC, one_line

_MOST_COMMENT_LINES = 8
_STRING_BELOW = re.compile(rb"""[ \t]*\n[ \t]*r?(\"\"\"|''')""")
_BLANK_LINE = re.compile(rb"\n[ \t]*\n")


def docstring(source: bytes, body: Node | None) -> str:
    """The first paragraph of the string that opens a body."""
    first = body.named_child(0) if body is not None and body.named_child_count else None
    if first is None or first.kind_id != STRING:
        return ""
    pieces = first.named_children
    return _paragraph(source[pieces[0].end_byte : pieces[-1].start_byte])


def variable_doc(source: bytes, statement: Node) -> str:
    """The string below an assignment, or else the comment lines right above it."""
    if opening := _STRING_BELOW.match(source, statement.end_byte):
        return _paragraph(source[opening.end() : opening.end() + 4 * LONGEST_DOC].partition(opening[1])[0])
    lines: list[bytes] = []
    end = statement.start_byte - statement.start_point[1] - 1
    while end > 0 and len(lines) < _MOST_COMMENT_LINES:
        start = source.rfind(b"\n", max(0, end - LONGEST_DOC), end) + 1
        line = source[start : min(end, start + LONGEST_DOC)].strip()
        if not line.startswith(b"#") or line.startswith(b"#!") or end - start > LONGEST_DOC:
            break
        lines.append(line.strip(b"#: "))
        end = start - 1
    return one_line(b" ".join(reversed(lines)), LONGEST_DOC) if lines else ""


def _paragraph(text: bytes) -> str:
    return one_line(_BLANK_LINE.split(text[: 8 * LONGEST_DOC].strip(), 1)[0], LONGEST_DOC)
