"""Rust's macros and attributes. The grammar reads their arguments as bare tokens, so those are parsed again."""

from __future__ import annotations

import re
import sys
from functools import cache
from itertools import pairwise

from tree_sitter import Node, Parser, Range

from cidx.facts.expressions import Builtin, Call, Collection, Instance, Literal, Member, Name, Space, Special, Unpacked
from cidx.facts.model import CALL, READ, Link, Shape
from cidx.languages.rust import flags
from cidx.languages.rust.paths import SOMETHING, use_name, use_path
from cidx.languages.rust.vocabulary import FIELD, MATCHED, TRIED
from cidx.lower.definitions import define, draft_of, header_of
from cidx.lower.parsers import grammar
from cidx.lower.parts import kinds, one
from cidx.lower.walk import Value, Walk

_OPENS_AN_ITEM = re.compile(
    rb"\{(?:\s*+(?://|#!?\[).*+\n)*+\s*+(?:pub|fn|async fn|unsafe|impl|mod|use|struct|enum|trait|static|const|type)\b"
).match
_PLACEHOLDER = re.compile(rb"[ (<][$#][a-z(]").search
_DIVERGING = frozenset({"panic", "unreachable", "todo", "unimplemented"})
_SETTINGS = frozenset({"cfg", "allow", "warn", "deny", "expect", "repr", "inline", "should_panic", "deprecated"})
_READY = Member(Name("std"), "Ready")
_RESULTS = {"format": Instance(Builtin("String")), "matches": Instance(Builtin("bool"))}
_BEFORE_THE_FORMAT = {"assert": 1, "assert_eq": 2, "assert_ne": 2, "vec": sys.maxsize, "concat": sys.maxsize}
_CAPTURE = re.compile(rb"\{\{|\{([A-Za-z_]\w*)?(?::[^{}$\s]{0,8}?([A-Za-z_]\w*)\$[^{}]{0,20}|:[^{}\n]{0,20})?\}")
_PATH_TEXT = re.compile(rb'"[A-Za-z_][\w:]*"').fullmatch
_STRINGS = kinds("string_literal", "raw_string_literal")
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
    written = _tokens(node)
    if written and head and walk.text_of(head) in _SETTINGS:
        _settings(walk, written, named)
        walk.rest(node, (head, written))
    else:
        walk.rest(node, (head,))
    if written:
        _link_strings(walk, written, named)
    if value is not None and value.type == "string_literal":
        return Call(named, (Literal(walk.text_of(value)[1:-1]),))
    return named


def _settings(walk: Walk, written: Node, owner: Value) -> None:
    """The words in `cfg(...)` and its kin belong to the compiler."""
    for child in written.named_children:
        if child.type == "identifier":
            walk.use_member(owner, child)
        else:
            _settings(walk, child, owner)


def _link_strings(walk: Walk, written: Node, owner: Value) -> None:
    """The text in `owner(key = "text")` may be a path, and its place is `owner.key`."""
    children = written.children
    for key, following, value in zip(children, children[1:], [*children[2:], None], strict=False):
        if following.type == "token_tree":
            _link_strings(walk, following, Name(walk.text_of(key), walk.frame.scope, Space.MACRO))
        elif following.type == "=" and value and _PATH_TEXT(walk.source, value.start_byte, value.end_byte):
            link = Link(value.start_point[0] + 1, walk.text_of(value)[1:-1], Member(owner, walk.text_of(key)))
            walk.facts.links.append(link)


