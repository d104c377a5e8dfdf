"""What the table cannot say of C#'s declarations: usings, access, parameter lists, delegates and extensions."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Applied, Defined, Instance, Parameter
from cidx.facts.model import IMPORT, READ, TYPE, Flag, Import, Shape
from cidx.languages.csharp import vocabulary as csharp
from cidx.lower import functions, names
from cidx.lower.builder import LONGEST_SIGNATURE, one_line
from cidx.lower.definitions import define, draft_of, header_of
from cidx.lower.flow import Variable
from cidx.lower.frames import Draft
from cidx.lower.functions import Form, add_parameter
from cidx.lower.generics import type_parameters
from cidx.lower.parts import Part, Pick, children_of, every, has_token, kinds, one
from cidx.lower.variables import lower_value
from cidx.lower.walk import Construct, Value, Walk

_NOT_IN_A_PATH = re.compile(r"global\s*::|<.*|[\s@]", re.DOTALL)
_SPELLED_OUT = {"destructor_declaration": "~", "operator_declaration": "operator"}
kinds(*_SPELLED_OUT)
_name, _type, _value, _default, _last = one("name"), one("type"), one("value"), one("after ="), one("#-1")
_qualifier, _interface = one("name/qualifier"), one(":explicit_interface_specifier")
_primary, _receiver, _accessors = one(":parameter_list"), one(":receiver_parameter"), one("accessors")
_parameters, _modifiers, _first_modifiers = every(":parameter"), every(":modifier"), every("parameters/#0/:modifier")


def token(*words: str) -> Pick:
    """Picks a keyword that stands in a name's place."""
    return lambda node: next((child for child in node.children if child.type in words), None)


def or_this(part: Part) -> Pick:
    """A part that may be `this`, which the grammar has as a mere token."""
    this, pick = token("this"), one(part)
    return lambda node: this(node) or pick(node)


def is_async(node: Node) -> bool:
    return any(modifier.text == b"async" for modifier in _modifiers(node))


# Namespaces


def _path(walk: Walk, node: Node) -> str:
    return _NOT_IN_A_PATH.sub("", walk.text_of(node))


