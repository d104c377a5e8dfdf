"""Qualified names. The grammar nests `a::b::c` to the right, and facts nest it to the left."""

from __future__ import annotations

from tree_sitter import Node

from cidx.facts.expressions import Applied, Name, Space, TypeVariable
from cidx.facts.model import KIND_MASK, READ, TYPE
from cidx.lower.parts import children_of, every, kinds, one
from cidx.lower.walk import Value, Walk

QUALIFIED = kinds("qualified_identifier", "nested_namespace_specifier")
_TEMPLATES = kinds("template_type", "template_function", "template_method")
_DEPENDENT = kinds("dependent_name")
_NAMES = kinds("identifier", "type_identifier", "namespace_identifier", "field_identifier", "operator_name")
_TYPE_NAMES = kinds("type_identifier")
_scope, _name, _arguments = one("scope"), one("name"), every("arguments/*")


def parts_of(node: Node) -> list[Node | None]:
    """The parts of a name, in order. A leading `::` gives None."""
    parts: list[Node | None] = []
    while node.type in QUALIFIED and (children := children_of(node)):
        if node.type == "qualified_identifier":
            parts.append(_scope(node))
        else:
            parts += children[:-1]
        node = children[-1]
    return [*parts, node]


def bare_name(part: Node) -> Node:
    """One part without its template arguments."""
    part = part.named_children[0] if part.type in _DEPENDENT and part.named_child_count else part
    return (_name(part) or part) if part.type in _TEMPLATES else part


def last_name(node: Node) -> Node:
    return bare_name(parts_of(node)[-1] or node)


def qualifier_of(walk: Walk, node: Node) -> list[str]:
    """The names before the last."""
    names = (walk.text_of(bare_name(part)) for part in parts_of(node)[:-1] if part)
    return [name for name in names if name.isidentifier()]


def qualified(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    parts = parts_of(node)
    if node.has_error:
        walk.rest(node, parts)
    *leading, last = parts
    if last is None or not leading:
        return None
    kind &= KIND_MASK
    holder = _holder(walk, leading)
    kind = TYPE if kind == READ and last.type in _TYPE_NAMES else kind
    return _part(walk, holder, last, context, kind, Space.ANY, is_global=leading == [None])


def lower_qualifier(walk: Walk, node: Node) -> list[Node]:
    """Records the names before the last, which is being defined, and returns their nodes."""
    leading = parts_of(node)[:-1]
    _holder(walk, leading)
    return [part for part in leading if part]


def member_of(walk: Walk, holder: Value, node: Node, context: Value, kind: int) -> Value:
    """What follows `.` or `->`. In `a.Base::f` the qualifier decides, and not the object."""
    if node.type in QUALIFIED:
        return qualified(walk, node, context, kind)
    return _part(walk, holder, node, context, kind, Space.ANY)


def past_locals(walk: Walk, node: Node, context: Value, kind: int, space: int = Space.ANY) -> Value:
    """A bare name that no local variable can hide: after `struct`, before `::`, or among member initialisers."""
    name, line = walk.text_of(node), node.start_point[0] + 1
    local = walk.variable(name)
    if local is None or local.target is not None or type(local.value) is TypeVariable:
        return walk.use_name(name, line, kind, context, space) if name else None
    target = Name(name, walk.frame.scope, space)
    walk.use(name, line, kind, target, context)
    return target


def _holder(walk: Walk, parts: list[Node | None]) -> Value:
    """A bare qualifier may be a namespace, so only one with template arguments counts as a type."""
    holder: Value = None
    for position, part in enumerate(parts):
        if part is None:
            continue
        kind = TYPE if part.type in _TEMPLATES else READ
        if position:
            holder = _part(walk, holder, part, None, kind, Space.TYPE, is_global=parts[position - 1] is None)
        elif (name := bare_name(part)).type in _NAMES:
            holder = _applied(walk, past_locals(walk, name, None, kind, Space.TYPE), part, name)
        else:
            holder = walk.lower(part, None, TYPE)
    return holder


def _part(
    walk: Walk, holder: Value, part: Node, context: Value, kind: int, space: int, *, is_global: bool = False
) -> Value:
    name = bare_name(part)
    if name.type not in _NAMES:
        walk.lower(part, None, TYPE)
        return None
    if not is_global:
        return _applied(walk, walk.use_member(holder, name, kind, context, space), part, name)
    target = Name(walk.text_of(name), -1, space)
    walk.use(target.name, name.start_point[0] + 1, kind, target, context)
    return _applied(walk, target, part, name)


def _applied(walk: Walk, generic: Value, part: Node, name: Node) -> Value:
    if part == name:
        return generic
    written = _arguments(part.named_children[0] if part.type in _DEPENDENT else part)
    arguments = tuple([walk.operand(each, None, TYPE) for each in written])
    if part.has_error:
        walk.rest(part, (name, *written))
    return Applied(walk.short(generic), arguments) if arguments else generic
