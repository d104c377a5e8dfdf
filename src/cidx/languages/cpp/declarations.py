"""Declarations of functions and variables, which only their declarators tell apart."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Element, Instance, Unpacked
from cidx.facts.model import CALL, READ, TYPE, Flag, Shape
from cidx.languages.c.words import MACRO_MADE
from cidx.languages.cpp import declarators, expressions, paths, scopes
from cidx.languages.cpp.declarators import Declarator
from cidx.lower.definitions import Header, body_frame, define, draft_of, header_of
from cidx.lower.frames import Draft
from cidx.lower.functions import Form, lower_function
from cidx.lower.parts import children_of, every, kinds, one
from cidx.lower.walk import Value, Walk, search

_BINDING = kinds("structured_binding_declarator")
_DEDUCED = kinds("placeholder_type_specifier")
_ARGUMENTS = kinds("argument_list")
_OPERATORS = kinds("operator_name", "operator_cast")
_DESTRUCTOR = kinds("destructor_name")
_FUNCTION = kinds("function_definition")
_type, _declarator, _value, _range = one("type"), one("declarator"), one("value"), one("right")
_body, _initialisers = one("body|:try_statement"), one(":field_initializer_list")
_pure, _trailing = one("default_value|:pure_virtual_clause"), one(":trailing_return_type")
_specifiers, _initialiser = every(":virtual_specifier"), one("initializer")
_SPECIFIED = {"override": Flag.OVERRIDE, "final": Flag.OVERRIDE | Flag.FINAL}


def declaration(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """Of any number of variables, fields and prototypes, or of one function with its body."""
    written, entries = _type(node), list(_entries(node))
    is_function = node.type in _FUNCTION
    if not entries or (is_function and entries[0][0].name is None):
        scopes.without_declarators(walk, node, written)
    elif walk.frame.in_body and not is_function:
        _locals(walk, node, written, entries)
    elif written is None and _is_macro(walk, entries[0][0]):
        _macro_call(walk, node, entries[0][0])
    else:
        header = header_of(walk, node, entries[0][0].name)
        seen = [written, *header.seen]
        base = walk.lower(written, None, TYPE)
        for declarator, source in entries:
            if declarator.name is None or declarator.name.type in _BINDING:
                continue
            seen += (declarator.name, source)
            if is_function:
                _function(walk, header, node, declarator, base, seen)
                return
            if declarator.function is not None:
                _function(walk, header, node, declarator, base, seen)
            else:
                _variable(walk, header, declarator, _declared(walk, written, base, declarator, seen), source)
        walk.rest(node, seen)


def _entries(node: Node) -> Iterator[tuple[Declarator, Node | None]]:
    """Each declarator with its initial value, which for a field or in a condition follows it."""
    written = node.children_by_field_name("declarator")
    values = node.children_by_field_name("default_value") or node.children_by_field_name("value")
    for position, each in enumerate(written):
        end = written[position + 1].start_byte if position + 1 < len(written) else node.end_byte
        after = next((value for value in values if each.end_byte <= value.start_byte < end), None)
        yield declarators.read(each), _value(each) or after


def _declared(walk: Walk, written: Node | None, base: Value, declarator: Declarator, seen: list[Node | None]) -> Value:
    """With `auto` it is None, whatever stars follow: the value says it all."""
    declared = declarators.shaped(walk, base, declarator, seen)
    return None if written is not None and written.type in _DEDUCED else declared


# Locals


def _locals(walk: Walk, node: Node, written: Node | None, entries: list[tuple[Declarator, Node | None]]) -> None:
    base, seen = walk.lower(written, None, TYPE), [written]
    is_extern = walk.source.startswith(b"extern", node.start_byte)
    for declarator, source in entries:
        if declarator.function is not None:  # the grammar reads `Lock held(mutex);` as a prototype
            arguments = children_of(declarator.function.child_by_field_name("parameters"))
            if is_extern or not arguments or any(map(_has_a_name, arguments)):
                declarators.shaped(walk, base, declarator, seen)
                continue
            declared = declarators.shaped(walk, base, declarator, seen, result=True)
            value = expressions.constructed(walk, written, declared, arguments)
            seen += arguments
        else:
            declared = _declared(walk, written, base, declarator, seen)
            value = _initial(walk, None if is_extern or declarator.is_reference else written, declared, source)
        seen.append(source)
        if not is_extern:
            seen.append(_bind(walk, declarator.name, declared, value))
    walk.rest(node, seen)


def _initial(walk: Walk, written: Node | None, declared: Value, source: Node | None) -> Value:
    """A variable's first value. `written` is its type, if declaring it may run a constructor."""
    if source is None or source.type in _ARGUMENTS:
        return expressions.constructed(walk, written, declared, source and children_of(source))
    if source.type == "initializer_list" and declared is not None:
        return expressions.braced(walk, written, declared, source)
    return walk.lower(source, declared and Instance(walk.short(declared)))


def _has_a_name(parameter: Node) -> bool:
    """`Item item` is a parameter, while `a * b` may be a product."""
    outer = _declarator(parameter)
    return outer is not None and not outer.child_count


def _bind(walk: Walk, name: Node | None, declared: Value, value: Value) -> Node | None:
    """Returns the node, if it is one that can declare locals."""
    if name is not None and name.type in _BINDING:
        whole = walk.short(value)
        for position, each in enumerate(children_of(name)):
            walk.declare(each, None, whole and Unpacked(whole, position))
    elif name is not None and not name.named_child_count:
        walk.declare(name, declared, value)
    else:
        return None
    return name


