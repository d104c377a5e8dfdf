"""Handlers for assignments, which bind locals and define variables and fields."""

from __future__ import annotations

from typing import NamedTuple

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Defined, Expr, Instance, Member, Name, Special, This, TypeVariable, Unpacked
from cidx.facts.model import READ, WRITE, Definition, Flag, Shape
from cidx.languages.python import vocabulary
from cidx.languages.python.annotations import annotation, type_parameters
from cidx.languages.python.docs import variable_doc
from cidx.languages.python.expressions import attribute, collection
from cidx.languages.python.imports import note_exports
from cidx.languages.python.scope import CLASS_SCOPE, FUNCTION_SCOPE, MOST_OPTIONS, FieldWrite, Named, Scope
from cidx.languages.python.vocabulary import NONE, last_name
from cidx.languages.python.walker import ATTRIBUTE, FULL, IDENTIFIER, Handler, Walker, kind_id, parts
from cidx.lower.builder import one_line

_LONGEST_ASSIGNMENT = 100
_EQUALS = kind_id("=", is_named=False)
_SEQUENCES = ("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list")


class _Source(NamedTuple):
    """The statement that a value comes from, and the type that it declares."""

    statement: Node
    type: Expr | None = None
    has_value: bool = True


def _assignment(walker: Walker, node: Node, room: int) -> Expr | None:
    children = node.children
    target, right = children[0], children[-1]
    if walker.scope.kind == FUNCTION_SCOPE and len(children) == 3 and children[1].kind_id == _EQUALS:
        assigned = walker.handlers[right.kind_id](walker, right, FULL)
        assign(walker, target, assigned, _Source(node) if target.kind_id != IDENTIFIER else None)
        return assigned
    written_type = node.child_by_field_name("type")
    declared = annotation(walker, written_type)
    has_value = right != written_type
    value: Expr | None
    if not has_value:
        value = None
    elif walker.scope is walker.module and walker.text_of(target) == "__all__":
        note_exports(walker, right)
        value = collection("list", vocabulary.TEXT)
    elif last_name(declared) == "TypeAlias":
        value, declared = annotation(walker, right), None
    else:
        value = walker.lower(right, FULL)
    assign(walker, target, value, _Source(node, declared, has_value))
    return value


def _augmented(walker: Walker, node: Node, room: int) -> None:
    children = node.named_children
    target, right = children[0], children[-1]
    if target.kind_id == IDENTIFIER:
        name = walker.text_of(target)
        walker.use_name(name, target.start_point[0], WRITE, 0)
        if name == "__all__":
            note_exports(walker, right)
            return
    elif target.kind_id == ATTRIBUTE:
        attribute(walker, target, 0, WRITE)
    else:
        walker.lower(target)
    walker.lower(right)


def _named_expression(walker: Walker, node: Node, room: int) -> Expr | None:
    children = node.named_children
    value = walker.short(walker.lower(children[-1], FULL))
    assign(walker, children[0], value)
    return value


def assign(walker: Walker, target: Node, value: Expr | None, source: _Source | None = None) -> None:
    """Binds a target. With no source, as in `for` and `with`, its names are locals even at the top level."""
    kind = target.kind_id
    if kind == IDENTIFIER:
        _assign_name(walker, target, value, source)
    elif kind == ATTRIBUTE:
        _assign_member(walker, target, value, source or _Source(target))
    elif target.type in _SEQUENCES:
        _unpack(walker, target, walker.short(value), source)
    elif target.type in ("as_pattern_target", "parenthesized_expression"):
        for child in parts(target):
            assign(walker, child, value, source)
    elif target.type in ("list_splat_pattern", "list_splat"):
        for child in parts(target):
            assign(walker, child, collection("list", None), source)
    else:
        walker.lower(target)


def _unpack(walker: Walker, target: Node, value: Expr | None, source: _Source | None) -> None:
    for position, child in enumerate(parts(target)):
        if child.type in ("list_splat_pattern", "list_splat"):
            value = None  # the positions after it count from the end
        assign(walker, child, None if value is None else Unpacked(value, position), source)


def _assign_name(walker: Walker, target: Node, value: Expr | None, source: _Source | None) -> None:
    name, row = walker.text[target.start_byte : target.end_byte], target.start_point[0]
    scope = walker.scope
    if name in scope.globals:
        walker.facts.use(name, row + 1, WRITE, Name(name))
        _add_value(walker, walker.module.members.get(name, -1), value, None)
    elif scope.kind != FUNCTION_SCOPE and source is not None:
        _assign_variable(walker, name, row + 1, value, source)
    else:
        if source is not None and source.type is not None:
            scope.declared[name] = walker.short(Instance(source.type))
        if (declared := scope.declared.get(name)) is not None:
            is_telling = value is not None and value is not NONE
            value = Special(vocabulary.ASSIGNED, (declared, value)) if is_telling else declared
        walker.bind(name, value)
        walker.note_local(name, row)


def _assign_variable(walker: Walker, name: str, line: int, value: Expr | None, source: _Source) -> None:
    """The first assignment in a module or class defines the name, and later ones write to it."""
    scope, statement = walker.scope, source.statement
    index = scope.members.get(name, -1)
    if index >= 0:
        walker.facts.use(name, line, WRITE, Defined(index) if scope.kind == CLASS_SCOPE else Name(name))
        _add_value(walker, index, value, source.type)
        return
    kind = "field" if scope.kind == CLASS_SCOPE else "constant" if name.isupper() else "variable"
    first, last = statement.start_point[0] + 1, statement.end_point[0] + 1
    flags = Flag.LOCAL if scope.is_local else 0
    signature, doc = _signature(walker, statement), variable_doc(walker.source, statement)
    shape = Shape(source.type, (value,) if source.has_value else ())
    if isinstance(value, TypeVariable):
        kind, shape = "type", Shape(value)
    definition = Definition(name, kind, line, first, last, signature, scope.owner, flags, doc)
    declare(walker, name, walker.facts.define(definition, shape))


