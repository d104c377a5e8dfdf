"""Constructs for what holds definitions: types, extensions and namespaces; and for aliases."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Applied, Call, Defined, Instance, Member, Name, This
from cidx.facts.model import EXTENSION, INHERIT, TYPE, Flag, Shape
from cidx.lower.definitions import Revise, define, draft_of, header_of
from cidx.lower.frames import Frame
from cidx.lower.generics import type_parameters
from cidx.lower.parts import Part, Parts, every, one
from cidx.lower.variables import define_fields
from cidx.lower.walk import Construct, Value, Walk, search


def type_definition(
    kind: str,
    name: Part = "name",
    body: Part = "body",
    *,
    bases: Parts = None,
    flags: int = 0,
    binds_members: bool = False,
    assigned_fields: bool = False,
    enter: Callable[[Walk, Node], Sequence[Node]] | None = None,
    revise: Revise | None = None,
) -> Construct:
    """A type; anonymous, where the node has no name. All in the node but its bases is lowered inside the type.

    If it `binds_members`, its body sees them by name, and its methods do not. With `assigned_fields`, the writes given
    to `write_field` define fields. `enter` runs inside it first, and returns the nodes that it has lowered.
    """
    pick_name, pick_body, pick_bases = one(name), one(body), every(bases)

    def lower(walk: Walk, node: Node, context: Value, _: int) -> Value:
        name_node, inner, written = pick_name(node), pick_body(node), pick_bases(node)
        header = header_of(walk, node, name_node)
        header.flags |= flags
        draft = draft_of(walk, header, name_node, kind, inner)
        seen: list[Node | None] = [name_node, *header.seen, *written]
        # In `class A(A)` the base is the earlier `A`, so it is lowered before the name is bound.
        early = lower_bases(walk, written) if binds_members and not _is_generic(walk, node) else None
        index = define(walk, draft, revise)
        outer, scope = walk.frame, walk.open_scope()
        variables = type_parameters(walk, node, seen)
        inherited = lower_bases(walk, written) if early is None else early
        known = walk.facts.shapes.get(index, Shape())
        walk.facts.shapes[index] = replace(
            known, bases=inherited, type_variables=variables, decorators=draft.decorators
        )
        frame = walk.frame = type_frame(walk, index, binds_members=binds_members)
        frame.field_writes = {} if assigned_fields else None
        seen += enter(walk, node) if enter else ()
        walk.rest(node, seen if inner == node else (*seen, inner))
        if inner is not None and inner != node:
            search(walk, inner)
        define_fields(walk, frame, bool(walk.facts.shapes[index].bases))
        walk.frame = outer
        walk.close_scope(scope)
        return Defined(index)

    return lower


def _is_generic(walk: Walk, node: Node) -> bool:
    return bool(walk.table.generics and every(walk.table.generics.entries)(node))


def type_frame(walk: Walk, index: int, *, binds_members: bool = False) -> Frame:
    """The frame inside a type."""
    outer = walk.frame
    frame = replace(outer, parent=index, holder=index, owner="", in_body=False, in_type=True, members={}, visible=None)
    frame.this, frame.own_type, frame.receivers, frame.field_writes = This(index), Defined(index), (), None
    if walk.facts.definitions[index].kind in walk.table.scopes:
        frame.scope = index
    if binds_members:
        frame.visible = outer.names if outer.visible is None else outer.visible
        frame.names = dict(frame.visible)
    return frame


def lower_bases(walk: Walk, written: Sequence[Node]) -> tuple[Value, ...]:
    return tuple([walk.lower(each, None, INHERIT) for each in written])


def add_bases(walk: Walk, *bases: Value) -> None:
    """Gives the innermost type more bases, from inside its body: a mixin, a trait, an embedded type."""
    if (index := walk.frame.holder) >= 0:
        shape = walk.facts.shapes.get(index, Shape())
        walk.facts.shapes[index] = replace(shape, bases=(*shape.bases, *bases))


def mixin(bases: Parts = "*") -> Construct:
    """A statement in a type's body that names more bases."""
    pick = every(bases)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> None:
        written = pick(node)
        add_bases(walk, *lower_bases(walk, written))
        walk.rest(node, written)

    return lower


