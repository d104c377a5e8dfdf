"""What the table cannot say of Go's declarations: receivers, embedding, lists of names and repeated constants."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Applied, Instance, Literal, Name, Special
from cidx.facts.model import INHERIT, READ, TYPE, Flag, Import, Shape
from cidx.languages.go.statements import assigned
from cidx.languages.go.vocabulary import NAMED_IMPORT, NEW_TYPE, RECEIVER_ARGUMENT, SLICE, TUPLE
from cidx.lower import holders, values
from cidx.lower.builder import LONGEST_DOC, one_line
from cidx.lower.definitions import body_frame, define, draft_of, header_of
from cidx.lower.flow import Variable
from cidx.lower.frames import Draft
from cidx.lower.parts import children_of, every, kinds, one
from cidx.lower.walk import Construct, Value, Walk

_PACKAGE_IN_PATH = re.compile(r"(?:go-)?([^/]+?)(?:[-.]go)?(?:[./]v\d+)?$")
_NOT_PROSE = re.compile(rb"(?m)^\s*(?://(?:go:|nolint|export |line | \+build).*|//|/\*)|\*/$")
_WRAPPERS = kinds("pointer_type", "parenthesized_type")
_NAMED_TYPES = kinds("type_identifier", "qualified_type", "generic_type")
_name, _type, _path, _receiver, _first = one("name"), one("type"), one("path"), one("receiver/#0"), one("#0")
_names, _values, _type_arguments = every("name"), every("value/*"), every("type_arguments/*")
_union = values.gathered(lambda options: None)


def doc(comment: bytes) -> str:
    return one_line(_NOT_PROSE.sub(b"", comment[: LONGEST_DOC * 4]), LONGEST_DOC)


def hide_unexported(walk: Walk, draft: Draft) -> None:
    if draft.name and not draft.name[0].isupper():
        draft.flags |= Flag.PRIVATE


def package(walk: Walk, node: Node, context: Value, kind: int) -> None:
    if name := _first(node):
        walk.facts.package = walk.text_of(name)
        walk.note_local(walk.facts.package, name.start_point[0] + 1, READ)


def import_spec(walk: Walk, node: Node, context: Value, kind: int) -> None:
    written, name = _path(node), _name(node)
    path, line = walk.text_of(written)[1:-1] if written else "", node.start_point[0] + 1
    if name is None:
        guess = _PACKAGE_IN_PATH.search(path)
        walk.facts.add_import(Import(path, "", guess[1] if guess else path, line))
    elif name.type == "dot":
        walk.facts.add_import(Import(path, "*", "", line))
    else:
        walk.facts.add_import(Import(path, "", walk.text_of(name), line, NAMED_IMPORT))
        walk.note_local(walk.text_of(name), line)


def keyworded(inner: Construct) -> Construct:
    """`type`, `var` or `const`. Unless it opens a group, the comment above it is that of its one entry."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        if (entry := _first(node)) and entry.start_point[0] == node.start_point[0]:
            walk.preambles.note_keyword(node.start_byte, entry.start_byte)
        return inner(walk, node, context, kind)

    return lower


# Functions


def _receiver_type(function: Node) -> Node | None:
    written = (entry := _receiver(function)) and _type(entry)
    while written is not None and written.type in _WRAPPERS:
        written = _first(written)
    return written


def name_the_owner(walk: Walk, draft: Draft) -> None:
    if written := _receiver_type(draft.node):
        draft.owner = walk.text_of(_type(written) or written)


def declare_receiver(walk: Walk, node: Node) -> list[Node]:
    """Declares a method's receiver, and the names that it gives to its type's parameters."""
    entry, written = _receiver(node), _receiver_type(node)
    if entry is None or written is None:
        return []
    owner = Name(walk.text_of(_type(written) or written))
    for position, argument in enumerate(_type_arguments(written)):
        variable = Special(RECEIVER_ARGUMENT, (owner, Literal(str(position))))
        walk.introduce(walk.text_of(argument), Variable(variable), is_type=True)
    declared = walk.lower(written, None, TYPE)
    if name := _name(entry):
        walk.declare(name, declared.generic if type(declared) is Applied else declared, None)
    return [entry]


