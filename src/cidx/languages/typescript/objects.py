"""Object literals and JSX. A key is a use of the member that the context expects, and may be a definition as well."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Call, Defined, Expr, Literal, Member, Special, Spread
from cidx.facts.model import CALL, READ, WRITE, Binding, Flag, Shape
from cidx.languages.typescript import functions
from cidx.languages.typescript.markup import camel_case
from cidx.languages.typescript.state import define_member, key, line_of, move_into, sign_whole, target_of
from cidx.languages.typescript.vocabulary import UNBOUND, Form
from cidx.lower.definitions import draft_of, header_of
from cidx.lower.parts import kinds, one
from cidx.lower.walk import Value, Walk

_ENTRIES = kinds("pair", "method_definition", "shorthand_property_identifier")
_MOST_ENTRIES = 200
_SPREAD = one("#0")


class _Object(Struct):
    """The literal whose entries are being walked."""

    slot: Expr
    expected: Value
    this: Value
    flags: int  # of the definitions that it makes
    defines_data: bool
    owner: str


def lower(
    walk: Walk, node: Node, expected: Value, flags: int, defines_data: bool, this: Value = None, owner: str = ""
) -> Expr:
    """Functions always become definitions, with these flags. Other keys do if asked, since most are only data."""
    expected, slot = walk.short(expected), walk.facts.bind()
    this = this or (Special(Form.RECEIVER, (expected,)) if expected else slot)
    whole = _Object(slot, expected, this, flags, defines_data, owner)
    entries: list[Value] = []
    for part in node.named_children:
        if part.type in _ENTRIES:
            entries += _entry(walk, part, whole)
        elif part.type == "spread_element":
            entries += None, walk.short(_data(walk, _SPREAD(part), expected, UNBOUND))
        else:
            walk.lower(part)
    if len(entries) > 2 * _MOST_ENTRIES:
        entries[2 * _MOST_ENTRIES :] = None, None  # the rest reads as a spread of something unknown
    walk.facts.bindings[slot.index] = Binding(None, (Special(Form.OBJECT, tuple(entries)),))
    return slot


def literal(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    is_returned = node.start_byte - walk.state.returned in (0, 1)  # or in parentheses
    is_outermost = walk.state.in_hook and walk.state.depth == 1
    return lower(walk, node, context, UNBOUND, is_returned and (context is None or is_outermost))


def _entry(walk: Walk, part: Node, whole: _Object) -> tuple[Value, Value]:
    named = part.child_by_field_name("key") or part.child_by_field_name("name") or part
    value = part.child_by_field_name("value") or part
    name, line = key(walk, named), line_of(named)
    if not name:
        if value.type == "method_definition":
            functions.lower(walk, value, this=whole.this)
        else:
            _data(walk, value, None, whole.flags)
        return None, None
    context = whole.expected and Member(whole.expected, name)
    is_function = value.type == "method_definition" or value.type in functions.EXPRESSIONS
    if whole.expected is not None or not (is_function or whole.defines_data):
        _use_key(walk, name, line, whole.expected, whole.slot)
    is_namesake = named is part or (value.type == "identifier" and walk.text_of(value) == name)
    if passed := is_namesake and target_of(walk, name):
        walk.use(name, line_of(value), READ, Special(Form.PASSED_ON, (passed,)))
    if is_function or (whole.defines_data and not (value is part and passed)):
        return Literal(name), _define(walk, part, named, value, context, whole, is_function)
    held = _data(walk, value, context, whole.flags)
    return Literal(name), walk.facts.bind(Binding(None, (passed or held,), line))


def _define(
    walk: Walk, part: Node, named: Node, value: Node, context: Value, whole: _Object, is_function: bool
) -> Expr:
    header = header_of(walk, part, named)
    header.flags |= whole.flags
    body = value.child_by_field_name("body") if is_function else value if value.type == "object" else None
    draft = draft_of(walk, header, named, "method" if is_function else "field", body)
    draft.owner = whole.owner
    if body is None:
        sign_whole(walk, draft)
    index = define_member(walk, draft)
    if is_function:
        walked = functions.lower if value is part else functions.lower_named
        shape = functions.shape_of(walked(walk, value, index, context, whole.this, header.comments), draft.flags)
    else:
        outer = move_into(walk, index)
        this = whole.this if whole.this is walk.state.instance else None  # as in a component's `methods`
        if this and draft.name == "watch" and body:
            _watched(walk, body, this)
        if this and draft.name == "props" and not body:
            shape = Shape(values=(props(walk, value),))
        else:
            shape = Shape(
                values=(lower(walk, value, context, 0, True, this) if body else _data(walk, value, context, 0),)
            )
        walk.frame = outer
    walk.facts.shapes[index] = shape
    return Defined(index)


def _watched(walk: Walk, watchers: Node, instance: Expr) -> None:
    """In a Vue component, each key is a path from the instance, and a string under it names a method."""
    for entry in watchers.named_children:
        named, value = (
            entry.child_by_field_name(each) for each in ("key" if entry.type == "pair" else "name", "value")
        )
        for path in filter(None, (named, value if value and value.type == "string" else None)):
            member = instance
            for name in filter(None, key(walk, path).split(".")):
                member = Member(walk.short(member), name)
                walk.use(name, line_of(path), READ, member)


def of_definitions(walk: Walk, indexes: Iterable[int]) -> Expr:
    """A literal that holds each under its own name."""
    pairs = ((Literal(walk.facts.definitions[index].name), Defined(index)) for index in indexes)
    return Special(Form.OBJECT, tuple(each for pair in pairs for each in pair))


def props(walk: Walk, node: Node) -> Value:
    """Those of a Vue component: the keys of a literal, or the strings in a list."""
    if node.type != "array":
        return lower(walk, node, None, UNBOUND, True) if node.type == "object" else walk.lower(node)
    names = [each for each in node.named_children if each.type == "string"]
    walk.rest(node, names)
    headers = ((each, replace(header_of(walk, each, each), flags=UNBOUND)) for each in names)
    return of_definitions(
        walk, [define_member(walk, draft_of(walk, header, each, "field")) for each, header in headers]
    )


def _data(walk: Walk, value: Node | None, context: Value, flags: int) -> Value:
    if value is not None and value.type == "object":
        return lower(walk, value, context, flags, defines_data=False)
    outer = move_into(walk, walk.frame.parent, Flag.LOCAL)
    lowered = walk.lower(value, context)
    walk.frame = outer
    return lowered


def _use_key(walk: Walk, name: str, line: int, expected: Value, literal: Value = None, written: str = "") -> None:
    if expected is None:
        walk.note_local(name, line)
    else:
        walk.use(written or name, line, WRITE, Special(Form.KEY, (expected, Literal(name), literal)))


def tag(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """An element calls its component, and its attributes are keys of the component's props."""
    named, attributes = node.child_by_field_name("name"), node.children_by_field_name("attribute")
    component: Value = None
    slot = None  # of the call, which only untyped code needs, for what flows into the props
    if named is not None and named.type == "identifier" and (text := walk.text_of(named))[:1].islower():
        walk.note_local(text, line_of(named), READ)
        component = Literal(text)
    elif named is not None and named.type != "jsx_namespace_name":
        slot = walk.facts.bind() if attributes and walk.state.untyped and not walk.state.in_template else None
        component = walk.lower(named, slot, READ if node.type == "jsx_closing_element" else CALL)
    wanted = walk.short(Special(Form.PROPS, (component,))) if component and attributes else None
    walk.lower(node.child_by_field_name("type_arguments"))
    entries: list[Value] = []
    for attribute in attributes:
        if attribute.type != "jsx_attribute":
            spread = walk.lower(attribute)
            entries += None, spread.of if type(spread) is Spread else None
            continue
        first, *values = attribute.named_children
        name = walk.text_of(first)
        written = name
        if walk.state.in_template and "-" in name:
            name = camel_case(name)
        _use_key(walk, name, line_of(first), wanted, written=written)
        for value in values:
            held = walk.lower(value, wanted and Member(wanted, name))
            entries += (Literal(name), walk.short(held)) if slot else ()
    if slot:
        given = walk.short(Special(Form.OBJECT, tuple(entries)))
        walk.facts.bindings[slot.index] = Binding(None, (Call(walk.short(component), (given,)),))
