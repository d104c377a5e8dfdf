"""Lua's facts: what its query leaves to code."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Expr, Literal, Name, Special
from cidx.facts.model import Export, Facts, Flag
from cidx.languages.lua.vocabulary import REQUIRE, RETURNED
from cidx.languages.policy import Language
from cidx.lower.builder import FactsBuilder
from cidx.syntax.query import extract_by_query
from cidx.syntax.query.drafts import Draft
from cidx.syntax.query.hooks import Form, Hooks, Lower

_REQUIRED = re.compile(rb"""require\s*\(?\s*["']([\w./-]+)["']\s*\)?""")
_REQUIRED_MEMBER = re.compile(_REQUIRED.pattern + rb"(?:\.\w+)?")
_RETURNED = re.compile(rb"^return +(?:setmetatable\( *)?([A-Za-z_]\w*)\b(?![.:(])", re.MULTILINE)


class _Lua(Hooks):
    grammar = "lua"
    separators = ()
    this_words = frozenset({"self"})
    super_words = frozenset()
    modifiers: ClassVar = {b"local": Flag.PRIVATE}
    forms: ClassVar = {"parenthesized_expression": (Form.SAME, 0)}

    def revise(self, draft: Draft) -> bool:
        node, parent, value = draft.node, draft.parent, draft.captured("value")
        around = node.parent
        if draft.kind == "test":
            return True
        if draft.kind in ("variable", "field"):
            return not (value and node.type == "variable_declaration" and _REQUIRED_MEMBER.fullmatch(value.text or b""))
        if around and around.type == "variable_declaration":
            draft.start = around.start_byte
            draft.flags |= Flag.PRIVATE
        if node.type == "field":
            if node.children[0].type == "[":
                return False
            if not _names_the_table(parent, around):
                draft.flags |= Flag.STATIC  # a field of the module, not a global
                return _is_returned(around)
            draft.flags = draft.flags & ~Flag.LOCAL | (parent.flags & Flag.LOCAL if parent else 0)
        elif draft.flags & Flag.LOCAL and node.type == "assignment_statement" and not draft.flags & Flag.PRIVATE:
            return False  # inside a function, this replaces a function rather than defining one
        takes_self = draft.name_node.parent is not None and draft.name_node.parent.type == "method_index_expression"
        draft.kind = "method" if takes_self else "function"
        if parameters := (value or node).child_by_field_name("parameters"):
            draft.match["body"] = [parameters.next_sibling or parameters]
        return True

    def lower(self, node: Node, lower: Lower) -> Expr | None:
        if node.type == "function_call" and (required := _REQUIRED.fullmatch(node.text or b"")):
            return Special(REQUIRE, (Literal(required[1].decode()),))
        return None

    def finish(self, builder: FactsBuilder, source: bytes) -> None:
        """What is put in a local table that the file does not return is private, as the table is."""
        returned = _RETURNED.search(source)
        if returned is None:
            return
        table, definitions = returned[1].decode(), builder.definitions
        builder.exports.append(Export(RETURNED, Name(table)))
        kept_inside = {each.name for each in definitions if each.flags & Flag.PRIVATE and each.parent < 0} - {table}
        for index, each in enumerate(definitions):
            if each.owner.partition(".")[0] in kept_inside:
                definitions[index] = replace(each, flags=each.flags | Flag.PRIVATE)


def _names_the_table(variable: Draft | None, table: Node | None) -> bool:
    return variable is not None and variable.captured("value") == table


def _is_returned(table: Node | None) -> bool:
    """Whether a table is what the module returns, so that its functions are the module's own."""
    around = [node.type if node else "" for node in _ancestors(table, 3)]
    return around == ["expression_list", "return_statement", "chunk"]


def _ancestors(node: Node | None, count: int) -> Iterator[Node | None]:
    for _ in range(count):
        node = node.parent if node else None
        yield node


_HOOKS = _Lua()


def extract(source: bytes, language: Language) -> Facts:
    return extract_by_query(source, _HOOKS)
