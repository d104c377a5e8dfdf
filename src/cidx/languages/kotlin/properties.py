"""Kotlin's properties and local variables, with their accessors, delegates and initialisers."""

from __future__ import annotations

from tree_sitter import Node

from cidx.facts.expressions import Function, Instance, Special, This
from cidx.facts.model import TYPE, Flag, Shape
from cidx.languages.kotlin.declarations import name_the_owner
from cidx.languages.kotlin.syntax import NAME, TYPES
from cidx.languages.kotlin.vocabulary import DELEGATED
from cidx.lower import functions, variables
from cidx.lower.definitions import body_frame, define, draft_of, header_of
from cidx.lower.flow import Variable
from cidx.lower.generics import type_parameters
from cidx.lower.parts import every, kinds, one
from cidx.lower.walk import Leaf, Value, Walk, search

_ACCESSORS = kinds("getter", "setter")
_VALUE = "after =|:property_delegate"
_name, _type, _first, _receiver, _value = one(NAME), one(TYPES), one("#0"), one("receiver"), one(_VALUE)
_variable, _modifiers = one(":variable_declaration"), every(":modifiers/*")
_new_value = one(":parameter_with_optional_type/#0")
_local = variables.variable(
    f":variable_declaration/{NAME}|:multi_variable_declaration", f":variable_declaration/{TYPES}", _VALUE
)


def is_expression(body: Node) -> bool:
    return body.child_count > 0 and body.children[0].type == "="


_ACCESSOR = functions.Form(None, TYPES, ":function_body", gives_body=is_expression)


def bind_variable(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
    """`name` or `name: Type`."""
    name, written = _name(node), _type(node)
    value = Instance(walk.operand(written, None, TYPE)) if written else value
    walk.bind(name, value, leaf)
    walk.rest(node, (name, written))
    return value


def delegate(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    return Special(DELEGATED, (walk.operand(_first(node)),))


def initializer(walk: Walk, node: Node, context: Value, kind: int) -> None:
    scope = _open_constructor(walk)
    search(walk, node)
    walk.close_scope(scope)


def _open_constructor(walk: Walk) -> int:
    """A scope with the primary constructor's plain parameters, which methods and accessors do not see."""
    scope = walk.open_scope()
    if not walk.frame.placement & Flag.STATIC:
        for name, variable in walk.state.constructors.get(walk.frame.holder, {}).items():
            walk.introduce(name, variable)
    return scope


def declaration(walk: Walk, node: Node, context: Value, kind: int) -> None:
    entry = _variable(node)
    name = entry and _name(entry)
    if walk.frame.in_body or entry is None or name is None:
        _local(walk, node, None, kind)
        return
    accessors = [each for each in node.named_children if each.type in _ACCESSORS]
    header = header_of(walk, node, name)
    is_constant = any(walk.text_of(each) == "const" for each in _modifiers(node))
    draft = draft_of(walk, header, name, "constant" if is_constant else "variable")
    if accessors:
        draft.signature = draft.signature.partition(" " + walk.text_of(accessors[0])[:4])[0]
    if below := _accessors_below(node):
        draft.end_line = below[-1].end_point[0] + 1
    extended, source, written = _receiver(node), _value(node), _type(entry)
    draft.flags |= Flag.PROPERTY if extended else 0
    index = define(walk, draft, name_the_owner)

    outer, walk.frame = walk.frame, body_frame(walk, index)
    scope = walk.open_scope()
    seen: list[Node | None] = [name, extended, source, written, *header.seen, *accessors]
    generics = type_parameters(walk, node, seen)
    receiver, declared = walk.lower(extended, None, TYPE), walk.lower(written, None, TYPE)
    walk.frame.this = This(index) if extended else outer.this
    wanted = declared and Instance(walk.short(declared))
    constructor = _open_constructor(walk)
    values: tuple[Value, ...] = (walk.operand(source, wanted),) if source else ()
    walk.close_scope(constructor)
    for accessor in (*accessors, *below):
        results = _accessor(walk, accessor, wanted or next(iter(values), None))
        values = values or (results if accessor.type == "getter" else ())
    walk.rest(node, seen)
    walk.close_scope(scope)
    walk.frame = outer
    values = () if declared else values
    function = Function((), declared, values, generics, False, receiver) if extended else None
    walk.facts.shapes[index] = Shape(declared, values, function, decorators=draft.decorators)


def _accessors_below(node: Node) -> list[Node]:
    """An accessor on a line of its own is parsed as the property's neighbour."""
    found: list[Node] = []
    following = node.next_named_sibling
    while following and (following.type in _ACCESSORS or following.is_extra):
        found += [following] if following.type in _ACCESSORS else []
        following = following.next_named_sibling
    return found


def _accessor(walk: Walk, node: Node, held: Value) -> tuple[Value, ...]:
    """Returns what it gives. `held` is the value of the backing field."""
    scope, name = walk.open_scope(), _new_value(node)
    walk.introduce("field", Variable(held, declared=held))
    if name is not None:
        walk.declare(name, None, held)
    walk.state.accessors.add(node.start_byte)
    results = functions.lower_function(walk, node, _ACCESSOR, seen=[name]).results
    walk.close_scope(scope)
    return results


def stray_accessor(walk: Walk, node: Node, context: Value, kind: int) -> None:
    if node.start_byte not in walk.state.accessors:
        _accessor(walk, node, None)
