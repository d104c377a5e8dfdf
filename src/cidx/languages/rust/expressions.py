"""What the table cannot say of Rust's expressions and patterns: fields, variants, and `let` that may fail."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Builtin, Call, Collection, Instance, Local, Member, Space, Special, Unpacked
from cidx.facts.model import CALL, READ, TYPE, WRITE
from cidx.languages.rust.vocabulary import COMPUTED, DEREFERENCED, FIELD, FILLED, GATHERED, MATCHED, SLICE, TUPLE
from cidx.lower.holders import dotted_name
from cidx.lower.parts import children_of, kinds, one
from cidx.lower.variables import declare_locals
from cidx.lower.walk import Construct, Leaf, Value, Walk

BOOL = Instance(Builtin("bool"))

_TEXT, _BYTES = Instance(Builtin("str")), Collection(SLICE.name, (Instance(Builtin("u8")),))
_COMPARISONS = frozenset({"==", "!=", "<", "<=", ">", ">=", "&&", "||"})
_INSERTIONS = frozenset({"push", "push_back", "push_front", "insert"})
_HOLE = re.compile(rb"\b_\b").search
_callee = one("function")
_ATTRIBUTE = kinds("attribute_item")
_value, _field, _type, _pattern, _name = one("value"), one("field"), one("type"), one("pattern"), one("name")
_else, _length, _parameters = one("alternative"), one("length"), one("parameters")
_shorthand, _first = one(":identifier"), one("#0")


def field(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """A field and a method may share a name."""
    holder, last = _value(node), _field(node)
    receiver = walk.lower(holder)
    if node.named_child_count > 2:
        walk.rest(node, (holder, last))
    if last is None or last.type == "integer_literal":
        position = walk.text_of(last) if last else ""
        return Unpacked(walk.short(receiver), int(position)) if receiver and position.isdecimal() else None
    return walk.use_member(receiver, last, kind, context, Space.FUNCTION if kind == CALL else FIELD)


def initializer(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """The shorthand names both a field and a variable."""
    key, value = _field(node) or _shorthand(node), _value(node) or _shorthand(node)
    walk.lower(value, key and walk.use_member(context, key, WRITE, None, FIELD))
    if node.named_child_count > 1 + (key != value):
        walk.rest(node, (key, value))


def string(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    return _BYTES if walk.source.startswith(b"b", node.start_byte) else _TEXT


def unary(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    inner, is_star = _first(node), node.children[0].type == "*"
    if node.named_child_count > 1:
        walk.rest(node, (inner,))
    value = walk.operand(inner, None, kind if is_star else READ)
    if not is_star or value is None:
        return value and Special(COMPUTED, (value,))
    return Special(DEREFERENCED, (value, None) if walk.source.startswith(b"**", node.start_byte) else (value,))


def computed(walk: Walk, operator: str, left: Value, right: Value) -> Value:
    if operator in _COMPARISONS:
        return BOOL
    return left and right and Special(COMPUTED, (walk.short(left), walk.short(right)))


def note_insertion(walk: Walk, slot: Local, call: Call) -> Value:
    """In `let mut all = Vec::new(); all.push(x)`, the first item completes the container's type."""
    callee, bindings = call.callee, walk.facts.bindings
    if type(callee) is Member and callee.name in _INSERTIONS and type(callee.of) is Local and call.arguments:
        held = bindings[callee.of.index]
        if held.line and len(held.values) == 1 and type(held.values[0]) is not Special:
            is_pair = len(call.arguments) == 2 and _is_a_map(walk, held.values[0])
            item = Collection(TUPLE.name, call.arguments) if is_pair else call.arguments[-1]
            filled = Special(FILLED, (held.values[0], Special(GATHERED, (item,))))
            bindings[callee.of.index] = replace(held, values=(filled,))
    return callee and slot


def _is_a_map(walk: Walk, made: Value) -> bool:
    return dotted_name(walk, made).rpartition(".")[0].endswith("Map")


