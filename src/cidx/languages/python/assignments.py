"""All that binds names to values: assignments, `as` clauses, comprehensions and the patterns of `match`."""

from __future__ import annotations

from collections.abc import Callable

from tree_sitter import Node

from cidx.facts.expressions import (
    Collection,
    Defined,
    Element,
    Instance,
    Member,
    Name,
    Narrowed,
    Special,
    Test,
    This,
    TypeVariable,
)
from cidx.facts.model import READ, TYPE, WRITE, Shape
from cidx.languages.python import scopes
from cidx.languages.python.definitions import variable_draft
from cidx.languages.python.imports import note_exports
from cidx.languages.python.vocabulary import ASYNC_ENTERED, ENTERED, TEXT, last_name
from cidx.lower import patterns, variables
from cidx.lower.conditions import condition
from cidx.lower.definitions import define
from cidx.lower.parts import children_of, every, kinds, one
from cidx.lower.walk import Construct, Leaf, Value, Walk

_GROUPS = kinds("with_clause", "with_item", "parenthesized_expression", "tuple")
_SUBJECTS, _ITERABLES, _KEYWORD = every("subject"), every("right"), one(":keyword_pattern")


def assignment(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    target, source = node.child_by_field_name("left"), node.child_by_field_name("right")
    written, frame, state = node.child_by_field_name("type"), walk.frame, walk.state
    if target is None or node.has_error:
        walk.rest(node, (target, source, written))
    declared = written and walk.operand(written)
    if declared is not None and last_name(declared) == "TypeAlias":
        declared, value = None, walk.lower(source, None, TYPE)
    elif frame.in_body or target is None or target.named_child_count:
        value = walk.operand(source, declared and Instance(declared))
    elif (name := walk.text_of(target)) == "__all__" and source is not None:
        note_exports(walk, source)
        value = Collection("list", (TEXT,))
    else:
        place = Member(frame.this, name) if frame.in_type else Name(name)
        value = walk.lower(source, Instance(declared) if declared else place)
    state.statement, state.declared = node, declared
    walk.bind(target, value, scopes.assign if frame.in_body else _define)
    state.statement = state.declared = None
    return value


def _define(walk: Walk, node: Node, value: Value) -> None:
    """The first assignment in a module or a class defines the name, and later ones write to it."""
    frame, name, statement, declared = walk.frame, walk.text_of(node), walk.state.statement, walk.state.declared
    if frame is walk.top:
        frame.names.pop(name, None)
    if (index := frame.members.get(name, -1)) >= 0:
        walk.use(name, node.start_point[0] + 1, WRITE, Defined(index) if frame.in_type else Name(name))
        variables.add_value(walk, index, value, declared)
    elif type(value) is TypeVariable:
        walk.facts.shapes[define(walk, variable_draft(walk, statement or node, node, "type"))] = Shape(value)
    else:
        kind = "field" if frame.in_type else "constant" if name.isupper() else "variable"
        index = define(walk, variable_draft(walk, statement or node, node, kind))
        walk.facts.shapes[index] = Shape(declared, () if declared and value is None else (value,))


def member(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
    """A target with a dot. `self.name` may define a field."""
    children, frame = node.children, walk.frame
    holder = frame.names.get(walk.text_of(children[0])) if not children[0].named_child_count else None
    this = holder and holder.declared
    if type(this) is not This or this.owner != frame.holder or frame.field_writes is None:
        walk.lower(node, value, WRITE)
        return value
    written = Member(walk.lower(children[0]), walk.text_of(children[-1]))
    if walk.narrowed and written in walk.narrowed:
        walk.flow.set(walk.narrowed[written], written)
    variables.write_field(walk, children[-1], walk.state.statement or node, value, walk.state.declared)
    return value


def augmented(walk: Walk, node: Node, context: Value, kind: int) -> None:
    target, *rest = node.named_children
    walk.lower(target, None, WRITE)
    for each in rest:
        (note_exports if walk.text_of(target) == "__all__" else Walk.lower)(walk, each)


def named_expression(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    children = node.named_children
    return walk.bind(children[0], walk.operand(children[-1]), scopes.assign)


def delete(walk: Walk, node: Node, context: Value, kind: int) -> None:
    for child in children_of(node):
        if child.type == "expression_list":
            delete(walk, child, None, kind)
        else:
            walk.lower(child, None, WRITE if child.type == "attribute" else READ)


def entering(walk: Walk, node: Node, context: Value, kind: int) -> None:
    method = ASYNC_ENTERED if walk.source.startswith(b"async", node.start_byte) else ENTERED
    _bind_aliases(walk, node, lambda manager: Special(method, (manager,)))


def handler(walk: Walk, node: Node, context: Value, kind: int) -> None:
    _bind_aliases(walk, node, lambda classes: Narrowed(None, Test.CLASSES, (classes,)))


def _bind_aliases(walk: Walk, node: Node, given: Callable[[Value], Value]) -> None:
    """Walks a clause in which `value as name` binds the name to what is given for the value."""
    for child in node.named_children:
        if child.type == "as_pattern":
            value = walk.operand(child.named_children[0])
            walk.bind(child.named_children[-1], value and given(value), scopes.assign)
        elif child.type in _GROUPS:
            _bind_aliases(walk, child, given)
        else:
            walk.lower(child)


def comprehension(container: str) -> Construct:
    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        scope, mark = walk.open_scope(), walk.flow.open_branch()
        body, *clauses = children_of(node)
        for clause in clauses:
            if target := clause.child_by_field_name("left"):
                iterables = [walk.operand(each) for each in _ITERABLES(clause)]
                element = Element(iterables[0]) if len(iterables) == 1 and iterables[0] else None
                walk.bind(target, element, patterns.declare_local)
            else:
                walk.flow.assume(condition(walk, clause)[1][0])
        items = tuple([walk.operand(each) for each in (children_of(body) if container == "dict" else (body,))])
        walk.flow.join(({}, walk.flow.undo(mark)))
        walk.close_scope(scope)
        return Collection(container, items)

    return lower


# Patterns. What they capture outlives its case.


def subject(node: Node) -> Node | None:
    """Several make a tuple, of which nothing is followed."""
    found = _SUBJECTS(node)
    return found[0] if len(found) == 1 else None


def capture_or_constant(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
    if node.named_child_count == 1:
        scopes.assign(walk, node, value)
    else:
        walk.lower(node)
    return value


def as_pattern(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
    children = children_of(node)
    return walk.bind(children[-1], walk.bind(children[0], value, leaf), scopes.assign)


def class_pattern(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
    """Which member a positional argument matches is up to the class."""
    written, *arguments = children_of(node)
    matched = Narrowed(walk.short(value), Test.CLASSES, (walk.operand(written, None, TYPE),))
    for argument in arguments:
        walk.bind(argument, walk.short(matched) if _KEYWORD(argument) else None, leaf)
    return matched
