"""Closes the brackets that a half-written file leaves open, so that one edit does not hide all that follows it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import NamedTuple

from tree_sitter import Node

from cidx.lower.parsers import parse

_CLOSERS = {b"{": b"}", b"(": b")", b"[": b"]"}
_COST_OF_AN_ERROR = 20
_UNFINISHED = (b".", b"=")  # a parser would look for the operand past the end of the block
_PARAMETERS = re.compile(rb"\([^(){}=\n]*+(?=\{\n)").match
_TOKENS = (
    rb'(?P<indent>\n[ \t]*)|(?P<comment>//[^\n]*|/\*.*?(?:\*/|\Z))|""".*?(?:"""|\Z)|`[^`]*`?'
    rb"""|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|[][(){}]|[^][(){}\s"'`/]+"""
)


def parse_mended(
    grammar: str, source: bytes, declaration: bytes, prepare: Callable[[bytes], bytes] = bytes
) -> tuple[bytes, Node]:
    """The source to read and its tree. `declaration` is a pattern for the first word of a declaration's line."""
    root = parse(grammar, prepare(source))
    if not root.has_error or not declaration:
        return source, root
    mended = close_brackets(source, re.compile(declaration))
    if mended == source:
        return source, root
    mended_root = parse(grammar, prepare(mended))
    # A sound file can seem unbalanced, through a kind of string that the tokens here do not know.
    return (mended, mended_root) if _damage(mended_root) <= _damage(root) else (source, root)


def _damage(node: Node) -> int:
    """How many bytes the parser could not place."""
    if node.is_error or node.is_missing:
        return node.end_byte - node.start_byte + _COST_OF_AN_ERROR
    return sum(_damage(child) for child in node.children if child.has_error)


def close_brackets(source: bytes, declaration: re.Pattern[bytes]) -> bytes:
    """Adds closers, and no lines: before a declaration that is not indented inside them, and at the end."""
    pieces: list[bytes] = []
    copied = 0
    for offset, addition in sorted(_additions(source, declaration), key=itemgetter(0)):
        pieces += (source[copied:offset], addition)
        copied = offset
    return b"".join((*pieces, source[copied:]))


class _Open(NamedTuple):
    closer: bytes
    indent: int  # of the line that opened it
    body: int  # for a declaration's parameters, where the brace that ends their line stands; otherwise 0


def _additions(source: bytes, declaration: re.Pattern[bytes]) -> Iterator[tuple[int, bytes]]:
    tokens = [token for token in re.finditer(_TOKENS, source, re.DOTALL) if token.lastgroup != "comment"]
    missing = sum((token[0] in _CLOSERS) - (token[0] in _CLOSERS.values()) for token in tokens)
    unclosed: list[_Open] = []
    code_end = indent = 0
    is_declaration = False

    def close() -> tuple[int, bytes]:
        nonlocal missing
        missing -= 1
        closer, _, body = unclosed.pop()
        return (body, closer) if body else (code_end, closer + b";" * (closer == b")"))

    for token in tokens:
        text = token[0]
        if token.lastgroup == "indent":
            indent, is_declaration = len(text) - 1, bool(declaration.match(source, token.end()))
            while missing > 0 and unclosed and unclosed[-1].indent >= indent and is_declaration:
                yield close()
            continue
        if text == b"}" and source.endswith(_UNFINISHED, 0, code_end):
            yield code_end, b"_" if unclosed and unclosed[-1].closer != text else b"_;"
        while missing > 0 and text == b"}" and unclosed and unclosed[-1].closer != text:
            yield close()
        if text in _CLOSERS:
            head = _PARAMETERS(source, token.start()) if is_declaration else None
            unclosed.append(_Open(_CLOSERS[text], indent, head.end() if head else 0))
        elif unclosed and unclosed[-1].closer == text:
            unclosed.pop()
        code_end = token.end()
    while missing > 0 and unclosed:
        yield close()
