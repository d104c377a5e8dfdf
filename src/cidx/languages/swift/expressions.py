"""What the table cannot say of Swift's expressions: calls, closures, and chains that the grammar groups wrongly."""

from __future__ import annotations

from tree_sitter import Node

from cidx.facts.expressions import TRAILING, Expected, Index, Member, ParameterOf, Special
from cidx.facts.model import CALL, READ
from cidx.languages.swift.vocabulary import IMPLICIT
from cidx.lower import calls, control, names, values
from cidx.lower.flow import Variable
from cidx.lower.parts import children_of, every, has_token, kinds, one
from cidx.lower.walk import Construct, Value, Walk

_NUMBERED_PARAMETERS = 3
_LINKS = kinds("navigation_expression", "call_expression", "postfix_expression")
_first, _last, _operation = one("#0"), one("#-1"), one("operation")
_label, _listed = one("name/#0"), one(":call_suffix/:value_arguments")
_suffixes, _closures = every(":call_suffix,constructor_suffix"), every(":lambda_literal")
_in_brackets, _names = every(":value_arguments/*"), every(":simple_identifier")
_last_part, _names_in = values.same("#-1"), values.opaque()


def unless_self(construct: Construct) -> Construct:
    """`Self` is parsed as any other name."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        text = walk.text_of(node)
        if text == "self":
            return walk.frame.this
        return walk.frame.own_type if text == "Self" else construct(walk, node, context, kind)

    return lower


def with_labels(construct: Construct) -> Construct:
    """A list in which a name before a colon is a label."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        labels = [each for each in _names(node) if each.next_sibling and each.next_sibling.type == ":"]
        if not labels:
            return construct(walk, node, context, kind)
        for label in labels:
            names.label(walk, label, None, READ)
        walk.rest(node, labels)
        return None

    return lower


def parenthesized(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    return _last_part(walk, node, context, READ) if len(children_of(node)) == 1 else _names_in(walk, node, None, READ)


# `a + b.c()` is parsed as `(a + b).c()`. The chain is given the last operand, and the whole has no value.


def _heads_a_chain(node: Node) -> bool:
    parent = node.parent
    return parent is not None and parent.type in _LINKS and parent.start_byte == node.start_byte


def operation(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    if not _heads_a_chain(node):
        return _names_in(walk, node, None, READ)
    walk.state.add(node.start_byte)
    return _last_part(walk, node, context, kind)


def comparison(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """In `a == .name`, the left side gives the type."""
    left, right = _first(node), _last(node)
    if _heads_a_chain(node) or left == right:
        return operation(walk, node, context, kind)
    walk.rest(node, (left, right))
    walk.lower(right, walk.operand(left))
    return None


def transfer(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """What is returned has the function's type."""
    result = _last(node) if has_token(node, "return") else None
    if result is not None:
        control.add_result(walk, walk.lower(result, walk.frame.function.expected))
    walk.rest(node, (result,))


def link(construct: Construct) -> Construct:
    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        value = construct(walk, node, context, kind)
        return None if node.start_byte in walk.state and not _heads_a_chain(node) else value

    return lower


def prefix(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """In `.name`, the type is left out."""
    sign, target = _operation(node), _last(node)
    if sign is None or sign.type != "." or target is None:
        return operation(walk, node, context, kind)
    if target.named_child_count:
        head = node.named_descendant_for_byte_range(target.start_byte, target.start_byte + 1)
        walk.use_member(None, head or target)
        walk.rest(node, (head,))
        return None
    place = None if kind == CALL else walk.short(context)
    if place is None:
        return walk.use_member(None, target, kind, context)
    name = walk.name_of(target)
    walk.use(name, target.start_point[0] + 1, READ, Special(IMPLICIT, (Member(place, name),)))
    return None


# Calls


def arguments(call: Node) -> list[Node]:
    return [each for suffix in _suffixes(call) for each in (*_in_brackets(suffix), *_closures(suffix))]


def call(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """A subscript is parsed as a call."""
    callee, listed, written = _first(node), _listed(node), arguments(node)
    if listed is not None and has_token(listed, "["):
        container = walk.operand(callee)
        walk.rest(node, (callee,))
        is_range = any(walk.source.find(b"..", each.start_byte, each.end_byte) >= 0 for each in written)
        return None if is_range else container and Index(container)
    slot = walk.facts.bind()
    target = walk.lower(callee, slot, CALL)
    calls.fill_call(walk, slot, target, written)
    labels = [each for suffix in _suffixes(node) for each in _names(suffix)]
    for label in labels:
        names.label(walk, label, None, READ)
    if node.has_error:
        walk.rest(node, (callee, *written, *labels))
    return target and slot


def argument(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    label, value = _label(node), one("value")(node)
    if label is not None:
        names.label(walk, label, None, READ)
        if type(context) is Expected:
            walk.keywords.append(walk.name_of(label))
    walk.rest(node, (label, value))
    return walk.lower(value, context)


def closure(construct: Construct) -> Construct:
    """One after the parentheses is for the last parameter, unless several stand there."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        parent = node.parent
        if type(context) is Expected and parent is not None and parent.type.endswith("_suffix"):
            walk.keywords.append(TRAILING)
            context = context if len(_closures(parent)) == 1 else None
        return construct(walk, node, context, kind)

    return lower


def number_the_parameters(walk: Walk, node: Node) -> None:
    """`$0` and its kin."""
    function = walk.frame.function
    for position in range(0 if function.parameters else _NUMBERED_PARAMETERS):
        value = function.itself and ParameterOf(function.itself, position)
        walk.introduce(f"${position}", Variable(value, function=function, declared=value))
