"""Which variable a name is: one that a function binds anywhere is its local throughout, unless declared otherwise."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Expr, Name
from cidx.facts.model import KIND_BITS, KIND_MASK, WRITE, Use
from cidx.lower.flow import Variable
from cidx.lower.parts import children_of
from cidx.lower.variables import add_value
from cidx.lower.walk import Construct, Value, Walk


class State(Struct):
    """Functions go by the index of their definition."""

    first_lines: dict[int, int] = {}  # of each function's body
    globals: set[tuple[int, str]] = set()
    nonlocals: set[tuple[int, str]] = set()
    statement: Node | None = None  # the assignment whose targets are being bound
    declared: Value = None  # the type that it declares


def is_global(walk: Walk, name: str) -> bool:
    return walk.frame is walk.top or (walk.frame.parent, name) in walk.state.globals


def assign(walk: Walk, node: Node, value: Value) -> None:
    """The leaf for a local. The target of a `for` or a `with` is one even at the top level."""
    frame, state = walk.frame, walk.state
    name, line = walk.text[node.start_byte : node.end_byte], node.start_point[0] + 1
    variable = frame.names.get(name)
    if variable is None:
        if state.globals and (frame.parent, name) in state.globals:
            walk.use_name(name, line, WRITE)
            add_value(walk, walk.top.members.get(name, -1), value)
            return
        _claim_earlier_uses(walk, name, None)
    elif state.declared is None and (variable.function is frame.function or (frame.parent, name) in state.nonlocals):
        if variable.target is None:
            walk.note_local(name, line)
            walk.assign(variable, value)
        else:
            walk.use(name, line, WRITE, variable.target)
            walk.flow.set(variable, walk.short(walk.flow.either((variable.value, value))))
        return
    walk.declare(node, state.declared, value, lasting=True)


def bind_target(walk: Walk, name: str, target: Expr, before: Variable | None) -> None:
    """Binds a local import or definition. A second one of the name, in another branch, is an alternative."""
    function = walk.frame.function
    if before is None:
        _claim_earlier_uses(walk, name, target)
    elif before.target is not None and before.function is function:
        target = walk.flow.either((before.target, target)) or target
    walk.introduce(name, Variable(target, function=function, target=target), lasting=True)


def defining(definition: Construct) -> Construct:
    """`def` and `class`, which bind their name as an assignment does."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        name_node = None if walk.frame.in_type else node.child_by_field_name("name")
        if name_node is None:
            return definition(walk, node, context, kind)
        name = walk.text_of(name_node)
        before = walk.frame.names.pop(name, None)
        defined = definition(walk, node, context, kind)
        if walk.frame.in_body and defined is not None:
            bind_target(walk, name, defined, before)
        return defined

    return lower


def _claim_earlier_uses(walk: Walk, name: str, target: Value) -> None:
    """Those in the function that were taken for a global's, as in a loop or a closure above the assignment."""
    mentions, first = walk.mentions.get(name), walk.state.first_lines.get(walk.frame.parent)
    if mentions is None or first is None:
        return
    free, others = mentions.free, mentions.others
    earlier: list[Use] = []
    while others and others[-1].line >= first:
        earlier.append(others.pop())
    while free and free[-1] >> KIND_BITS >= first:
        earlier.append(Use(free[-1] >> KIND_BITS, free.pop() & KIND_MASK, Name(name)))
    for use in reversed(earlier):
        if type(use.target) is not Name:
            others.append(use)
        elif target is None:
            walk.note_local(name, use.line, use.kind)
        else:
            others.append(replace(use, target=target))


def declare_global(walk: Walk, node: Node, context: Value, kind: int) -> None:
    for child in children_of(node):
        if walk.frame is not walk.top:
            walk.state.globals.add((walk.frame.parent, walk.text_of(child)))
            walk.frame.names.pop(walk.text_of(child), None)
        walk.lower(child, None, WRITE)


def declare_nonlocal(walk: Walk, node: Node, context: Value, kind: int) -> None:
    for child in children_of(node):
        walk.state.nonlocals.add((walk.frame.parent, walk.text_of(child)))
        walk.lower(child)
