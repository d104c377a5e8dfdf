"""Constructs for names: bare ones, members, `this` and its kin, labels and imported names."""

from __future__ import annotations

from tree_sitter import Node

from cidx.facts.expressions import Applied, Imported, Space, Super, This
from cidx.facts.model import IMPORT, KIND_MASK, READ, TYPE, Import
from cidx.lower.flow import Variable
from cidx.lower.parts import Part, Parts, children_of, every, kinds, one
from cidx.lower.walk import TYPE_USES, Construct, Value, Walk


def name(space: int = Space.ANY) -> Construct:
    """A bare name. One in the space of types is a use as a type, unless it is called or inherited from."""
    usual = TYPE if space == Space.TYPE else READ

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        text = walk.name_of(node)
        return walk.use_name(text, node.start_point[0] + 1, kind & KIND_MASK or usual, context, space) if text else None

    return lower


def member(of: Part, name: Part, *, space: int = Space.ANY, type_arguments: Parts = None) -> Construct:
    """`of.name`. With no `of`, the receiver is unknown."""
    pick_of, pick_name, pick_arguments = one(of), one(name), every(type_arguments)
    usual = TYPE if space == Space.TYPE else READ
    is_plain = type_arguments is None and all(isinstance(part, str) and "/" not in part for part in (of, name))

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        holder, last = pick_of(node), pick_name(node)
        kind = kind & KIND_MASK or usual
        inner = TYPE if usual or kind in TYPE_USES else READ
        receiver = holder and walk.constructs[holder.kind_id](walk, holder, None, inner)
        value = last and walk.use_member(receiver, last, kind, context, space)
        if is_plain and holder and last and node.named_child_count <= 2:
            return value
        written = pick_arguments(node)
        arguments = tuple([walk.operand(each, None, TYPE) for each in written])
        if last != node:
            walk.rest(node, (holder, last, *written))
        return Applied(value, arguments) if arguments else value

    return lower


def type_path(segment: str, arguments: Parts = "*") -> Construct:
    """`a.B<T>.C` as one flat node. Its children are names of the kind `segment`, and lists that hold `arguments`."""
    segments, pick_arguments = kinds(segment), every(arguments)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        children = children_of(node)
        value: Value = None
        last = next((each for each in reversed(children) if each.type in segments), None)
        for child in children:
            use = kind & KIND_MASK or TYPE if child is last else TYPE
            if child.type not in segments:
                written = tuple([walk.operand(each, None, TYPE) for each in pick_arguments(child)])
                value = Applied(walk.short(value), written)
            elif child is children[0]:
                value = walk.use_name(walk.name_of(child), child.start_point[0] + 1, use, context, Space.TYPE)
            else:
                value = walk.use_member(value, child, use, context, Space.TYPE)
        return value

    return lower


def this(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    value = walk.frame.this
    return walk.narrowed[value].value if walk.narrowed and value is not None and value in walk.narrowed else value


def own_type(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`Self`."""
    return walk.frame.own_type


def parent(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`super`."""
    value = walk.frame.this
    return Super(value.owner) if type(value) is This else None


def label(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """A name that can mean no definition: a label, a lifetime."""
    walk.note_local(walk.name_of(node), node.start_point[0] + 1, READ)


def labelled(labels: Parts) -> Construct:
    """A node with parts that are written as plain names, but are labels."""
    pick = every(labels)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> None:
        found = pick(node)
        for each in found:
            label(walk, each, None, READ)
        walk.rest(node, found)

    return lower


def add_import(walk: Walk, entry: Import, *names: Node | None, binds: bool = False) -> Imported:
    """Records an import, and the names that stand for it there. If it `binds`, its alias means it in this scope."""
    imported = Imported(walk.facts.add_import(entry))
    for node in filter(None, names):
        walk.use(walk.name_of(node), node.start_point[0] + 1, IMPORT, imported)
    if binds:
        variable = Variable(imported, target=imported)
        walk.introduce(entry.alias, variable)
        if walk.table.separates_types:
            walk.introduce(entry.alias, variable, is_type=True)
    return imported
