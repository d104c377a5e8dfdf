"""What the table cannot say of C++'s expressions: pointers, constructions, casts and initialisers."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from cidx.facts.expressions import (
    Applied,
    Call,
    Collection,
    Defined,
    Expected,
    Index,
    Instance,
    Local,
    Member,
    Name,
    Special,
)
from cidx.facts.model import CALL, KIND_MASK, READ, TYPE, WRITE, Binding, Use
from cidx.languages.c.words import POINTER
from cidx.languages.cpp import declarators, paths
from cidx.languages.cpp.vocabulary import ARROW, DEREFERENCE
from cidx.lower import calls, values
from cidx.lower.parts import children_of, every, kinds, one
from cidx.lower.walk import Value, Walk, search

_CASTS = (b"static_cast", b"dynamic_cast", b"reinterpret_cast", b"const_cast")
_MAKES = re.compile(rb"[\w:]*\bmake_(?:unique|shared|optional)\s*<").match
_first_argument = one("arguments/#0")
_THIS = kinds("this")
_FIELD_DESIGNATOR = kinds("field_designator")
_NAMES = kinds("type_identifier", "field_identifier")
_argument, _field, _operator, _type = one("argument"), one("field"), one("operator"), one("type")
_first, _last, _value, _left, _right = one("#0"), one("#-1"), one("value"), one("left"), one("right")
_designators, _arguments, _function = every("designator"), one("arguments"), one("function")
_lambda_head = every(":lambda_capture_specifier,template_parameter_list")
_call = calls.call("function", "arguments/*")
_cast = values.cast("arguments/#0", "function/arguments/#0")


def type_name(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """It has no space, since the grammar takes any name that could be a type for one: `array<int, size>`."""
    name = walk.text_of(node)
    return walk.use_name(name, node.start_point[0] + 1, kind & KIND_MASK or TYPE, context) if name else None


def pointer_to(value: Value) -> Value:
    return value and Collection(POINTER.name, (value,))


def this(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    return pointer_to(walk.frame.this)


def _through(walk: Walk, pointer: Node | None, operator: str) -> Value:
    if pointer is not None and pointer.type in _THIS:
        return walk.frame.this
    value = walk.operand(pointer)
    return value and Special(operator, (value,))


def pointer_operation(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    operand = _argument(node)
    if node.has_error:
        walk.rest(node, (operand,))
    is_address = walk.source.startswith(b"&", node.start_byte)
    return pointer_to(walk.operand(operand)) if is_address else _through(walk, operand, DEREFERENCE)


def field_access(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    holder, name, operator = _argument(node), _field(node), _operator(node)
    receiver = _through(walk, holder, ARROW) if operator and operator.type == "->" else walk.lower(holder)
    if node.has_error:
        walk.rest(node, (holder, name))
    if operator and operator.type == ".*" and name:  # what follows is a variable that points to a member
        walk.use_name(walk.text_of(name), name.start_point[0] + 1)
        return None
    return name and paths.member_of(walk, receiver, name, context, kind)


def call(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    callee = _function(node)
    is_cast = callee and callee.type == "template_function" and walk.source.startswith(_CASTS, node.start_byte)
    value = (_cast if is_cast else _call)(walk, node, context, kind)
    if callee and type(value) is Local and _MAKES(walk.source, callee.start_byte, callee.end_byte):
        made = walk.facts.bindings[value.index].values[0]
        if type(made) is Call and made.type_arguments:
            slot = walk.facts.bind(Binding(None, (Call(made.type_arguments[0], made.arguments),)))
            written = _first_argument(paths.parts_of(callee)[-1] or callee)
            _note_construction(walk, written, walk.facts.unshared(made.type_arguments[0]), slot, CALL)
    return value


def constructed(walk: Walk, written: Node | None, declared: Value, arguments: Sequence[Node] | None) -> Value:
    """`Type name(arguments)`, or `Type name` for None. With no type, it is the value of its one argument."""
    if declared is None and arguments and len(arguments) == 1:
        return misread_argument(walk, arguments[0], None, READ)
    if not arguments and _class_named(walk, written, declared) is None:
        return None
    slot = walk.facts.bind()
    calls.fill_call(walk, slot, declared, arguments or ())
    _note_construction(walk, written, declared, slot, TYPE if arguments is None else CALL)
    return slot


def braced(walk: Walk, written: Node | None, declared: Value, items: Node) -> Value:
    """`Type{items}`, which are a constructor's arguments or else the parts of an aggregate."""
    whole = declared and Instance(walk.short(declared))
    walk.lower(items, whole)
    if _class_named(walk, written, declared) is not None:
        slot = walk.facts.bind(Binding(None, (Call(walk.short(declared), (None,) * len(children_of(items))),)))
        _note_construction(walk, written, declared, slot, CALL)
    return whole