def range_loop(walk: Walk, node: Node, context: Value, kind: int) -> None:
    first, written, source = _initialiser(node), _type(node), _range(node)
    declarator, seen = declarators.read(_declarator(node)), [first, written, source]
    walk.lower(first)
    items = walk.operand(source)
    declared = _declared(walk, written, walk.lower(written, None, TYPE), declarator, seen)
    seen.append(_bind(walk, declarator.name, declared, items and Element(items)))
    walk.rest(node, seen)


def friend(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """A friend's prototype only names a function of another scope."""
    for child in node.named_children:
        if child.type == "declaration":
            seen = [_type(child)]
            declarators.shaped(walk, walk.lower(seen[0], None, TYPE), declarators.read(_declarator(child)), seen)
            walk.rest(child, seen)
        else:
            walk.lower(child)


# Definitions


def _draft(walk: Walk, header: Header, name: Node, kind: str, body: Node | None = None) -> Draft:
    last = paths.last_name(name)
    draft = draft_of(walk, header, last, kind, body)
    draft.owner = scopes.owner_of(walk, name)
    walk.rest(name, (last, *paths.lower_qualifier(walk, name)))
    if last.type in _OPERATORS:
        is_call = draft.name[len("operator") :].lstrip().startswith("(")
        draft.name = "operator()" if is_call else " ".join(draft.name.partition("(")[0].split())
    elif last.type in _DESTRUCTOR:
        search(walk, last, None, TYPE)
    is_static = draft.flags & Flag.STATIC
    if not (walk.frame.in_type or draft.owner) and (is_static or walk.state.unnamed_namespaces):
        draft.flags = draft.flags & ~Flag.STATIC | Flag.PRIVATE
    return draft


def _variable(walk: Walk, header: Header, declarator: Declarator, declared: Value, source: Node | None) -> None:
    if declarator.name is None:
        return
    draft = _draft(walk, header, declarator.name, "variable")
    scopes.shorten_after_a_body(walk, draft)
    index = define(walk, draft)
    value, outer = None, walk.frame
    if source is not None or not (outer.in_type or draft.flags & Flag.DECLARATION):
        walk.frame, scope = body_frame(walk, index), walk.open_scope()
        value = _initial(walk, None if declarator.is_reference else _type(header.node), declared, source)
        walk.close_scope(scope)
        walk.frame = outer
    values = (value,) if declared is None and value is not None else ()
    walk.facts.shapes[index] = Shape(declared, values, decorators=draft.decorators)


def _function(
    walk: Walk, header: Header, node: Node, declarator: Declarator, base: Value, seen: list[Node | None]
) -> None:
    name, layer, is_defined = declarator.name, declarator.function, node.type in _FUNCTION
    if name is None:
        return
    body = _body(node) if is_defined else None
    draft = _draft(walk, header, name, "function", body and (_initialisers(node) or body))
    draft.flags = draft.flags & ~Flag.DECLARATION if is_defined else draft.flags | Flag.DECLARATION
    draft.flags |= Flag.ABSTRACT if _pure(node) else 0
    for specifier in _specifiers(layer) if layer else ():
        draft.flags |= _SPECIFIED.get(walk.text_of(specifier), 0)
    if draft.name == (draft.owner.rpartition(".")[2] or scopes.enclosing_type(walk)):
        draft.flags |= Flag.CONSTRUCTOR
    index = define(walk, draft)
    if (last := paths.last_name(name)).type == "operator_cast":
        base = walk.lower(_type(last), None, TYPE)
    result = declarators.shaped(walk, base, declarator, seen, result=True)

    def enter(walk: Walk, node: Node) -> Sequence[Node]:
        walk.frame.function.returns = result
        return ()

    form = Form(
        lambda _: declarators.parameters_of(layer), lambda _: layer and _trailing(layer), lambda _: body, enter=enter
    )
    signature = lower_function(walk, node if is_defined else layer or name, form, index, None, [*seen], draft.flags)
    walk.facts.shapes[index] = Shape(function=signature, decorators=draft.decorators)
    seen.append(layer)


def _is_macro(walk: Walk, declarator: Declarator) -> bool:
    """Whether a declarator with no type before it is the call of a macro, and not a constructor."""
    name = walk.text_of(declarator.name) if declarator.name and declarator.function else ""
    return name.isupper() and name.isidentifier() and name != scopes.enclosing_type(walk)


def _macro_call(walk: Walk, node: Node, declarator: Declarator) -> None:
    """`TEST(Suite, Name) {...}` defines `Suite.Name`."""
    arguments, body = [each for each in declarators.parameters_of(declarator.function) if each.is_named], _body(node)
    names = [walk.text_of(each) for each in arguments[:2]]
    walk.lower(declarator.name, None, CALL)
    index, named = -1, None
    if body is not None and names and all(name.isidentifier() for name in names):
        named = arguments[len(names) - 1]
        draft = draft_of(walk, header_of(walk, node, declarator.name), named, "function", body)
        index, definitions = define(walk, replace(draft, flags=Flag.PRIVATE | MACRO_MADE)), walk.facts.definitions
        definitions[index] = replace(definitions[index], owner=".".join(names[:-1]))  # and it stays a function
    for each in arguments:
        if each != named:
            expressions.misread_argument(walk, each, None, READ)
    lower_function(walk, node, Form(None, body=_body), index, None, [declarator.name, *arguments])