def extension(
    type: Part,
    body: Part = "body",
    *,
    bases: Parts = None,
    owner: Callable[[Walk, Node], str] | None = None,
    revise: Revise | None = None,
) -> Construct:
    """`impl Type` or `extension Type`. Its definitions name the type as their owner, as if each stood alone.

    `owner` gives that name from the type's node, where it is not the one written.
    """
    pick_type, pick_body, pick_bases = one(type), one(body), every(bases)

    def lower(walk: Walk, node: Node, context: Value, _: int) -> None:
        written, inner, named_bases = pick_type(node), pick_body(node), pick_bases(node)
        header = header_of(walk, node, written)
        outer, scope = walk.frame, walk.open_scope()
        seen: list[Node | None] = [written, inner, *header.seen, *named_bases]
        variables = type_parameters(walk, node, seen)
        extended = walk.lower(written, None, TYPE)
        dotted = (owner(walk, written) if owner and written else dotted_name(walk, extended)) or "_"
        draft = draft_of(walk, header, written, EXTENSION, inner)
        draft.name, draft.owner, draft.flags = dotted.rpartition(".")[2], "", draft.flags | Flag.ANONYMOUS
        index = define(walk, draft, revise)
        own_type = walk.short(extended)
        walk.frame = replace(outer, holder=index, owner=dotted, in_body=False, in_type=True, members={})
        walk.frame.this, walk.frame.own_type = own_type and Instance(own_type), own_type
        inherited = lower_bases(walk, named_bases)
        walk.frame.scope = index
        walk.facts.shapes[index] = Shape(extended, (), None, inherited, variables, draft.decorators)
        walk.rest(node, seen)
        if inner is not None:
            search(walk, inner)
        walk.frame = outer
        walk.close_scope(scope)

    return lower


def dotted_name(walk: Walk, value: Value) -> str:
    """The name by which a type or a function is written, without its arguments; or ""."""
    match value := walk.facts.unshared(value):
        case Name():
            return value.name
        case Member():
            return ".".join(filter(None, (dotted_name(walk, value.of), value.name)))
        case Applied(generic=inner) | Call(callee=inner):
            return dotted_name(walk, inner)
        case Defined():
            return walk.facts.definitions[value.index].name
    return ""


def namespace(
    name: Part = "name", body: Part = "body", *, bodiless: int = 0, revise: Revise | None = None
) -> Construct:
    """A module or a namespace. Without a body it has the flags `bodiless`."""
    pick_name, pick_body = one(name), one(body)

    def lower(walk: Walk, node: Node, context: Value, _: int) -> Value:
        name_node, inner, outer = pick_name(node), pick_body(node), walk.frame
        if name_node is None:
            search(walk, inner or node)
            return None
        header = header_of(walk, node, name_node)
        header.flags |= 0 if inner else bodiless
        draft = draft_of(walk, header, name_node, "module", inner)
        index = define(walk, draft, revise)
        walk.facts.shapes[index] = Shape(decorators=draft.decorators)
        walk.frame = replace(outer, parent=index, scope=index, in_body=False, in_type=False, owner="", members={})
        walk.rest(node, (name_node, inner, *header.seen))
        if inner is not None:
            search(walk, inner)
        walk.frame = outer
        return Defined(index)

    return lower


def alias(name: Part = "name", value: Part = "type", *, flags: int = 0, revise: Revise | None = None) -> Construct:
    """Another name for a type."""
    pick_name, pick_value = one(name), one(value)

    def lower(walk: Walk, node: Node, context: Value, _: int) -> None:
        name_node, written = pick_name(node), pick_value(node)
        if name_node is None:
            search(walk, node)
            return
        header = header_of(walk, node, name_node)
        header.flags |= flags
        draft = draft_of(walk, header, name_node, "type")
        index = define(walk, draft, revise)
        outer, scope = walk.frame, walk.open_scope()
        walk.frame = replace(outer, parent=index, owner="", in_type=False)
        seen: list[Node | None] = [name_node, written, *header.seen]
        variables = type_parameters(walk, node, seen)
        aliased = walk.lower(written, None, TYPE)
        walk.facts.shapes[index] = Shape(aliased, type_variables=variables, decorators=draft.decorators)
        walk.rest(node, seen)
        walk.frame = outer
        walk.close_scope(scope)

    return lower
