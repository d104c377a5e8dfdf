"""Rust's macros and attributes. The grammar reads their arguments as bare tokens, so those are parsed again."""

from __future__ import annotations

import re
from functools import cache

from tree_sitter import Node, Parser, Range

from cidx.facts.expressions import Call, Literal, Space, Special
from cidx.facts.model import CALL, READ, Shape
from cidx.languages.rust.paths import SOMETHING, use_name, use_path
from cidx.languages.rust.vocabulary import FIELD, TRIED
from cidx.lower.definitions import define, draft_of, header_of
from cidx.lower.parsers import grammar
from cidx.lower.parts import kinds, one
from cidx.lower.walk import Value, Walk

_OPENS_AN_ITEM = re.compile(
    rb"\{(?:\s*+(?://|#!?\[).*+\n)*+\s*+(?:pub|fn|async fn|unsafe|impl|mod|use|struct|enum|trait|static|const|type)\b"
).match
_PLACEHOLDER = re.compile(rb"[ (<][$#][a-z(]").search
_DIVERGING = frozenset({"panic", "unreachable", "todo", "unimplemented"})
_EXPRESSIONS = kinds("tuple_expression", "parenthesized_expression", "array_expression")
_GROUPS = kinds("token_tree", "token_tree_pattern", "token_repetition", "token_repetition_pattern")
_PATH_WORDS = kinds("self", "super", "crate", "metavariable")
_name, _macro, _tokens, _first, _value = one("name"), one("macro"), one(":token_tree"), one("#0"), one("value")
_label = one("left")


def definition(walk: Walk, node: Node, context: Value, kind: int) -> None:
    if named := _name(node):
        draft = draft_of(walk, header_of(walk, node, named), named, "macro")
        walk.facts.shapes[define(walk, draft)] = Shape(decorators=draft.decorators)
    walk.rest(node, (named,))


def attribute(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`#[name = "text"]` is kept as a call with that text."""
    head, value = _first(node), _value(node)
    named = head and use_path(walk, head, READ, None, Space.MACRO)
    walk.rest(node, (head,))
    if value is not None and value.type == "string_literal":
        return Call(named, (Literal(walk.text_of(value)[1:-1]),))
    return named


def invocation(walk: Walk, node: Node, context: Value, kind: int) -> None:
    head, written = _macro(node), _tokens(node)
    if head is not None:
        use_path(walk, head, CALL, None, Space.MACRO)
    if node.named_child_count > 2:
        walk.rest(node, (head, written))
    if written is not None and written.named_child_count:
        if code := _as_code(walk, written):
            had_ended = walk.flow.has_ended
            for part in code.named_children:
                _argument(walk, part)
            walk.flow.has_ended = had_ended
        else:
            tokens(walk, written)
    if head is not None and walk.frame.in_body and walk.text_of(head) in _DIVERGING:
        walk.flow.has_ended = True


def _argument(walk: Walk, node: Node) -> None:
    """In `name = value` the name is a label, as in a format's arguments."""
    label = _label(node) if node.type == "assignment_expression" else None
    if label is not None and label.type == "identifier":
        walk.use_member(SOMETHING, label)
        walk.rest(node, (label,))
    else:
        walk.lower(node)


def _as_code(walk: Walk, written: Node) -> Node | None:
    """The items in the braces of a macro that stands among items, or the expressions in any other brackets."""
    source, start, end = walk.source, written.start_byte, written.end_byte
    if written.has_error:
        return None
    if source.startswith(b"{", start):
        if walk.frame.in_body or not _OPENS_AN_ITEM(source, start, end) or _PLACEHOLDER(source, start, end):
            return None
        opening, closing = written.children[0], written.children[-1]
        return _parse(source, Range(opening.end_point, closing.start_point, start + 1, end - 1))
    if not any(each.type in _GROUPS or each.type == "|" for each in written.children):
        return None  # plain names and members are read as well from tokens, and faster
    found = _parse(source, written.range).named_descendant_for_byte_range(start, end)
    return found if found and found.type in _EXPRESSIONS and not found.has_error else None


@cache
def _parser() -> Parser:
    return Parser(grammar("rust"))


def _parse(source: bytes, part: Range) -> Node:
    parser = _parser()
    parser.included_ranges = [part]
    return parser.parse(source).root_node


def tokens(walk: Walk, node: Node, context: Value = None, kind: int = READ) -> None:
    """Follows chains of names, members and calls through tokens that are no known syntax."""
    children = [each for each in node.children if not each.is_extra]
    forms = ["", *(each.type for each in children), "", "", ""]
    value: Value = None
    for at, child in enumerate(children):
        before, form, after = forms[at : at + 3]
        if form == "identifier":
            is_generic = after == "::" and forms[at + 3] == "<"
            is_called = is_generic or (after == "token_tree" and children[at + 1].children[0].type == "(")
            after = "!" if after == "!" and forms[at + 3] == "token_tree" else "(" if is_called else after.strip("!")
            value = _token(walk, child, value, before, after)
        elif form in _PATH_WORDS and after == "::":
            is_chained = before == "::" and form == "super"
            value = walk.use_member(value, child) if is_chained else use_path(walk, child, READ, None, Space.TYPE)
        elif form == "self":
            value = walk.frame.this
        elif form in _GROUPS:
            tokens(walk, child)
            is_call = value and before == "identifier" and child.children[0].type == "("
            value = walk.short(Call(value)) if is_call else None
        elif form == "?":
            value = value and walk.short(Special(TRIED, (walk.short(value),)))
        elif form not in (".", "::"):
            value = None


def _token(walk: Walk, node: Node, receiver: Value, before: str, after: str) -> Value:
    kind = CALL if after in ("(", "!") else READ
    space = Space.MACRO if after == "!" else Space.TYPE if after == "::" else Space.ANY
    if before == "'":
        walk.note_local(walk.name_of(node), node.start_point[0] + 1, READ)
        return None
    if before == ".":
        space = Space.FUNCTION if kind == CALL else Space.ANY if after == "metavariable" else FIELD
        return walk.use_member(receiver or SOMETHING, node, kind, None, space)
    if before == "::":
        return walk.use_member(receiver or SOMETHING, node, kind, None, space)
    if after == ":":  # a field, or whatever else the macro makes of a label
        return walk.use_member(SOMETHING, node)
    return use_name(walk, node, kind, None, space)
