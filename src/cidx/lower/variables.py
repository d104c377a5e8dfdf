"""Constructs that declare variables and assign to them, and the fields that only assignments define."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Instance, Member, This
from cidx.facts.model import TYPE, WRITE, Definition, Flag, Shape
from cidx.lower import patterns
from cidx.lower.builder import one_line
from cidx.lower.definitions import Header, Revise, body_frame, define, draft_of, header_of
from cidx.lower.flow import MOST_OPTIONS
from cidx.lower.frames import FieldWrite, Frame
from cidx.lower.parts import Part, Parts, every, one
from cidx.lower.walk import Construct, Leaf, Value, Walk

_LONGEST_ASSIGNMENT = 100


def variable(
    pattern: Part,
    type: Part = None,
    value: Part = None,
    *,
    declarators: Parts = ".",
    shared_type: Part = None,
    shaped: Callable[[Walk, Node, Value], Value] | None = None,
    kind: str = "variable",
    flags: int = 0,
    local: bool | None = None,
    follows: bool | None = None,
    revise: Revise | None = None,
) -> Construct:
    """A declaration: of locals in a body, and elsewhere of definitions, unless `local` says otherwise.

    The first three parts are those of each declarator. `shaped` gives a declarator's type from the `shared_type` of the
    declaration, as for `int a[]`. `follows` is as in `Walk.declare`.
    """
    pick_declarators, pick_shared = every(declarators), one(shared_type)
    pick_pattern, pick_type, pick_value = one(pattern), one(type), one(value)

    def lower(walk: Walk, node: Node, context: Value, _: int) -> None:
        entries, written = pick_declarators(node), pick_shared(node)
        is_local = walk.frame.in_body if local is None else local
        header = None if is_local or not entries else header_of(walk, node, pick_pattern(entries[0]))
        seen: list[Node | None] = [written, *(header.seen if header else ())]
        shared = walk.lower(written, None, TYPE)
        for entry in entries:
            target, own, source = pick_pattern(entry), pick_type(entry), pick_value(entry)
            declared = walk.lower(own, None, TYPE) if own else shared
            declared = shaped(walk, entry, declared) if shaped else declared
            seen += target, own, source
            if target is None:
                walk.lower(source)
            elif header is None:
                declare_locals(walk, target, declared, source, follows)
            else:
                header.flags |= flags
                define_variables(walk, header, target, kind, declared, source, revise)
        if node not in seen:
            walk.rest(node, seen)

    return lower


def declare_locals(walk: Walk, target: Node, declared: Value, source: Node | None, follows: bool | None = None) -> None:
    """One with neither a type nor a value takes its type from assignments, in any language."""
    wanted = declared and Instance(walk.short(declared))
    value = walk.lower(source, wanted) if source else None if declared else walk.table.null
    if _is_name(walk, target):
        walk.declare(target, declared, value, follows=follows if source else True)
    else:
        walk.bind(target, wanted or walk.short(value), patterns.declare_local)


def define_variables(
    walk: Walk, header: Header, target: Node, kind: str, declared: Value, source: Node | None, revise: Revise | None
) -> None:
    decorators = tuple(header.decorators)
    if not _is_name(walk, target):

        def leaf(walk: Walk, node: Node, part: Value) -> None:
            index = define(walk, draft_of(walk, header, node, kind), revise)
            walk.facts.shapes[index] = Shape(None, (part,), decorators=decorators)

        value = walk.operand(source)
        walk.bind(target, Instance(walk.short(declared)) if declared else value, leaf)
        return
    index = define(walk, draft_of(walk, header, target, kind), revise)
    value = lower_value(walk, index, source, declared)
    values = (value,) if source and (declared is None or walk.table.flow_typed) else ()
    walk.facts.shapes[index] = Shape(declared, values, decorators=decorators)


def lower_value(walk: Walk, index: int, source: Node | None, declared: Value = None) -> Value:
    """The value of a definition. Whatever it defines is local to that definition."""
    outer, walk.frame = walk.frame, body_frame(walk, index)
    walk.frame.visible = outer.visible
    scope = walk.open_scope()
    value = walk.lower(source, declared and Instance(walk.short(declared)))
    walk.close_scope(scope)
    walk.frame = outer
    return value


def _is_name(walk: Walk, target: Node) -> bool:
    binder = walk.patterns.get(target.type)
    return binder is patterns.name or (binder is None and not target.named_child_count)


def assignment(target: Part = "left", value: Part = "right", *, leaf: Leaf = patterns.assign_name) -> Construct:
    """`target = value`. Where variables have fixed types, it is a `store` unless it binds a local."""
    pick_target, pick_value, stored = one(target), one(value), store(target, value)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        left, right = pick_target(node), pick_value(node)
        known = walk.frame.names.get(walk.name_of(left)) if left and not left.named_child_count else None
        binds = left is not None and left.type in walk.patterns and (known is not None or not _is_name(walk, left))
        if not (binds or walk.table.flow_typed):
            return stored(walk, node, context, kind)
        if node.named_child_count != 2:
            walk.rest(node, (left, right))
        assigned = walk.operand(right, known.declared if known else None)
        walk.bind(left, assigned, leaf)
        return assigned

    return lower


def store(target: Part = "left", value: Part = "right") -> Construct:
    """`target = value`, where no assignment changes a type: the whole has that of the target."""
    pick_target, pick_value = one(target), one(value)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        left, right = pick_target(node), pick_value(node)
        written = walk.lower(left, None, WRITE)
        walk.lower(right, written)
        if node.named_child_count != 2:
            walk.rest(node, (left, right))
        return written

    return lower


def update(target: Part) -> Construct:
    """`target += value` or `target++`, which leave its type as it is."""
    pick = one(target)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        written = pick(node)
        value = walk.lower(written, None, WRITE)
        walk.rest(node, (written,))
        return value

    return lower


def add_value(walk: Walk, index: int, value: Value, declared: Value = None) -> None:
    """One more thing that a variable or a field may hold."""
    if index < 0 or walk.facts.definitions[index].kind not in ("field", "variable", "constant"):
        return
    shape = walk.facts.shapes.get(index, Shape())
    value = value if len(shape.values) < MOST_OPTIONS else None
    values = shape.values if value in shape.values else (*shape.values, value)
    walk.facts.shapes[index] = replace(shape, type=shape.type or declared, values=values)


def opening_line(walk: Walk, statement: Node) -> str:
    """The signature of what an assignment defines."""
    start = statement.start_byte
    first, newline, _ = walk.source[start : min(statement.end_byte, start + 4 * _LONGEST_ASSIGNMENT)].partition(b"\n")
    return one_line(first, _LONGEST_ASSIGNMENT) + ("…" if newline else "")


def write_field(walk: Walk, name_node: Node, statement: Node, value: Value, declared: Value = None) -> bool:
    """Notes `self.name = value`, which defines the field if nothing else does. False if the type has no such fields."""
    frame = walk.frame
    if frame.field_writes is None:
        return False
    in_constructor = frame.parent >= 0 and bool(walk.facts.definitions[frame.parent].flags & Flag.CONSTRUCTOR)
    lines = name_node.start_point[0] + 1, statement.end_point[0] + 1
    write = FieldWrite(*lines, opening_line(walk, statement), declared, walk.short(value), in_constructor)
    frame.field_writes.setdefault(walk.name_of(name_node), []).append(write)
    return True


def define_fields(walk: Walk, frame: Frame, has_bases: bool) -> None:
    """At the end of a type: the constructor's first write, or else any first, defines a field not yet declared.

    That write is also a use, where a base may own the field.
    """
    flags = Flag.ASSIGNED | frame.placement & Flag.LOCAL
    for name, writes in (frame.field_writes or {}).items():
        index, first = frame.members.get(name, -1), None
        if index < 0:
            first = next((write for write in writes if write.in_constructor), writes[0])
            span = first.line, first.line, first.end_line
            index = walk.facts.define(Definition(name, "field", *span, first.signature, frame.holder, flags))
        for write in writes:
            add_value(walk, index, write.value, write.type)
            if write is not first or has_bases:
                walk.use(name, write.line, WRITE, Member(This(frame.holder), name))
