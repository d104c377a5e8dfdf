"""Zig's expressions. Its grammar gives chains, type prefixes and initialisers as flat runs of siblings."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from tree_sitter import Node

from cidx.facts.expressions import Applied, Element, Instance
from cidx.facts.model import CALL, READ, TYPE, WRITE, Import, ImportFlag
from cidx.languages.zig.vocabulary import SLICE, THIS_FILE
from cidx.lower import names
from cidx.lower.calls import fill_call
from cidx.lower.parts import children_of, every, has_token, kinds, one
from cidx.lower.walk import Construct, Value, Walk

_BRACE = re.compile(rb"\s*\{").match
_MANY = re.compile(rb"\[").match
_ATTACHED = kinds("PrefixTypeOp", "InitList")
_PAYLOADS = kinds("PtrPayload", "PtrListPayload")
_NO_OPERANDS = _ATTACHED | _PAYLOADS | kinds("WhileContinueExpr")
_variables, _identifier, _arguments = every("variable"), one(":IDENTIFIER"), one(":FnCallArguments")
_is_assignment = one(":AssignOp")


def operands(node: Node | None) -> list[Node]:
    return [each for each in children_of(node) if each.type not in _NO_OPERANDS]


def last_operand(node: Node) -> Node | None:
    return next(reversed(operands(node)), None)


def after(token: str) -> Callable[[Node], Node | None]:
    """Finds the operand that follows a token, past any prefix such as `*` or `?`."""

    def pick(node: Node) -> Node | None:
        start = next((each.end_byte for each in node.children if each.type == token), node.end_byte)
        return next((each for each in operands(node) if each.start_byte >= start), None)

    return pick


assigned, annotated = after("="), after(":")


def operand(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """With the prefixes before it and the initialisers after it. Errors, options and pointers are looked through."""
    children = node.named_children
    last = children[0] if len(children) == 1 else last_operand(node)
    if len(children) > 1:
        walk.rest(node, (last,))
    following = node.next_sibling if _BRACE(walk.source, node.end_byte) else None
    entries = following if following and following.type == "InitList" else None
    value = walk.lower(last, context, TYPE if entries else kind)
    before = node.prev_sibling if value and _may_have_a_prefix(walk.source, node.start_byte) else None
    while before is not None and before.type == "PrefixTypeOp":
        value = Applied(SLICE, (walk.short(value),)) if _MANY(walk.source, before.start_byte) else value
        before = before.prev_sibling
    return _initialized(walk, entries, Instance(walk.short(value))) if entries else value


def _may_have_a_prefix(source: bytes, start: int) -> bool:
    """Spares most operands the search for a sibling, which is slow in a long list."""
    return not source[max(start - 2, 0) : start].rstrip().endswith((b",", b"(", b"=", b"{")) and start > 0


def _initialized(walk: Walk, entries: Node, value: Value) -> Value:
    walk.state.add(entries.start_byte)
    whole = walk.short(value)
    for entry in entries.named_children:
        walk.lower(entry, whole if entry.type == "FieldInit" else None)
    return whole


def stray_initializers(walk: Walk, node: Node, context: Value, kind: int) -> None:
    if node.start_byte not in walk.state and not (node.prev_sibling and node.prev_sibling.type == "ErrorUnionExpr"):
        _initialized(walk, node, None)


def chain(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`a.b(c)[d].e`. Only its last link is used as the whole is."""
    links = children_of(node)
    value: Value = None
    for at, link in enumerate(links):
        form, following = link.type, links[at + 1] if at + 1 < len(links) else None
        use = READ if following else kind
        if form == "FieldOrFnCall" and (name := _identifier(link)):
            value = _link(walk, value, name, _arguments(link), use, is_member=True)
        elif form == "IDENTIFIER":
            called = following if following and following.type == "FnCallArguments" else None
            value = _link(walk, None, link, called, use, is_member=link.start_byte > node.start_byte)
        elif form == "BUILTINIDENTIFIER":
            value = _builtin(walk, walk.text_of(link), following)
        elif form == "FnCallArguments":
            if at != 1 or links[0].type not in ("IDENTIFIER", "BUILTINIDENTIFIER"):
                _lower_all(walk, link)
                value = None
        elif form == "SuffixOp":
            _lower_all(walk, link)
            is_item = link.named_child_count and not has_token(link, "..")
            value = value and Element(walk.short(value)) if is_item else value
        elif form == "InitList":
            value = _initialized(walk, link, context)
        else:
            value = walk.lower(link, None if following else context, use)
    return value


def _link(walk: Walk, holder: Value, name: Node, arguments: Node | None, kind: int, *, is_member: bool) -> Value:
    slot = walk.facts.bind() if arguments else None
    kind = CALL if arguments else kind
    if is_member:
        value = walk.use_member(holder, name, kind, slot)
    else:
        value = walk.use_name(walk.name_of(name), name.start_point[0] + 1, kind, slot)
    if slot is None or arguments is None:
        return value
    # A method takes its receiver as its first parameter, so a position does not tell an argument's type.
    fill_call(walk, slot, value, ())
    _lower_all(walk, arguments)
    return value and slot


def _lower_all(walk: Walk, node: Node | None) -> list[Value]:
    return [walk.lower(each) for each in children_of(node)]


def _builtin(walk: Walk, name: str, arguments: Node | None) -> Value:
    given = _lower_all(walk, arguments)
    if name == "@import" and arguments:
        path = walk.text_of(arguments).strip('()" \n')
        return names.add_import(walk, Import(path, "", "", arguments.start_point[0] + 1, ImportFlag.UNBOUND))
    if name == "@as" and len(given) == 2:
        return Instance(walk.short(given[0]))
    return walk.frame.own_type or THIS_FILE if name == "@This" else None


def statement(walk: Walk, node: Node, context: Value, kind: int) -> None:
    written = operands(node)
    first = written[0] if written else None
    if first and _is_assignment(node):
        target = walk.lower(first, None, WRITE)
        walk.lower(written[-1] if written[-1] != first else None, target)
        walk.rest(node, (first, written[-1]))
    else:
        walk.lower(first, walk.frame.function.expected if node.children[0].type == "return" else None)
        if node.named_child_count > (first is not None):
            walk.rest(node, (first,))


def labels(walk: Walk, node: Node) -> None:
    for name in children_of(node):
        names.label(walk, name, None, READ)


def payload(walk: Walk, node: Node, context: Value, kind: int) -> None:
    for name in _variables(node):
        walk.declare(name, None, None)


def capturing(
    sources: str | Callable[[Node], Sequence[Node | None]], take: Callable[[Value], Value] = lambda value: value
) -> Construct:
    """The head of an `if` or a loop, whose payload names `take` of each source."""
    pick = every(sources) if isinstance(sources, str) else sources

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> None:
        written = pick(node)
        held = [walk.operand(each) for each in written]
        captured = next((each for each in node.named_children if each.type in _PAYLOADS), None)
        for at, name in enumerate(_variables(captured) if captured else ()):
            walk.declare(name, None, take(held[at]) if at < len(held) and held[at] else None)
        walk.rest(node, (*written, captured))

    return lower
