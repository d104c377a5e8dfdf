"""Keeps a statement that the grammar cannot read from undoing the classes and namespaces around it."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from tree_sitter import Node

from cidx.languages.cpp.masking import ARGUMENTS, Masked
from cidx.lower.blanking import blanked
from cidx.lower.parsers import parse

_MACRO_CALLS = re.compile(rb"(?m)^[ \t]*+([A-Z][A-Z\d_]{2,}+\s*" + ARGUMENTS + rb")\s*;").finditer
_BRACES = re.compile(rb"(\)(?:\s*+(?:const|noexcept|override|final|&))*+\s*+)?\{|\}")


def parse_whole(masked: Masked) -> tuple[Node, list[tuple[int, int]]]:
    """The tree, and the ranges that it leaves out.

    Those include each call of a macro that has an error and, if braces went astray, each such function body.
    """
    text, hidden = bytearray(masked.text), list(masked.hidden)

    def without_faulty(ranges: Iterable[tuple[int, int]], errors: list[Node]) -> Node | None:
        places = sorted(error.start_byte for error in errors)
        faulty = [(start, end) for start, end in ranges if bisect_left(places, start) < bisect_left(places, end)]
        for start, end in faulty:
            text[start:end] = blanked(text[start:end])
        hidden.extend(faulty)
        return parse("cpp", bytes(text)) if faulty else None

    root = parse("cpp", masked.text)
    if root.has_error:
        root = without_faulty((call.span(1) for call in _MACRO_CALLS(masked.code)), list(_errors(root))) or root
    errors = list(_errors(root))
    if any(map(_loses_a_brace, errors)):
        root = without_faulty(_function_bodies(masked.code), errors) or root
    return root, hidden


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
