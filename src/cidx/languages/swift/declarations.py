"""What the table cannot say of Swift's declarations: labels, lists of properties and of cases."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Applied, Builtin, Instance
from cidx.facts.model import READ, TYPE, Flag, Import, Shape
from cidx.lower import names, variables
from cidx.lower.definitions import define, draft_of, header_of
from cidx.lower.frames import Draft
from cidx.lower.functions import add_parameter
from cidx.lower.parts import children_of, every, has_token, kinds, one
from cidx.lower.walk import Value, Walk

_name, _label, _last, _identifier = one("name"), one("external_name"), one("#-1"), one(":simple_identifier")
_path, _case_names, _modifiers = every(":identifier/*"), every("name"), every(":modifiers/*")
_items, _tuple = every(":tuple_type_item"), one("params")
_PATTERN, _ANNOTATION = kinds("pattern"), kinds("type_annotation")
_CODE = kinds("computed_property", "willset_didset_block")


def import_declaration(walk: Walk, node: Node, context: Value, kind: int) -> None:
    path = _path(node)
    if path:
        module = ".".join(map(walk.name_of, path))
        names.add_import(walk, Import(module, "", walk.name_of(path[-1]), node.start_point[0] + 1), path[-1])
    walk.rest(node, path[-1:])


def keyword(node: Node) -> Node | None:
    return next((child for child in node.children if child.type in ("deinit", "subscript")), None)


def mark_class_members(walk: Walk, draft: Draft) -> None:
    if draft.kind in ("method", "field"):
        node = draft.node
        if has_token(node, "class") or any(walk.text_of(each) == "class" for each in _modifiers(node)):
            draft.flags |= Flag.STATIC


def parameter(walk: Walk, node: Node) -> None:
    """A call names it by its label. Its default is its neighbour in the list."""
    name, label, written, following = _name(node), _label(node), _last(node), node.next_sibling
    declared = walk.lower(written, None, TYPE) if written != name else None
    is_optional = following is not None and following.type == "="
    add_parameter(walk, name, declared, is_optional, _array_of if has_token(node, "...") else None)
    if label is not None:
        names.label(walk, label, None, READ)
        parameters = walk.frame.function.parameters
        parameters[-1] = replace(parameters[-1], name=walk.name_of(label))
    walk.rest(node, (name, label, written))


def _array_of(item: Value) -> Value:
    return Instance(Applied(Builtin("Array"), (item.type if type(item) is Instance else None,)))


def parameter_types(walk: Walk, node: Node) -> Sequence[Node]:
    """Those of a function type."""
    listed = _tuple(node)
    if listed is None:
        return ()
    for item in _items(listed) if listed.type == "tuple_type" else (listed,):
        add_parameter(walk, None, walk.lower(item, None, TYPE))
    return (listed,)


def cases(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """A case with associated values is called to make a value, so only a plain one has the enum's type."""
    named = _case_names(node)
    header = header_of(walk, node, named[0] if named else None)
    header.flags |= Flag.STATIC
    for name in named:
        following = name.next_named_sibling
        is_plain = following is None or following.type != "enum_type_parameters"
        index = define(walk, draft_of(walk, header, name, "constant"))
        walk.facts.shapes[index] = Shape(walk.frame.own_type if is_plain else None)
    walk.rest(node, (*named, *header.seen))


def properties(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """Each pattern is followed by its own type, value and accessors, all in one flat list."""
    children, sources = children_of(node), every("value")(node)
    starts = [position for position, child in enumerate(children) if child.type in _PATTERN]
    header = None if walk.frame.in_body or not starts else header_of(walk, node, children[starts[0]])
    if header is not None and node.type == "protocol_property_declaration":
        header.flags |= Flag.ABSTRACT
    seen: list[Node | None] = [*header.seen] if header else []
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        pattern, *parts = children[start:end]
        written = next((each for each in parts if each.type in _ANNOTATION), None)
        source = next((each for each in parts if each in sources), None)
        code = [each for each in parts if each.type in _CODE]
        declared, target = walk.lower(written, None, TYPE), _identifier(pattern) or pattern
        index = len(walk.facts.definitions)
        if header is None:
            variables.declare_locals(walk, target, declared, source, False)
        else:
            variables.define_variables(walk, header, target, "variable", declared, source, None)
        for each in code:
            variables.lower_value(walk, index if header and target != pattern else -1, each)
        seen += pattern, written, source, *code
    walk.rest(node, seen)
