"""PHP's expressions: `new`, `::`, properties, and the ways of taking an array apart."""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from cidx.facts.expressions import Index, Instance, Literal, Member, Name, Space, Special, This
from cidx.facts.model import CALL, KIND_MASK, READ, TYPE, WRITE
from cidx.languages.php.names import NAMES, class_named
from cidx.languages.php.vocabulary import COMPACT
from cidx.lower.calls import fill_call
from cidx.lower.conditions import condition
from cidx.lower.control import match_values
from cidx.lower.parts import children_of, every, has_token, kinds, one
from cidx.lower.patterns import assign_name
from cidx.lower.variables import add_value
from cidx.lower.walk import Leaf, Value, Walk, search

_FIRST, _LAST, _NAME, _OBJECT = one("#0"), one("#-1"), one("name"), one("object")
_LEFT, _RIGHT, _TYPE, _BODY = one("left"), one("right"), one("type"), one("body")
_ARGUMENTS = every(":arguments/*")
_IDENTIFIER, _VARIABLE, _ANONYMOUS = kinds("name"), kinds("variable_name"), kinds("anonymous_class")


def creation(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`new Class(arguments)`, or an attribute."""
    written, arguments = _FIRST(node), _ARGUMENTS(node)
    if written is None or written.type in _ANONYMOUS:
        return Instance(walk.operand(written))
    slot = walk.facts.bind()
    made = class_named(walk, written, slot, CALL)
    if written.type in NAMES and walk.frame.own_type and walk.text_of(written) in ("self", "static"):
        walk.use(walk.text_of(written), written.start_point[0] + 1, CALL, walk.frame.own_type, slot)
    fill_call(walk, slot, made, arguments)
    if node.has_error:
        walk.rest(node, (written, *arguments))
    return Instance(walk.short(made)) if written.type in NAMES and node.type != "attribute" else slot


def static_call(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    scope, name, arguments = _FIRST(node), _NAME(node), _ARGUMENTS(node)
    slot, holder = walk.facts.bind(), class_named(walk, scope)
    callee = walk.use_member(holder, name, CALL, slot) if name and name.type in _IDENTIFIER else None
    if callee is None or node.has_error:
        walk.rest(node, (scope, name if callee else None, *arguments))
    fill_call(walk, slot, callee, arguments)
    return slot


def static_member(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """A constant or a static property. `Name::class` stands for the class, as `new` and `::` take it."""
    scope, name = _FIRST(node), _LAST(node)
    holder = class_named(walk, scope)
    if name is None or name == scope or walk.text_of(name) == "class":
        return holder
    if name.type not in _IDENTIFIER and name.type not in _VARIABLE:
        return walk.lower(name) and None
    return walk.use_member(holder, name, _access(kind), context, Space.VALUE)


def property_access(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """What is written to one of `$this` is noted on its declaration."""
    holder, name = _OBJECT(node), _NAME(node)
    if name is None or name.type not in _IDENTIFIER:
        search(walk, node)
        return None
    receiver = walk.lower(holder)
    if node.has_error:
        walk.rest(node, (holder, name))
    if kind == WRITE and context is not None and type(receiver) is This:
        add_value(walk, walk.frame.members.get(walk.name_of(name), -1), walk.short(context))
    return walk.use_member(receiver, name, _access(kind), context, Space.VALUE)


def _access(kind: int) -> int:
    """`($this->handler)()` calls what the property holds, and only reads the property."""
    return WRITE if kind & KIND_MASK == WRITE else READ


def default_assignment(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`target ??= value`."""
    target, value = _LEFT(node), walk.operand(_RIGHT(node))
    if target is None or target.type not in _VARIABLE:
        return walk.lower(target, value, WRITE)
    value = walk.flow.either((walk.operand(target), value))
    assign_name(walk, target, value)
    return value


def catch(walk: Walk, node: Node, context: Value, kind: int) -> None:
    walk.bind(_NAME(node), Instance(walk.operand(_TYPE(node), None, TYPE)), assign_name)
    walk.lower(_BODY(node))


def assertion(walk: Walk, node: Node, callee: Name | Member, arguments: Sequence[Node]) -> Value:
    """`assert(condition)`."""
    if len(arguments) != 1 or arguments[0].named_child_count != 1:
        return None
    walk.flow.assume(condition(walk, _FIRST(arguments[0]))[1][0])
    return walk.table.null


def compact(walk: Walk, node: Node, callee: Name | Member, arguments: Sequence[Node]) -> Value:
    """Its strings name variables."""
    entries: list[Value] = []
    for argument in arguments:
        if isinstance(name := walk.lower(argument), Literal) and name.text in walk.frame.names:
            entries += name, walk.short(walk.use_name(name.text, argument.start_point[0] + 1))
    return Special(COMPACT, tuple(entries))


def match_labels(walk: Walk, labels: Sequence[Node], asked: Node | None, value: Value) -> None:
    """Under `match (true)` and `switch (true)`, a label is a condition."""
    if asked is not None and len(labels) == 1 and walk.text_of(asked) == "(true)":
        walk.flow.assume(condition(walk, labels[0])[1][0])
    else:
        match_values(walk, labels, asked, value)


def shared_variables(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`global $a` and `static $a = 1`: other calls may have left anything there."""
    for child in children_of(node):
        if child.type in _VARIABLE:
            assign_name(walk, child, None)
        else:
            walk.lower(child)


def has_keys(walk: Walk, array: Node) -> bool:
    return any(each.child_count > 1 for each in children_of(array))


def keyed(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
    """`$key => $value` in `foreach`."""
    walk.bind(_FIRST(node), None, leaf)
    return walk.bind(_LAST(node), value, leaf)


def destructured(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
    """`[$a, , $b]` or `['key' => $a]`."""
    whole, position = walk.short(value), 0
    key: Value = None
    awaits_key = has_keys = has_token(node, "=>")
    for child in node.children:
        if child.type == ",":
            position, awaits_key = position + 1, has_keys
        elif child.is_named and not child.is_extra and awaits_key:
            key, awaits_key = walk.operand(child), False
        elif child.is_named and not child.is_extra:
            walk.bind(child, whole and Index(whole, key if has_keys else Literal(str(position))), leaf)
    return value
