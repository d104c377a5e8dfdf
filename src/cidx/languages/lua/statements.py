"""What the table cannot say of Lua's statements and values: several at once, fields, and `require`."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from cidx.facts.expressions import Member, Name
from cidx.facts.model import WRITE, Import, ImportFlag
from cidx.lower.names import add_import
from cidx.lower.parts import every, one
from cidx.lower.patterns import assign_name
from cidx.lower.walk import Value, Walk, search

_REQUIRED = re.compile(r"""require\s*\(?\s*["']([\w./-]+)["']\s*\)?""").fullmatch
_name, _body = one("name"), one("body")
targets, sources = every(":variable_list/name|name"), every(":expression_list/*")


def required_module(walk: Walk, node: Node) -> str:
    found = _REQUIRED(walk.text_of(node)) if walk.source.startswith(b"require", node.start_byte) else None
    return found[1] if found else ""


def require(walk: Walk, node: Node, callee: Name | Member, arguments: Sequence[Node]) -> Value:
    module = required_module(walk, node)
    return add_import(walk, Import(module, "", "", node.start_point[0] + 1, ImportFlag.UNBOUND)) if module else None


def paired(walk: Walk, statement: Node) -> list[tuple[Node, Value]]:
    """Each target with its value. All values are found before any target changes."""
    named, written = targets(statement), sources(statement)
    held = [walk.operand(each) for each in written]
    walk.rest(statement, (*named, *written))
    return list(zip(named, held + [None if written else walk.table.null] * len(named), strict=False))


def assignment(walk: Walk, node: Node, context: Value, kind: int) -> None:
    for target, value in paired(walk, node):
        walk.bind(target, value, assign_name)


def loop_variables(walk: Walk, node: Node, context: Value, kind: int) -> None:
    named = targets(node)
    walk.rest(node, named)
    for name in named:
        walk.declare(name, None, None)


def repeat(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """The condition sees the body's locals."""
    flow, body = walk.flow, _body(node)
    had_ended = flow.has_ended
    if body is not None:
        search(walk, body)
    walk.rest(node, (body,))
    flow.has_ended = had_ended


def field_name(field: Node) -> Node | None:
    return None if field.type != "field" or field.children[0].type == "[" else _name(field)


def field(walk: Walk, node: Node, context: Value, kind: int) -> None:
    if name := field_name(node):
        walk.use_member(None, name, WRITE)
    walk.rest(node, (name,))