def declare(walker: Walker, name: str, index: int) -> None:
    """Makes a definition the meaning of its name in the current module or class body."""
    scope = walker.scope
    scope.members[name] = index
    if scope.kind == CLASS_SCOPE:
        scope.names[name] = Named(Defined(index))
    else:
        scope.names.pop(name, None)


def _signature(walker: Walker, statement: Node) -> str:
    start = statement.start_byte
    text = walker.source[start : min(statement.end_byte, start + 4 * _LONGEST_ASSIGNMENT)]
    first, newline, _ = text.partition(b"\n")
    return one_line(first, _LONGEST_ASSIGNMENT) + ("…" if newline else "")


def _add_value(walker: Walker, index: int, value: Expr | None, declared: Expr | None) -> None:
    if index < 0 or walker.facts.definitions[index].kind not in ("field", "variable", "constant"):
        return
    shape = walker.facts.shapes[index]
    if len(shape.values) >= MOST_OPTIONS:
        value = None
    values = shape.values if value in shape.values else (*shape.values, value)
    walker.facts.shapes[index] = replace(shape, type=shape.type or declared, values=values)


def _assign_member(walker: Walker, target: Node, value: Expr | None, source: _Source) -> None:
    children = target.named_children
    holder = children[0]
    this = walker.scope.names.get(walker.text_of(holder)) if holder.kind_id == IDENTIFIER else None
    if walker.narrows_members and (path := walker.text_of(target)) in walker.scope.names:
        walker.scope.set(path, NONE)
    if not isinstance(this, This) or this.owner not in walker.classes:
        attribute(walker, target, 0, WRITE)
        return
    walker.note_local(walker.text_of(holder), holder.start_point[0], READ)
    statement = source.statement
    in_constructor = bool(walker.facts.definitions[walker.scope.owner].flags & Flag.CONSTRUCTOR)
    line, signature = children[-1].start_point[0] + 1, _signature(walker, statement)
    write = FieldWrite(line, statement.end_point[0] + 1, signature, source.type, value, in_constructor)
    walker.classes[this.owner].field_writes.setdefault(walker.text_of(children[-1]), []).append(write)


def define_fields(walker: Walker, scope: Scope) -> None:
    """At the end of a class: the constructor's first write, or else any first, defines a field not yet declared."""
    flags = vocabulary.SET_IN_METHOD | (Flag.LOCAL if scope.is_local else 0)
    for name, writes in scope.field_writes.items():
        index, first = scope.members.get(name, -1), None
        if index < 0:
            first = next((write for write in writes if write.in_constructor), writes[0])
            field = Definition(
                name, "field", first.line, first.line, first.end_line, first.signature, scope.owner, flags
            )
            index = walker.facts.define(field, Shape())
        for write in writes:
            _add_value(walker, index, write.value, write.type)
            member = Member(This(scope.owner), name)
            if write is not first:
                walker.facts.use(name, write.line, WRITE, member)
            elif walker.facts.shapes[scope.owner].bases:
                walker.facts.use(name, write.line, WRITE, Special(vocabulary.FIRST_WRITE, (member,)))


def _type_alias(walker: Walker, node: Node, room: int) -> None:
    left, right = node.named_children[0], node.named_children[-1]
    while left.type == "type":
        left = left.named_children[0]
    name_node, parameters = (
        (left.named_children[0], left.named_children[-1]) if left.type == "generic_type" else (left, None)
    )
    if name_node.kind_id != IDENTIFIER:  # the grammar also reads `type(x).y = z` as an alias
        walker.lower(left)
        walker.lower(right.named_children[0] if right.named_children else None)
        return
    scope = walker.scope
    outer, scope.names = scope.names, dict(scope.names)
    variables = type_parameters(walker, parameters)
    aliased = annotation(walker, right)
    scope.names = outer
    name, line = walker.text_of(name_node), name_node.start_point[0] + 1
    if scope.kind == FUNCTION_SCOPE:
        assign(walker, name_node, aliased)
        return
    flags, doc = Flag.LOCAL if scope.is_local else 0, variable_doc(walker.source, node)
    alias = Definition(
        name, "type", line, line, node.end_point[0] + 1, _signature(walker, node), scope.owner, flags, doc
    )
    declare(walker, name, walker.facts.define(alias, Shape(aliased, type_variables=variables)))


def _global(walker: Walker, node: Node, room: int) -> None:
    for child in parts(node):
        name = walker.text_of(child)
        if walker.scope is not walker.module:
            walker.scope.globals.add(name)
            walker.scope.names.pop(name, None)
        walker.use_name(name, child.start_point[0], WRITE, 0)


def _delete(walker: Walker, node: Node, room: int) -> None:
    for child in parts(node):
        if child.kind_id == ATTRIBUTE:
            attribute(walker, child, 0, WRITE)
        elif child.type == "expression_list":
            _delete(walker, child, room)
        else:
            walker.lower(child)


HANDLERS: dict[str, Handler] = {
    "assignment": _assignment,
    "augmented_assignment": _augmented,
    "named_expression": _named_expression,
    "type_alias_statement": _type_alias,
    "global_statement": _global,
    "delete_statement": _delete,
}
