"""Grammars, each loaded when a file first needs it. Only worker processes parse, on one thread."""

from __future__ import annotations

from functools import cache
from typing import Any, cast

from tree_sitter import Language, Node, Parser
from tree_sitter_language_pack import get_language


@cache
def grammar(name: str) -> Language:
    return get_language(cast(Any, name))


@cache
def _parser(name: str) -> Parser:
    return Parser(grammar(name))


def parse(name: str, source: bytes) -> Node:
    return _parser(name).parse(source).root_node
