"""What the table cannot say of Rust's items and types: visibility, `self`, unnamed fields and futures."""

from __future__ import annotations

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Applied, Function, Instance, Parameter, Space, This
from cidx.facts.model import EXTENSION, TYPE, Flag
from cidx.languages.rust.paths import SOMETHING, visibility
from cidx.languages.rust.vocabulary import FUTURE, VARIANT
from cidx.lower import functions
from cidx.lower.frames import Draft
from cidx.lower.parts import children_of, every, has_token, kinds, one
from cidx.lower.walk import Value, Walk

_NO_TYPES = kinds("lifetime", "removed_trait_bound", "use_bounds")
_inner_type, _type, _name = one("type|trait|name"), one("type"), one("name")
_pattern, _bounds, _arguments, _returns = one("pattern"), one("bounds"), one("type_arguments"), one("return_type")
_modifiers, _unnamed = one(":function_modifiers"), one(":ordered_field_declaration_list")
_self = one("parameters/:self_parameter|parameters/:parameter/:self")
_types, _parameters = every("type"), every("parameters/*")
_plain_parameter = functions.parameter("pattern", "type")


def place(walk: Walk, draft: Draft) -> None:
    """The members of a trait, of its implementations and of an enum are as visible as those are."""
    frame = walk.frame
    is_open = draft.kind == "macro"
    if frame.in_type:
        holder = walk.facts.definitions[frame.holder]
        is_open = holder.kind in ("interface", "enum") or bool(holder.flags & VARIANT)
        if holder.kind == EXTENSION and draft.owner:
            draft.owner, is_open = holder.name, bool(walk.facts.shapes[frame.holder].bases)
    if not (is_open or visibility(draft.node) or draft.node == draft.name_node):
        draft.flags |= Flag.PRIVATE


def name_the_block(walk: Walk, draft: Draft) -> None:
    """By the bare name of its type, which may be behind a reference or a path."""
    node = draft.node
    while inner := _inner_type(node):
        node = inner
    text = walk.name_of(node)
    draft.name = text if text.isidentifier() else "_"


def mark_static(walk: Walk, draft: Draft) -> None:
    if walk.frame.in_type and not _self(draft.node):
        draft.flags |= Flag.STATIC


def parameter(walk: Walk, node: Node) -> None:
    if (pattern := _pattern(node)) and pattern.type == "self":
        declared = walk.operand(_type(node), None, TYPE)
        if type(walk.frame.this) is not This:  # in a trait, that also stands for `Self`
            walk.frame.this = Instance(declared)
    else:
        _plain_parameter(walk, node)


def return_a_future(walk: Walk, node: Node) -> None:
    if (modifiers := _modifiers(node)) and has_token(modifiers, "async"):
        own = walk.frame.function
        own.returns = Applied(FUTURE, (own.returns,))


def unnamed_fields(walk: Walk, node: Node) -> list[Node]:
    if (written := _unnamed(node)) is None:
        return []
    types = _types(written)
    held = tuple([Instance(walk.operand(each, None, TYPE)) for each in types])
    shapes, index = walk.facts.shapes, walk.frame.holder
    shapes[index] = replace(shapes[index], values=held)
    walk.rest(written, types)
    return [written]


def types_in(node: Node | None) -> list[Node]:
    return [each for each in children_of(node) if each.type not in _NO_TYPES]


def supertraits(node: Node) -> list[Node]:
    return types_in(_bounds(node))


def type_arguments(node: Node) -> list[Node]:
    return types_in(_arguments(node))


def generic_type(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    head, written = _type(node), type_arguments(node)
    generic = walk.operand(head, context, kind)
    arguments = tuple([walk.operand(each, generic if each.type == "type_binding" else None, TYPE) for each in written])
    walk.rest(node, (head, *written))
    return Applied(generic, arguments) if arguments else generic


def type_binding(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`Item = T` counts as one more type argument."""
    if named := _name(node):
        walk.use_member(context or SOMETHING, named, TYPE, None, Space.TYPE)
    walk.rest(node, (named, _type(node)), TYPE)
    return walk.lower(_type(node), None, TYPE)


def function_type(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`fn(A) -> B` or `Fn(A) -> B`."""
    written, result = _parameters(node), _returns(node)
    types = [(_type(each) or each) if each.type == "parameter" else each for each in written]
    parameters = tuple([Parameter("", walk.operand(each, None, TYPE)) for each in types])
    for each in written:
        if each.type == "parameter" and (label := _pattern(each)):
            walk.note_local(walk.name_of(label), label.start_point[0] + 1)
    walk.rest(node, (*written, result), TYPE)
    return Function(parameters, walk.operand(result, None, TYPE))