def slice_of(item: Value) -> Value:
    return Instance(Applied(SLICE, (item.type if type(item) is Instance else None,)))


def results(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """The type of several results. Those with names are also variables."""
    types: list[Value] = []
    for entry in children_of(node):
        declared, named = walk.operand(_type(entry) or entry, None, TYPE), _names(entry)
        types += [declared] * (len(named) or 1)
        for name in named:
            walk.declare(name, declared, None)
    return types[0] if len(types) == 1 else Applied(TUPLE, tuple(types))


# Types


def named_type(kind: str, body: str) -> Construct:
    def revise(walk: Walk, draft: Draft) -> None:
        head = walk.source[draft.node.start_byte : (_type(draft.node) or draft.node).start_byte]
        draft.signature = f"type {one_line(head)} {kind}"

    return holders.type_definition(kind, "name", body, revise=revise)


def unnamed_type(kind: str, body: str) -> Construct:
    """An empty one says nothing of a value."""
    with_members = holders.type_definition(kind, None, body)
    return values.choose(
        lambda walk, node: walk.text_of(node) == kind + "{}", {True: values.constant(Name("any"))}, with_members
    )


def describe_type(walk: Walk, draft: Draft) -> None:
    draft.signature = f"type {draft.signature}"
    draft.flags |= NEW_TYPE if draft.node.type == "type_spec" else 0


def type_element(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """Among the members of an interface, a lone type is embedded."""
    only = _first(node) if kind == READ and node.named_child_count == 1 else None
    if only is None or only.type not in _NAMED_TYPES or not walk.frame.in_type:
        return _union(walk, node, context, TYPE)
    holders.add_bases(walk, walk.lower(only, None, INHERIT))
    return None


def field(walk: Walk, node: Node, context: Value, kind: int) -> None:
    if named := _names(node):
        _typed(walk, _define_each(walk, node, named, "field", ""), _type(node))
    else:
        holders.add_bases(walk, walk.lower(_type(node), None, INHERIT))


# Variables


def constants(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """A constant with no value repeats the type and the value of the one before it."""
    repeated: list[Shape] = []
    for spec in node.named_children:
        if spec.type == "const_spec":
            repeated = _declare_values(walk, spec, "constant", repeated)
        else:
            walk.lower(spec)


def variables(walk: Walk, node: Node, context: Value, kind: int) -> None:
    _declare_values(walk, node, "variable", [])


def _declare_values(walk: Walk, spec: Node, kind: str, repeated: list[Shape]) -> list[Shape]:
    named, sources, outer = _names(spec), _values(spec), walk.frame
    defined = {} if outer.in_body else _define_each(walk, spec, named, kind, "const " if kind == "constant" else "var ")
    declared = _typed(walk, defined, _type(spec))
    walk.frame = body_frame(walk, next(iter(defined.values()), -1))
    held = assigned(walk, sources, len(named))
    walk.frame = outer
    shapes = [Shape(declared, () if declared or value is None else (value,)) for value in held]
    if not sources and len(repeated) == len(named):
        shapes = repeated
    for name, shape in zip(named, shapes, strict=True):
        if name in defined:
            walk.facts.shapes[defined[name]] = shape
        else:
            walk.declare(name, shape.type, next(iter(shape.values), None))
    return shapes


def _define_each(walk: Walk, spec: Node, named: Sequence[Node], kind: str, keyword: str) -> dict[Node, int]:
    """The definition of each name. The blank name defines nothing."""
    header = header_of(walk, spec, None)
    drafts = {name: draft_of(walk, header, name, kind) for name in named if walk.text_of(name) != "_"}
    return {name: define(walk, replace(draft, signature=keyword + draft.signature)) for name, draft in drafts.items()}


def _typed(walk: Walk, defined: dict[Node, int], written: Node | None) -> Value:
    """Gives definitions their declared type. The members of an anonymous one lie inside the first of them."""
    outer = walk.frame
    walk.frame = replace(outer, parent=next(iter(defined.values()), outer.parent), in_type=False)
    declared = walk.lower(written, None, TYPE)
    walk.frame = outer
    walk.facts.shapes.update(dict.fromkeys(defined.values(), Shape(declared)))
    return declared
