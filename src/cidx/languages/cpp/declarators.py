"""Declarators, which are written around a name and build its type from the outside in."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Applied, Function, Instance
from cidx.facts.model import TYPE
from cidx.languages.c.words import POINTER
from cidx.languages.cpp import paths
from cidx.lower.functions import Form, add_parameter, lower_function
from cidx.lower.parts import children_of, kinds, one
from cidx.lower.walk import Value, Walk

FUNCTIONS = kinds("function_declarator", "abstract_function_declarator")
_POINTERS = kinds("pointer_declarator", "abstract_pointer_declarator", "array_declarator", "abstract_array_declarator")
_TO_MEMBER = kinds("pointer_type_declarator")
# These hold the next declarator in no field.
_WRAPPERS = kinds(
    "reference_declarator",
    "abstract_reference_declarator",
    "parenthesized_declarator",
    "abstract_parenthesized_declarator",
    "attributed_declarator",
    "variadic_declarator",
)
_LAYERS = FUNCTIONS | _POINTERS | _TO_MEMBER | _WRAPPERS | kinds("init_declarator")
_BESIDE = kinds("ms_call_modifier", "attribute_declaration")
_PARENTHESES = kinds("parenthesized_declarator")
_CONVERSION = kinds("operator_cast")
_declarator, _type, _default = one("declarator"), one("type"), one("default_value")

_SIGNATURE = Form(returns=":trailing_return_type", body=None)


class Declarator(Struct, frozen=True):
    layers: list[Node]  # the outermost first
    name: Node | None  # it may be qualified, or a structured binding
    function: Node | None  # the layer with the parameters, if it declares a function and not a pointer to one

    @property
    def is_reference(self) -> bool:
        return any(layer.type == "reference_declarator" for layer in self.layers)


def read(node: Node | None) -> Declarator:
    layers: list[Node] = []
    while node is not None:
        form = node.type
        if form in _LAYERS:
            layers.append(node)
            inner = (each for each in children_of(node) if each.type not in _BESIDE and not each.is_error)
            node = next(inner, None) if form in _WRAPPERS else _declarator(node)
        elif form in paths.QUALIFIED and (last := paths.last_name(node)).type in _TO_MEMBER:
            node = last
        elif (last := paths.last_name(node)).type in _CONVERSION:
            return Declarator(layers, node, next(iter(read(_declarator(last)).layers[-1:]), None))
        else:
            break
    nearest = next((each for each in reversed(layers) if each.type not in _PARENTHESES), None)
    function = nearest if nearest is not None and nearest.type in FUNCTIONS else None
    return Declarator(layers, None if node is None or node.is_missing else node, function)


def shaped(walk: Walk, base: Value, declarator: Declarator, seen: list[Node | None], *, result: bool = False) -> Value:
    """The declared type; or that of its function's `result`. What it has lowered is added to `seen`."""
    for layer in declarator.layers:
        form = layer.type
        if result and layer == declarator.function:
            break
        if form in _POINTERS and type(base) is not Function:
            base = Applied(POINTER, (walk.short(base),))
        elif form in FUNCTIONS:
            inner = _declarator(layer)
            signature = lower_function(walk, layer, _SIGNATURE, seen=[inner])
            base = replace(signature, returns=signature.returns or walk.short(base))
            seen += (child for child in layer.named_children if child != inner)
    return base


def described(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """A type that declares no name, as in a cast or a template's argument."""
    written, outer = _type(node), _declarator(node)
    base = walk.lower(written, None, TYPE)
    if outer is None and node.named_child_count == 1:
        return base
    seen = [written]
    declared = shaped(walk, base, read(outer), seen)
    walk.rest(node, seen)
    return declared


def typed_name(walk: Walk, node: Node) -> tuple[Node | None, Value]:
    """The name and the type of a parameter, after lowering all else in it."""
    written, default, declarator = _type(node), _default(node), read(_declarator(node))
    name = declarator.name if declarator.name and not declarator.name.named_child_count else None
    seen = [written, default, name]
    declared = shaped(walk, walk.lower(written, None, TYPE), declarator, seen)
    if default is not None:
        walk.lower(default, declared and Instance(walk.short(declared)))
    walk.rest(node, seen)
    return name, declared


def parameter(*, optional: bool = False, rest: Callable[[Value], Value] | None = None) -> Callable[[Walk, Node], None]:
    def declare(walk: Walk, node: Node) -> None:
        if walk.text_of(node) != "void":
            add_parameter(walk, *typed_name(walk, node), optional, rest)

    return declare


def ellipsis(walk: Walk, node: Node, context: Value, kind: int) -> None:
    add_parameter(walk, None, None, rest=lambda value: None)


def parameters_of(function: Node | None) -> Sequence[Node]:
    """With the `...` of a variadic function, which is a bare token."""
    written = function and function.child_by_field_name("parameters")
    return [each for each in written.children if each.is_named or each.type == "..."] if written else ()
