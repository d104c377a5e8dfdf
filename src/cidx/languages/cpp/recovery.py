"""Keeps a statement that the grammar cannot read from undoing the classes and namespaces around it."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator

from tree_sitter import Node

from cidx.languages.cpp.masking import Masked
from cidx.lower.blanking import blanked
from cidx.lower.parsers import parse

_BRACES = re.compile(rb"(\)(?:\s*+(?:const|noexcept|override|final|&))*+\s*+)?\{|\}")


def parse_whole(masked: Masked) -> tuple[Node, list[tuple[int, int]]]:
    """The tree, and the ranges that it leaves out. If braces went astray, those include each body with an error."""
    root = parse("cpp", masked.text)
    errors = list(_errors(root))
    if not any(map(_loses_a_brace, errors)):
        return root, masked.hidden
    places = sorted(error.start_byte for error in errors)
    text, hidden = bytearray(masked.text), list(masked.hidden)
    for start, end in _function_bodies(masked.code):
        if bisect_left(places, start) < bisect_left(places, end):
            text[start:end] = blanked(text[start:end])
            hidden.append((start, end))
    return parse("cpp", bytes(text)), hidden


def _errors(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            yield node
        pending += (child for child in node.children if child.has_error)


def _loses_a_brace(error: Node) -> bool:
    return error.type == "}" or any(child.type in ("{", "}") for child in error.children)


def _function_bodies(code: bytes) -> Iterator[tuple[int, int]]:
    """The inside of each outermost block that follows a parenthesis."""
    start = depth = 0
    for brace in _BRACES.finditer(code):
        if brace[0] != b"}":
            if not depth:
                start = brace.end()
            depth += bool(depth or brace[1])
        elif depth:
            depth -= 1
            if not depth:
                yield start, brace.start()
