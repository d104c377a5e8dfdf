"""Object literals. A key is a use of the member that the context expects, and may be a definition as well."""

from __future__ import annotations

from tree_sitter import Node

from cidx.facts.expressions import Defined, Expr, Literal, Local, Member, Special
from cidx.facts.model import READ, WRITE, Binding, Flag, Shape
from cidx.languages.typescript.vocabulary import UNBOUND, Form
from cidx.languages.typescript.walk import classes, functions
from cidx.languages.typescript.walk.state import IN_A_BODY, Handler, Walk, last_named

_MOST_ENTRIES = 200


def use_key(walk: Walk, name: str, node: Node, expected: Expr | None, literal: Expr | None = None) -> None:
    if expected is None:
        walk.mention_local(name, node)
    else:
        walk.use(name, node, WRITE, Special(Form.KEY, (expected, Literal(name), literal)))


def lower(
    walk: Walk, node: Node, expected: Expr | None, flags: int, defines_data: bool, this: Expr | None = None
) -> Expr:
    """Functions always become definitions, with these flags. Other keys do if asked, since most are only data."""
    expected = walk.atom(expected)
    slot = walk.facts.bind()
    this = this or (Special(Form.RECEIVER, (expected,)) if expected else slot)
    outer = walk.within(walk.parent, flags)
    entries: list[Expr | None] = []
    for part in node.named_children:
        if part.type == "spread_element":
            walk.placement = IN_A_BODY
            entries += (None, walk.atom(walk.value(last_named(part), expected)))
            walk.placement = flags
        elif part.type in ("pair", "method_definition", "shorthand_property_identifier"):
            entries += _entry(walk, part, expected, slot, this, defines_data)
        else:
            walk.value(part)
    walk.within(*outer)
    if len(entries) > 2 * _MOST_ENTRIES:
        entries[2 * _MOST_ENTRIES :] = (None, None)  # the rest reads as a spread of something unknown
    walk.facts.bindings[slot.index] = Binding(values=(Special(Form.OBJECT, tuple(entries)),))
    return slot


def _entry(
    walk: Walk, part: Node, expected: Expr | None, literal: Expr, this: Expr, defines_data: bool
) -> tuple[Expr | None, Expr | None]:
    key = part.child_by_field_name("key") or part.child_by_field_name("name") or part
    value = part.child_by_field_name("value") or part
    name = walk.key(key)
    if not name:
        if value.type == "method_definition":
            functions.lower(walk, value, this=this)
        else:
            _data(walk, value, None)
        return None, None
    context = expected and Member(expected, name)
    is_function = value.type == "method_definition" or value.type in functions.EXPRESSIONS
    if expected is not None or not (is_function or defines_data):
        use_key(walk, name, key, expected, literal)
    if (
        (value is part or value.type == "identifier")
        and walk.text(value) == name
        and type(walk.named(name)) is not Local
    ):
        walk.use(name, value, READ, Special(Form.PASSED_ON, (walk.named(name),)))
    if is_function:
        return Literal(name), _method(walk, part, key, value, context, this)
    if not defines_data or value is part:
        return Literal(name), walk.atom(_data(walk, value, context))
    flags = walk.placement
    index = walk.define(name, "field", key, part, flags, value.start_byte + 1 if value.type == "object" else None)
    outer = walk.within(index, flags)
    nested = value.type == "object"
    lowered = lower(walk, value, context, flags & ~UNBOUND, True) if nested else _data(walk, value, context)
    walk.within(*outer)
    walk.facts.shapes[index] = Shape(values=(lowered,))
    return Literal(name), Defined(index)


def _data(walk: Walk, value: Node, context: Expr | None) -> Expr | None:
    if value.type == "object":
        return lower(walk, value, context, walk.placement, defines_data=False)
    outer = walk.within(walk.parent, IN_A_BODY)
    lowered = walk.value(value, context)
    walk.within(*outer)
    return lowered


def _method(walk: Walk, part: Node, key: Node, value: Node, context: Expr | None, this: Expr) -> Expr:
    flags = walk.placement | (classes.modifiers(walk, part) if value is part else 0)
    index = walk.define(walk.key(key), "method", key, part, flags, functions.signature_end(value))
    if value is part:
        function = functions.lower(walk, value, index, context, this)
    else:
        function = functions.lower_named(walk, value, index, context, this)
    walk.facts.shapes[index] = classes.accessor(function) if flags & Flag.PROPERTY else Shape(function=function)
    return Defined(index)


def _object(walk: Walk, node: Node, expected: Expr | None) -> Expr:
    returned = expected is None and node.start_byte - walk.frame.result_start in (0, 1)  # or in parentheses
    return lower(walk, node, expected, walk.placement | UNBOUND, defines_data=returned)


HANDLERS: dict[str, Handler] = {"object": _object}