def default_or(call: Construct) -> Construct:
    """`Default::default()` is that of the type which its place expects."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        is_default = context is not None and walk.source.startswith(
            b"Default::default()", node.start_byte, node.end_byte
        )
        path = _callee(node) if is_default and walk.text_of(node) == "Default::default()" else None
        if path is None or (name := _name(path)) is None:
            return call(walk, node, context, kind)
        walk.rest(path, (name,), TYPE)
        walk.use_member(context, name, CALL, None, Space.VALUE)
        return context

    return lower


def elements(array: Node) -> list[Node]:
    length = _length(array)
    return [each for each in children_of(array) if each != length and each.type not in _ATTRIBUTE]


def statement(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """An `if` or a `match` that ends a block is its value, though it is parsed as a statement."""
    inner = _first(node)
    if node.named_child_count > 1:
        walk.rest(node, (inner,))
    if node.child_count == 1:
        return walk.lower(inner, context)
    walk.lower(inner)
    return None


def let(walk: Walk, node: Node, context: Value, kind: int) -> None:
    target, written, source, otherwise = _pattern(node), _type(node), _value(node), _else(node)
    declared = walk.lower(written, None, TYPE)
    if node.has_error:
        walk.rest(node, (target, written, source, otherwise))
    if target and written and source and _HOLE(walk.source, written.start_byte, written.end_byte):
        wanted = Instance(walk.short(declared))
        declared, held = None, walk.short(Special(FILLED, (wanted, walk.operand(source, wanted))))
    elif target and source and not written and target.type == "identifier" and walk.text_of(source) == "None":
        walk.lower(source)
        walk.declare(target, None, walk.table.null, follows=True)  # what is assigned later tells its type
        return
    elif target and otherwise is None and node.type == "let_declaration":
        declare_locals(walk, target, declared, source)
        return
    else:
        held = walk.operand(source)
    had_ended, mark = walk.flow.has_ended, walk.flow.open_branch()
    walk.lower(otherwise)
    walk.flow.close_branch(mark)
    walk.flow.has_ended = had_ended
    walk.bind(target, Instance(walk.short(declared)) if declared else held, _bind_or_compare)


# Patterns


def _bind_or_compare(walk: Walk, node: Node, value: Value) -> None:
    """Where a pattern may fail, only its spelling tells a constant or a variant from a new variable."""
    if walk.name_of(node)[:1].isupper():
        walk.lower(node, value)
    else:
        walk.declare(node, None, value)


def _patterns_in(node: Node | None) -> list[Node]:
    """The wildcard is a bare token, but it takes a position."""
    children = node.children if node else ()
    return [each for each in children if (each.is_named or each.type == "_") and (each.is_error or not each.is_extra)]


def closure_parameters(closure: Node) -> list[Node]:
    return _patterns_in(_parameters(closure))


def arm_pattern(arm: Node) -> list[Node]:
    return _patterns_in(_pattern(arm))[:1]


def match_arm(walk: Walk, labels: Sequence[Node], asked: Node | None, value: Value) -> None:
    for label in labels:
        walk.bind(label, value, _bind_or_compare)


def _matched(walk: Walk, value: Value, written: Node | None) -> Value:
    value = walk.short(value)
    return walk.short(Special(MATCHED, (value, walk.operand(written)))) if written else value


def positions(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
    written = _type(node)
    whole, offset = _matched(walk, value, written), 0
    items = [each for each in _patterns_in(node) if each != written]
    for position, item in enumerate(items):
        is_rest = walk.source.endswith(b"..", item.start_byte, item.end_byte) and item.type != "range_pattern"
        offset = -len(items) if is_rest else offset
        walk.bind(item, whole if is_rest else whole and Unpacked(whole, position + offset), leaf)
    return value


def fields(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
    written = _type(node)
    whole = _matched(walk, value, written)
    for item in children_of(node):
        if item.type == "field_pattern" and (key := _name(item)):
            part = walk.use_member(whole, key, READ, None, FIELD)
            if inner := _pattern(item):
                walk.bind(inner, part, leaf)
            else:
                walk.declare(key, None, part)
        elif item != written:
            walk.lower(item)
    return value
