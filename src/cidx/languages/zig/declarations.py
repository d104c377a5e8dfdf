"""Zig's declarations, where a constant may be a type or an import, and a function may be a generic type."""

from __future__ import annotations

import re

from tree_sitter import Node

from cidx.facts.model import READ, Flag
from cidx.languages.zig.expressions import annotated, assigned
from cidx.languages.zig.vocabulary import BORROWED, DOTTED
from cidx.lower import functions, holders, variables
from cidx.lower.builder import one_line
from cidx.lower.control import in_body
from cidx.lower.definitions import define, draft_of, header_of, prefixed
from cidx.lower.frames import Draft
from cidx.lower.parts import has_token, one
from cidx.lower.walk import Value, Walk, search

_PUBLIC = re.compile(rb"\bpub\s+$").search
_LONGEST_GAP = 40
_name, _prototype, _field_name = one(":IDENTIFIER"), one(":FnProto"), one("field_member")
_result, _lone_name = one(":FnProto/:ErrorUnionExpr"), one(":ErrorUnionExpr/:SuffixExpr/:IDENTIFIER")
_keyword, _operator = one(":ContainerDeclType"), one("operator")


def _merges_errors(operation: Node) -> bool:
    return (sign := _operator(operation)) is not None and has_token(sign, "||")


def _container(declaration: Node) -> Node | None:
    """The struct, union, enum or set of errors that a constant stands for."""
    node = assigned(declaration)
    while node is not None and node.type == "BinaryExpr" and _merges_errors(node):
        node = node.named_child(0)
    while node is not None and node.type in ("ErrorUnionExpr", "SuffixExpr") and node.named_child_count == 1:
        node = node.named_child(0)
    return node if node is not None and node.type in ("ContainerDecl", "ErrorSetDecl") else None


def _members(walk: Walk, declaration: Node) -> list[Node]:
    container = _container(declaration)
    if container is None or container.type == "ErrorSetDecl":
        return []
    search(walk, container)
    return [container]


def _mark_generic(walk: Walk, draft: Draft) -> None:
    if (result := _result(draft.node)) and walk.text_of(result) == "type":
        draft.kind = "type"


def _mark_borrowed(walk: Walk, draft: Draft) -> None:
    written = draft.name_node and draft.name_node.parent and assigned(draft.name_node.parent)
    text = walk.text[written.start_byte : min(written.end_byte, written.start_byte + 200)] if written else ""
    if text.startswith("@import(") or (text.endswith(f".{draft.name}") and re.fullmatch(r"[\w.]+", text)):
        draft.kind = BORROWED
        draft.flags |= Flag.ANONYMOUS


_FORM = functions.Form(":FnProto/:ParamDeclList/:ParamDecl", _result, ":Block")
_function = functions.function(":FnProto/function", _FORM, revise=_mark_generic)
_around_variable = prefixed(":VarDecl")
_TYPES = {kind: holders.type_definition(kind, _name, None, enter=_members) for kind in ("struct", "enum")}
_UNNAMED = {kind: in_body(holders.type_definition(kind, None, ".")) for kind in ("struct", "enum")}
_constant = variables.variable(_name, annotated, assigned, kind="constant", revise=_mark_borrowed)
_variable = variables.variable(_name, annotated, assigned)
_unreadable = variables.variable(_name, kind="constant")
_field = variables.variable(_field_name, annotated, assigned, kind="field", flags=DOTTED, local=False)
_tag = variables.variable(_lone_name, None, assigned, kind="constant", flags=DOTTED, local=False)


def _public_keyword(walk: Walk, node: Node) -> re.Match[bytes] | None:
    return _PUBLIC(walk.source, max(node.start_byte - _LONGEST_GAP, 0), node.start_byte)


def describe(walk: Walk, draft: Draft) -> None:
    if draft.kind == "test":
        draft.name = draft.name.strip('"')
    elif draft.node.type == "Decl" and _public_keyword(walk, draft.node):
        draft.signature = one_line(f"pub {draft.signature}".encode())
    elif draft.node.type == "Decl":
        draft.flags |= Flag.PRIVATE


def declaration(walk: Walk, node: Node, context: Value, kind: int) -> None:
    if keyword := _public_keyword(walk, node):
        walk.preambles.note_keyword(keyword.start(), node.start_byte)
    (_function if _prototype(node) else _around_variable)(walk, node, None, READ)


def _kind_of(container: Node) -> str:
    keyword = _keyword(container)
    return "enum" if keyword is None or keyword.children[0].type == "enum" else "struct"


def variable(walk: Walk, node: Node, context: Value, kind: int) -> None:
    if container := _container(node):
        construct = _TYPES[_kind_of(container)]
    elif any(each.is_error for each in node.children):  # the grammar does not know `const a, const b = pair`
        construct = _unreadable
    else:
        construct = _constant if node.children[0].type == "const" else _variable
    construct(walk, node, None, READ)


def unnamed_container(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """What a generic type's function returns has that type's members."""
    outer, definitions = walk.frame, walk.facts.definitions
    is_returned = walk.source[max(node.start_byte - _LONGEST_GAP, 0) : node.start_byte].rstrip().endswith(b"return")
    if not (is_returned and outer.parent >= 0 and definitions[outer.parent].kind == "type"):
        return _UNNAMED[_kind_of(node)](walk, node, None, READ)
    walk.frame = holders.type_frame(walk, outer.parent)
    walk.frame.placement = definitions[outer.parent].flags & Flag.LOCAL
    search(walk, node)
    walk.frame = outer
    return None


def field(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """A lone name is a tag, except in a struct, where it is the type of an unnamed field."""
    keyword = node.parent and _keyword(node.parent)
    if _field_name(node):
        _field(walk, node, None, READ)
    elif keyword and keyword.children[0].type != "struct" and _lone_name(node):
        _tag(walk, node, None, READ)
    else:
        search(walk, node)


def errors(walk: Walk, node: Node, context: Value, kind: int) -> None:
    for child in node.named_children:
        if child.type == "IDENTIFIER":
            draft = draft_of(walk, header_of(walk, child, child), child, "constant")
            draft.flags |= DOTTED
            outer, walk.frame.in_body = walk.frame.in_body, False  # so that it binds no name
            define(walk, draft)
            walk.frame.in_body = outer
        else:
            walk.lower(child)