def invocation(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    head, written = _macro(node), _tokens(node)
    name = walk.text_of(head) if head else ""
    if head is not None:
        use_path(walk, head, CALL, None, Space.MACRO)
    if node.named_child_count > 2:
        walk.rest(node, (head, written))
    given: list[Value] = []
    if written is not None and written.named_child_count:
        _captures(walk, written, _BEFORE_THE_FORMAT.get(name, 0))
        if not walk.frame.in_body and flags.is_declared_in(walk.source, written.start_byte, written.end_byte):
            flags.declare(walk, written, lambda token: _stray(walk, token))
        elif code := _as_code(walk, written, always=name in ("vec", "dbg", "ready")):
            had_ended = walk.flow.has_ended
            given = [_argument(walk, part) for part in code.named_children]
            walk.flow.has_ended = had_ended
        else:
            tokens(walk, written)
    if walk.frame.in_body and name in _DIVERGING:
        walk.flow.has_ended = True
    if name == "ready" and len(given) == 1:
        return Unpacked(walk.short(Special(MATCHED, (walk.short(given[0]), _READY))), 0)
    if name == "vec":
        return Collection("Vec", (walk.short(given[0]) if given else None,))
    return given[0] if name == "dbg" and len(given) == 1 else _RESULTS.get(name)


def _captures(walk: Walk, written: Node, skipped: int) -> None:
    """The names in braces in a format. Any macro may take one, so only a local or a constant's spelling counts."""
    if walk.source.find(b"{", written.start_byte + 1, written.end_byte) < 0:
        return
    children = written.children
    commas = [at for at, each in enumerate(children) if each.type == ","]
    starts = [children[at + 1] for at in (0, *commas)[skipped:] if at + 1 < len(children)]
    if (text := next((each for each in starts if each.type in _STRINGS), None)) is None:
        return
    labels = {walk.text_of(each) for each, after in pairwise(children) if after.type == "="}
    for found in _CAPTURE.finditer(walk.source, text.start_byte, text.end_byte):
        line = text.start_point[0] + 1 + walk.source.count(b"\n", text.start_byte, found.start())
        for name in (each.decode() for each in found.groups() if each):
            if name not in labels and (name.isupper() or walk.variable(name, Space.ANY)):
                walk.use_name(name, line)


def _argument(walk: Walk, node: Node) -> Value:
    """In `name = value` the name is a label, as in a format's arguments."""
    label = _label(node) if node.type == "assignment_expression" else None
    if label is not None and label.type == "identifier":
        if walk.variable(name := walk.name_of(label)) or name.islower():
            walk.note_local(name, label.start_point[0] + 1)
        else:
            walk.use_member(SOMETHING, label)
        walk.rest(node, (label,))
        return None
    return walk.lower(node)


def _as_code(walk: Walk, written: Node, *, always: bool) -> Node | None:
    """The items in the braces of a macro that stands among items, or the expressions in any other brackets."""
    source, start, end = walk.source, written.start_byte, written.end_byte
    if written.has_error:
        return None
    if source.startswith(b"{", start):
        if walk.frame.in_body or not _OPENS_AN_ITEM(source, start, end) or _PLACEHOLDER(source, start, end):
            return None
        opening, closing = written.children[0], written.children[-1]
        edges = [opening]
        edges += (
            each for before, each in pairwise(written.children) if before.type == "static" and each.text == b"ref"
        )
        pairs = pairwise((*edges, closing))  # `static ref` is read as `static`
        return _parse(source, *(Range(a.end_point, b.start_point, a.end_byte, b.start_byte) for a, b in pairs))
    if not always and not any(each.type in _GROUPS or each.type == "|" for each in written.children):
        return None  # plain names and members are read as well from tokens, and faster
    found = _parse(source, written.range).named_descendant_for_byte_range(start, end)
    return found if found and found.type in _EXPRESSIONS and not found.has_error else None


@cache
def _parser() -> Parser:
    return Parser(grammar("rust"))


def _parse(source: bytes, *parts: Range) -> Node:
    parser = _parser()
    parser.included_ranges = list(parts)
    return parser.parse(source).root_node


def tokens(walk: Walk, node: Node, context: Value = None, kind: int = READ) -> None:
    """Follows chains of names, members and calls through tokens that are no known syntax.

    `context` is the struct whose fields they may name.
    """
    children = [each for each in node.children if not each.is_extra]
    forms = ["", *(each.type for each in children), "", "", ""]
    value: Value = None
    for at, child in enumerate(children):
        before, form, after = forms[at : at + 3]
        if form == "identifier":
            is_generic = after == "::" and forms[at + 3] == "<"
            is_called = is_generic or (after == "token_tree" and children[at + 1].children[0].type == "(")
            after = "!" if after == "!" and forms[at + 3] == "token_tree" else "(" if is_called else after.strip("!")
            if context and before in ("{", ",", "ref", "mutable_specifier") and after in (":", ",", "}"):
                walk.use_member(context, child, READ, None, FIELD)
                if after == ":":
                    continue
            value = _token(walk, child, value, before, after)
        elif form in _PATH_WORDS and after == "::":
            is_chained = before == "::" and form == "super"
            value = walk.use_member(value, child) if is_chained else use_path(walk, child, READ, None, Space.TYPE)
        elif form == "self":
            value = walk.frame.this
        elif form in _GROUPS:
            is_record = before == "identifier" and child.children[0].type == "{" and _is_a_type(walk, children[at - 1])
            tokens(walk, child, Instance(walk.short(value)) if is_record and value else None)
            is_call = value and before == "identifier" and child.children[0].type == "("
            value = walk.short(Call(value)) if is_call else None
        elif form == "?":
            value = value and walk.short(Special(TRIED, (walk.short(value),)))
        elif form not in (".", "::"):
            value = None


def _stray(walk: Walk, token: Node) -> None:
    if token.type == "identifier":
        walk.use_member(SOMETHING, token)
    else:
        tokens(walk, token)


def _is_a_type(walk: Walk, name: Node) -> bool:
    text = walk.text_of(name)
    return text[0].isupper() and not text.isupper()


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