def compound_literal(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    written, items = _type(node), _value(node)
    walk.rest(node, (written, items))
    declared = walk.lower(written, None, TYPE)
    return items and braced(walk, written, declared, items)


def _class_named(walk: Walk, written: Node | None, declared: Value) -> Value:
    """The type without its arguments, unless it is a pointer or has no name."""
    generic = walk.facts.unshared(declared.generic if type(declared) is Applied else declared)
    return generic if written is not None and isinstance(generic, Name | Member | Defined) else None


def _note_construction(walk: Walk, written: Node | None, declared: Value, slot: Local, kind: int) -> None:
    if written is not None and (target := _class_named(walk, written, declared)) is not None:
        name = paths.last_name(_type(written) or written)
        if not name.named_child_count:
            walk.mentions[walk.text_of(name)].others.append(Use(name.start_point[0] + 1, kind, target, call=slot))


def stray_parameter(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """Outside a function's signature: an argument, or else what a `catch`, a `requires` or a template declares."""
    if type(context) is Expected:
        return misread_argument(walk, node, context, kind)
    name, declared = declarators.typed_name(walk, node)
    if name is not None:
        walk.declare(name, declared, None)
    return None


def misread_argument(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """An argument that the grammar has taken for a parameter: its types are values, and it declares nothing."""
    if node.type in _NAMES:
        return walk.use_name(walk.text_of(node), node.start_point[0] + 1)
    if not node.type.endswith(("parameter_declaration", "declarator", "parameter_list")):
        return walk.lower(node, context)
    parts = [misread_argument(walk, each, None, READ) for each in children_of(node)]
    return parts[0] if len(parts) == 1 else None


def new(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    slot, written, arguments = walk.facts.bind(), _type(node), _arguments(node)
    made = walk.operand(written, slot, CALL)
    is_braced = arguments is not None and arguments.type == "initializer_list"
    calls.fill_call(walk, slot, made, () if is_braced else children_of(arguments))
    if is_braced:
        walk.lower(arguments, Instance(made))
    walk.rest(node, (written, arguments))
    return pointer_to(made and Instance(made))


def member_initialiser(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`name(value)` before a constructor's body, where a parameter of the same name hides no member."""
    target, arguments = _first(node), _last(node)
    if target is None or arguments is None or target == arguments:
        search(walk, node)
        return
    is_bare = target.type in _NAMES
    value = paths.past_locals(walk, target, None, WRITE) if is_bare else walk.lower(target, None, TYPE)
    walk.rest(node, (target, arguments))
    if arguments.type == "argument_list":
        slot = walk.facts.bind()
        calls.fill_call(walk, slot, value, children_of(arguments))
        _note_construction(walk, target, value, slot, WRITE if is_bare else CALL)  # it may be a base, or its own class
    else:
        walk.lower(arguments, value)


def initialiser_list(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    whole = walk.short(context)
    item = whole and Index(whole)
    for each in node.named_children:
        walk.lower(each, whole if each.type == "initializer_pair" else item)
    return whole


def designated(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`.a.b[1] = value`, or GNU's `a: value`."""
    place, designators, value = context, _designators(node), _value(node)
    for each in designators:
        name = _first(each) if each.type in _FIELD_DESIGNATOR else each if each.type in _NAMES else None
        if name is not None:
            place = walk.use_member(place, name, WRITE)
        else:
            search(walk, each)
            place = place and Index(walk.short(place))
    walk.lower(value, place)
    if node.has_error:
        walk.rest(node, (*designators, value))


def captured(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`[name = value]`"""
    name, value = _left(node), walk.lower(_right(node))
    if name is not None:
        walk.declare(name, None, value)


def lambda_head(walk: Walk, node: Node) -> Sequence[Node]:
    """Lowers a lambda's captures and template parameters, which its signature may name."""
    written = _lambda_head(node)
    for each in written:
        walk.lower(each)
    return written