def using(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """Inside a namespace, the path may also start from that namespace or one around it."""
    used, alias, line = _last(node), _name(node), node.start_point[0] + 1
    if used is None:
        return
    path = _path(walk, used)
    flags = csharp.STATIC_USING * has_token(node, "static") | csharp.GLOBAL_USING * has_token(node, "global")
    if alias is None or alias == used:
        for start in _namespaces(walk):
            walk.facts.add_import(Import(start + path, "*", "", line, flags))
    else:
        module, _, name = path.rpartition(".")
        names.add_import(walk, Import(module, name, walk.name_of(alias), line, flags), alias)
    walk.lower(used, None, IMPORT)


def extern_alias(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """Only the build knows which assembly it stands for, and that may be one of the repository's."""
    if name := _name(node):
        names.label(walk, name, None, READ)
        walk.introduce(walk.name_of(name), Variable(None), is_type=True)


def _namespaces(walk: Walk) -> list[str]:
    parts: list[str] = []
    index = walk.frame.parent
    while index >= 0:
        around = walk.facts.definitions[index]
        parts[:0] = filter(None, (*around.owner.split("."), around.name))
        index = around.parent
    return ["".join(f"{part}." for part in parts[:length]) for length in range(len(parts) + 1)]


def name_the_namespace(walk: Walk, draft: Draft) -> None:
    if qualifier := _qualifier(draft.node):
        draft.owner = _path(walk, qualifier)


# Members


def tell_access(walk: Walk, draft: Draft) -> None:
    """A member is private unless it says otherwise. That keeps it in its file, if no type around it is partial."""
    definitions, holder = walk.facts.definitions, walk.frame.holder
    is_hidden = walk.frame.in_type and not draft.flags & csharp.ACCESSIBLE
    draft.flags &= ~csharp.ACCESSIBLE
    if is_hidden and _interface(draft.node):
        draft.flags |= csharp.EXPLICIT
    elif is_hidden and definitions[holder].kind in ("class", "struct") and not draft.flags & Flag.PARTIAL:
        while holder >= 0 and not definitions[holder].flags & Flag.PARTIAL:
            holder = definitions[holder].parent
        draft.flags |= Flag.PRIVATE if holder < 0 else 0


def tell_constants(walk: Walk, draft: Draft) -> None:
    if draft.flags & Flag.FINAL:
        draft.kind = "constant"


def spell_out(walk: Walk, draft: Draft) -> None:
    draft.name = _SPELLED_OUT.get(draft.node.type, "") + draft.name


def show_accessors(walk: Walk, draft: Draft) -> None:
    """A property's signature runs to the end of its line: `int Count { get; set; }`."""
    if draft.name_node is not None and _accessors(draft.node):
        start = draft.name_node.end_byte
        after = walk.source[start : min(draft.node.end_byte, start + LONGEST_SIGNATURE)].partition(b"\n")[0]
        draft.signature = one_line(draft.signature.encode() + after).rstrip(" {=;,")


def declare_value(walk: Walk, node: Node) -> None:
    """What a setter is given."""
    held = walk.frame.function.expected
    walk.introduce("value", Variable(held, function=walk.frame.function, declared=held))


def enum_member(walk: Walk, node: Node, context: Value, kind: int) -> None:
    name = _name(node)
    header = header_of(walk, node, name)
    index = define(walk, draft_of(walk, header, name, "constant"))
    walk.facts.shapes[index] = Shape(walk.frame.own_type, decorators=tuple(header.decorators))
    lower_value(walk, index, _value(node))


def tuple_type(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    elements = children_of(node)
    for name in filter(None, map(_name, elements)):
        names.label(walk, name, None, READ)
    return Applied(csharp.TUPLE, tuple([walk.operand(_type(each), None, TYPE) for each in elements]))


# Parameters


def parameters(walk: Walk, node: Node) -> None:
    """The grammar has the parts of a `params` parameter directly in the list."""
    written, name, entries = _type(node), _name(node), _parameters(node)
    for entry in entries:
        _parameter(walk, entry)
    if name is not None:
        whole = walk.lower(written, None, TYPE)
        item = whole.arguments[0] if type(whole) is Applied else None
        add_parameter(walk, name, item, rest=lambda _: Instance(walk.short(whole)))
    if node.named_child_count > len(entries):
        walk.rest(node, (written, name, *entries))


_parameter = functions.parameter("name", "type", "after =")


def primary_constructor(walk: Walk, node: Node) -> Sequence[Node]:
    """A record's parameters are properties. Those of a class are variables throughout it."""
    listed = _primary(node)
    if listed is None:
        return ()
    seen: list[Node | None] = []
    for entry in (*_parameters(listed), listed):
        name, written = _name(entry), _type(entry)
        declared = walk.lower(written, None, TYPE)
        seen += name, written
        if name is not None and node.type == "record_declaration" and entry != listed:
            header = header_of(walk, entry, name)
            header.flags |= csharp.ACCESSIBLE
            seen += header.seen
            shape = Shape(declared, decorators=tuple(header.decorators))
            walk.facts.shapes[define(walk, draft_of(walk, header, name, "field"))] = shape
        elif name is not None:
            walk.declare(name, declared, None)
    walk.rest(listed, seen)
    return (listed,)


def delegate(form: Form) -> Construct:
    """A type that is written as a function, whose type parameters are the type's."""
    as_function = functions.function("name", form, kind="type")

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> None:
        made = as_function(walk, node, None, READ)
        if type(made) is Defined and (function := (shape := walk.facts.shapes[made.index]).function):
            signature = replace(function, type_variables=())
            walk.facts.shapes[made.index] = replace(shape, function=signature, type_variables=function.type_variables)

    return lower


# Extensions. One has its receiver also as its first parameter, since it can be called as a static method.


def extending(method: Construct) -> Construct:
    def lower(walk: Walk, node: Node, context: Value, kind: int) -> None:
        made = method(walk, node, None, READ)
        if type(made) is Defined and any(modifier.text == b"this" for modifier in _first_modifiers(node)):
            shape = walk.facts.shapes[made.index]
            if shape.function and shape.function.parameters:
                function = replace(shape.function, receiver=shape.function.parameters[0].type)
                walk.facts.shapes[made.index] = replace(shape, function=function)

    return lower


def extension_block(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`extension(Cart cart) { ... }` gives each of its members that receiver."""
    scope, first, written = walk.open_scope(), len(walk.facts.definitions), _receiver(node)
    seen: list[Node | None] = [written]
    variables = type_parameters(walk, node, seen)
    extended = written and walk.lower(_type(written), None, TYPE)
    if name := written and _name(written):
        walk.declare(name, extended, None)
    walk.rest(node, seen)
    walk.close_scope(scope)
    for index in range(first, len(walk.facts.definitions)):
        shape = walk.facts.shapes.get(index)
        if shape and (own := shape.function) and walk.facts.definitions[index].parent == walk.frame.parent:
            taken, generic = (Parameter("", extended), *own.parameters), (*variables, *own.type_variables)
            function = replace(own, parameters=taken, type_variables=generic, receiver=extended)
            walk.facts.shapes[index] = replace(shape, function=function)
