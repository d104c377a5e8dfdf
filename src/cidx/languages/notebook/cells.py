"""Finds a notebook's code cells with one pass over its tokens, so each line of code keeps its line in the file."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from msgspec import Struct

_TOKEN = re.compile(rb'(?P<text>"(?:[^"\\\n]++|\\.)*+")(?P<key>\s*+:)?|(?P<opening>[{\[])|(?P<closing>[}\]])')
_SOURCE_KEYS = (b'"source"', b'"input"')  # the second is that of format 3

Line = tuple[int, str]
"""The line of the file on which a line of code starts, and its text."""


class _Container(Struct):
    name: bytes  # the key that it lies under, through any lists
    is_cell: bool = False
    key: bytes = b""  # of the entry that is being read
    kind: bytes = b""
    pieces: list[Line] = []


def code_cells(source: bytes) -> Iterator[list[Line]]:
    """A cell that is cut off by the end of the file still counts."""
    around = [_Container(b"")]
    line, counted = 1, 0
    for token in _TOKEN.finditer(source):
        inner = around[-1]
        if token["key"]:
            inner.key = token["text"]
        elif token["opening"]:
            name = inner.key or inner.name
            around.append(_Container(name, token["opening"] == b"{" and not inner.key and name == b'"cells"'))
        elif token["closing"]:
            yield from _code_of(around.pop()) if len(around) > 1 else ()
        elif inner.is_cell and inner.key == b'"cell_type"':
            inner.kind = token["text"]
        elif (cell := next((each for each in around[-2:] if each.is_cell), None)) and cell.key in _SOURCE_KEYS:
            line += source.count(b"\n", counted, token.start())
            counted = token.start()
            cell.pieces.append((line, _decoded(token["text"])))
    for unclosed in around:
        yield from _code_of(unclosed)


def _decoded(string: bytes) -> str:
    try:
        return str(json.loads(string.decode(errors="replace"), strict=False))
    except ValueError:
        return "\n"


def _code_of(cell: _Container) -> Iterator[list[Line]]:
    if cell.kind != b'"code"':
        return
    lines: list[Line] = []
    is_unfinished = False
    for number, piece in cell.pieces:
        parts = piece.replace("\r\n", "\n").split("\n")
        if is_unfinished:
            lines[-1] = (lines[-1][0], lines[-1][1] + parts.pop(0))
        lines += [(number, part) for part in parts]
        is_unfinished = not piece.endswith("\n")
        if not is_unfinished:
            lines.pop()
    yield lines
