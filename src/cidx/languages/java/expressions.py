"""What the table cannot say of Java's expressions: captured names, arrays, method references and patterns."""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from cidx.facts.expressions import (
    ANY_PARAMETERS,
    Applied,
    Builtin,
    Defined,
    Function,
    Instance,
    Literal,
    Local,
    Member,
    Name,
    Parameter,
    Space,
    Special,
)
from cidx.facts.model import CALL, KIND_MASK, READ, TYPE
from cidx.languages.java import vocabulary as java
from cidx.lower.parts import children_of, every, kinds, one
from cidx.lower.walk import Value, Walk


def primitive(name: str) -> Instance:
    return Instance(Builtin(name))


STRING = Instance(Name("String", space=Space.TYPE))
BOOLEAN = primitive("boolean")

_OBJECT = Name("Object", space=Space.TYPE)
_INT = primitive("int")
_COMPARISONS = frozenset({"==", "!=", "<", "<=", ">", ">=", "&&", "||"})
_SHIFTS = frozenset({"<<", ">>", ">>>"})
_MOST_DIMENSIONS = 4
_NO_BOUND = kinds("annotation", "marker_annotation", "super")
_dimensions, _element, _type, _value = every("dimensions"), one("element"), one("type"), one("value")
_left, _tested, _name, _condition = one("left"), one("right|pattern"), one("name"), one("condition")


def identifier(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """A field that a local class defines or inherits hides a variable outside it, and only the resolver sees both."""
    name, line = walk.text[node.start_byte : node.end_byte], node.start_point[0] + 1
    value = walk.use_name(name, line, kind, context) if name else None
    if type(value) is not Local or value.index >= walk.state.get(walk.frame.holder, 0):
        return value
    outermost = around = walk.frame.holder
    while (around := walk.facts.definitions[around].parent) >= 0:
        outermost = around if value.index < walk.state.get(around, 0) else outermost
    target = Special(java.CAPTURED, (value, Name(name, walk.frame.scope, Space.VALUE), Defined(outermost)))
    walk.use(name, line, kind & KIND_MASK, target)
    return target


# Types


def type_name(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    name = walk.text[node.start_byte : node.end_byte]
    if name in ("var", ""):
        return None
    return walk.use_name(name, node.start_point[0] + 1, kind & KIND_MASK or TYPE, context, Space.TYPE)


def wildcard(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """It stands for its bound: a producer yields that type, and a consumer is given it."""
    lowered = [(child.type, walk.lower(child, None, TYPE)) for child in children_of(node)]
    return next((value for form, value in lowered if form not in _NO_BOUND), _OBJECT)


def with_dimensions(walk: Walk, node: Node, element: Value) -> Value:
    """The element type inside as many arrays as the node has pairs of brackets."""
    if node.child_by_field_name("dimensions") is None:
        return element
    depth = sum(child.type == "[" for dimensions in _dimensions(node) for child in dimensions.children)
    for _ in range(min(depth, _MOST_DIMENSIONS)):
        element = Applied(java.ARRAY, (element,))
    return element


def array_type(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    element = _element(node)
    walk.rest(node, (element,))
    return with_dimensions(walk, node, walk.operand(element, None, TYPE))


# Values


def array_creation(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    element, items = _type(node), _value(node)
    array = Instance(with_dimensions(walk, node, walk.operand(element, None, TYPE)))
    walk.rest(node, (element, items))
    walk.lower(items, array)
    return array


def arithmetic(walk: Walk, operator: str, left: Value, right: Value) -> Value:
    if operator in _COMPARISONS:
        return BOOLEAN
    if any(each is STRING or type(each) is Literal for each in (left, right)):
        return STRING
    if operator in _SHIFTS or left is right:
        return promoted(walk.short(left))
    return Special(java.ARITHMETIC, (walk.short(left), walk.short(right)))


def promoted(operand: Value) -> Value:
    return operand if operand == _INT else Special(java.ARITHMETIC, (operand,))


def lambda_parameters(node: Node) -> list[Node]:
    written = node.child_by_field_name("parameters")
    return [written] if written is not None and written.type == "identifier" else children_of(written)


def method_reference(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    before, *rest = children_of(node)
    if not rest or rest[-1].type != "identifier":
        walk.rest(node, (before,))
        made = type_name(walk, before, None, CALL) if before.type == "identifier" else walk.lower(before, None, TYPE)
        parameters = (Parameter("length"),) if before.type == "array_type" else ANY_PARAMETERS
        return Function(parameters, results=(Instance(made),))
    walk.rest(node, (before, rest[-1]))
    member = Member(walk.operand(before), walk.text_of(rest[-1]), Space.FUNCTION)
    referenced = Special(java.REFERENCED, (member, context))
    walk.use(member.name, rest[-1].start_point[0] + 1, READ, referenced)
    return Special(java.METHOD_REFERENCE, (referenced,))


# Patterns. None narrows what it tests: each declares a variable of its own.


def is_negated(walk: Walk, statement: Node) -> bool:
    """The variables of a pattern outlive a statement whose condition is negated: `if (!(x instanceof A a))`."""
    condition = _condition(statement)
    return condition is not None and walk.source.find(b"!(", condition.start_byte, condition.end_byte) >= 0


def instance_test(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    walk.lower(_left(node))
    tested = walk.lower(_tested(node), None, TYPE)
    if name := _name(node):
        walk.declare(name, tested, None)
    return BOOLEAN


def type_pattern(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """The context is the value that it matches."""
    *written, name = children_of(node) or [node]
    if types := [walk.lower(each, None, TYPE) for each in written]:
        walk.declare(name, types[-1], context)


def record_pattern(walk: Walk, node: Node, context: Value, kind: int) -> None:
    parts = children_of(node)
    record = walk.operand(parts[0], None, TYPE)
    for position, component in enumerate(children_of(parts[-1])):
        walk.lower(component, Special(java.COMPONENT_OF, (record, Literal(str(position)))))


def match_labels(walk: Walk, labels: Sequence[Node], asked: Node | None, value: Value) -> None:
    """The constants of an enum are written bare, whether or not they are in scope."""
    for label in (each for listed in labels for each in listed.named_children):
        if label.type == "identifier" and walk.variable(name := walk.text_of(label)) is None:
            as_member, as_name = Member(value, name, Space.VALUE), Name(name, walk.frame.scope, Space.VALUE)
            walk.use(name, label.start_point[0] + 1, READ, Special(java.CASE_LABEL, (as_member, as_name)))
        else:
            walk.lower(label)
