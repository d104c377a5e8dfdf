"""Types, namespaces, templates, `using`, and the directives that the grammar gets to see."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Defined, Literal, Space, TypeVariable
from cidx.facts.model import IMPORT, INHERIT, READ, TYPE, Flag, Import, Shape
from cidx.languages.c.words import USING
from cidx.languages.cpp import declarators, paths
from cidx.languages.cpp.vocabulary import TRANSPARENT
from cidx.lower import holders
from cidx.lower.builder import one_line
from cidx.lower.definitions import define, draft_of, header_of
from cidx.lower.flow import Variable
from cidx.lower.frames import Draft
from cidx.lower.generics import declare_type_variable
from cidx.lower.parts import every, has_token, kinds, one
from cidx.lower.walk import Value, Walk, search

_KINDS = {
    "class_specifier": "class",
    "struct_specifier": "struct",
    "union_specifier": "struct",
    "enum_specifier": "enum",
}
AGGREGATES = kinds(*_KINDS)
_TYPE_PARAMETERS = kinds(
    "type_parameter_declaration", "variadic_type_parameter_declaration", "optional_type_parameter_declaration"
)
_name, _type, _body, _path = one("name"), one("type"), one("body"), one("path")
_first, _last, _default, _declarators = one("#0"), one("#-1"), one("default_type"), every("declarator")
_OPENS_NAMESPACE = re.compile(rb"\b(inline\s+)?namespace\s+([\w:]+)[\s\\]*\{").findall
_bases = every(":base_class_clause/:type_identifier,template_type,qualified_identifier")
_parameters, _parameter_list = every("parameters/*"), one("parameters")


class State(Struct):
    unnamed_namespaces: int = 0  # that are open


def enclosing_type(walk: Walk) -> str:
    return walk.facts.definitions[walk.frame.holder].name if walk.frame.in_type else ""


def owner_of(walk: Walk, name: Node) -> str:
    """The qualifier of a name that is being defined. A namespace may be spelled out inside itself."""
    names = paths.qualifier_of(walk, name)
    if names and walk.frame.parent >= 0:
        around = walk.facts.definitions[walk.frame.parent]
        names = names[1:] if around.kind == "module" and around.name == names[0] else names
    return ".".join(names)


def _own_name(node: Node) -> Node | None:
    return (name := _name(node)) and paths.last_name(name)


def _place(walk: Walk, draft: Draft) -> None:
    node = draft.node if draft.node.type != "template_declaration" else _templated(draft.node)
    if name := _name(node):
        draft.owner = owner_of(walk, name)
    is_plain_enum = draft.kind == "enum" and not (has_token(node, "class") or has_token(node, "struct"))
    if is_plain_enum or (draft.kind == "module" and has_token(node, "inline")):
        draft.flags |= TRANSPARENT


def _templated(node: Node) -> Node:
    while node.type == "template_declaration" and (inner := _last(node)):
        node = inner
    return node


def _qualifier(walk: Walk, node: Node) -> Sequence[Node]:
    return paths.lower_qualifier(walk, name) if (name := _name(node)) else ()


# Types

_DEFINITIONS = {
    form: holders.type_definition(kind, _own_name, bases=_bases, enter=_qualifier, revise=_place)
    for form, kind in _KINDS.items()
}


def aggregate(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """A class, struct, union or enum. Without a body it only names one."""
    name = _name(node)
    if _body(node) is None:
        walk.rest(node, (name,))
        if name is None or name.named_child_count:
            return walk.lower(name, None, TYPE)
        return paths.past_locals(walk, name, None, INHERIT if kind == INHERIT else TYPE)
    if name is None and (kind == READ or node.type == "enum_specifier"):  # its members are those of its scope
        search(walk, node)
        return None
    return _DEFINITIONS[node.type](walk, node, context, kind)


def without_declarators(walk: Walk, node: Node, written: Node | None) -> None:
    """What stands above such a declaration is about the type in it."""
    if written is not None and written.type in AGGREGATES and (around := walk.prefixes.pop(node.start_byte, None)):
        walk.prefixes[written.start_byte] = around
    search(walk, node)


def enumerator(walk: Walk, node: Node, context: Value, kind: int) -> None:
    name, frame = _name(node), walk.frame
    if name is not None:
        index = define(walk, draft_of(walk, header_of(walk, node, name), name, "constant"))
        holder = walk.facts.definitions[frame.holder] if frame.in_type else None
        if holder is not None and holder.kind == "enum":
            walk.facts.shapes[index] = Shape(frame.own_type)
            if holder.flags & Flag.LOCAL and holder.flags & TRANSPARENT:
                walk.introduce(walk.text_of(name), Variable(Defined(index), target=Defined(index)), lasting=True)
    walk.rest(node, (name,))


def shorten_after_a_body(walk: Walk, draft: Draft) -> None:
    """In `struct Tag {...} name` the name's own text starts after the body."""
    written = _type(draft.node)
    if draft.name_node and written and written.type in AGGREGATES and _body(written):
        tag = walk.text_of(name) if (name := _name(written)) else "{…}"
        rest = one_line(walk.source[written.end_byte : draft.node.end_byte].partition(b"\n")[0]).rstrip(" {=;,")
        draft.signature = f"{'typedef ' * (draft.kind == 'type')}{written.type.partition('_')[0]} {tag} {rest}"
        if name:
            draft.start_line, draft.doc = draft.name_node.start_point[0] + 1, ""


def typedef(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`typedef struct {...} T` is the struct T, and `typedef struct T {...} T` says nothing more."""
    written, entries = _type(node), [declarators.read(each) for each in _declarators(node)]
    is_aggregate = written is not None and written.type in AGGREGATES
    tag, body = (_name(written), _body(written)) if written and is_aggregate else (None, None)
    seen = [written]
    if written and body and tag is None and entries and (name := entries[0].name):
        base = _named_by_typedef(walk, node, written, name)
        seen.append(entries.pop(0).name)
    else:
        if written and body:
            walk.preambles.note_keyword(node.start_byte, written.start_byte)
        base = walk.lower(written, None, TYPE)
    for entry in entries:
        seen.append(entry.name)
        aliased = declarators.shaped(walk, base, entry, seen)
        if entry.name is None:
            continue
        repeats_tag = tag is not None and walk.text_of(tag) == walk.text_of(entry.name)
        if repeats_tag and body:
            walk.lower(entry.name, None, TYPE)
            continue
        draft = draft_of(walk, header_of(walk, node, entry.name), entry.name, "type")
        draft.flags |= Flag.DECLARATION if repeats_tag else 0
        shorten_after_a_body(walk, draft)
        walk.facts.shapes[define(walk, draft)] = Shape(aliased)
    walk.rest(node, seen)


def _named_by_typedef(walk: Walk, node: Node, written: Node, name: Node) -> Value:
    def describe(walk: Walk, draft: Draft) -> None:
        draft.signature = f"typedef {written.type.partition('_')[0]} {{…}} {draft.name}"
        draft.flags |= TRANSPARENT if draft.kind == "enum" else 0

    walk.prefixes[written.start_byte] = node, 0
    lower = holders.type_definition(_KINDS[written.type], lambda _: name, bases=_bases, revise=describe)
    return lower(walk, written, None, TYPE)


# Templates


def template(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """Its parameters become those of the first definition in it."""
    scope, inner = walk.open_scope(), _last(node)
    variables = tuple(filter(None, [_template_parameter(walk, each) for each in _parameters(node)]))
    index = len(walk.facts.definitions)
    if inner is not None and inner != _parameter_list(node):
        walk.rest(node, (_parameter_list(node), inner))
        walk.prefixes[inner.start_byte] = walk.prefixes.pop(node.start_byte, (node, 0))
        walk.lower(inner)
        walk.prefixes.pop(inner.start_byte, None)
    walk.close_scope(scope)
    shape = walk.facts.shapes.get(index)
    if shape is None or not variables:
        return
    if shape.function is None:
        walk.facts.shapes[index] = replace(shape, type_variables=shape.type_variables or variables)
    elif not shape.function.type_variables and not walk.facts.definitions[index].owner:  # or they may be its class's
        walk.facts.shapes[index] = replace(shape, function=replace(shape.function, type_variables=variables))


def type_parameter(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    return _template_parameter(walk, node)


def _template_parameter(walk: Walk, node: Node) -> TypeVariable | None:
    """One that is a value keeps its place among the arguments."""
    if node.type == "template_template_parameter_declaration":
        node = _last(node) or node
    if node.type not in _TYPE_PARAMETERS:
        walk.lower(node)
        return None if node.is_error else TypeVariable(f"<{node.start_byte}>")
    default = _default(node)
    name = _name(node) if default else _first(node)
    variable = TypeVariable(walk.text_of(name) if name else "_", None, walk.operand(default, None, TYPE))
    if name is not None:
        walk.note_local(variable.name, name.start_point[0] + 1, TYPE)
        declare_type_variable(walk, TypeVariable(variable.name))
    return variable


# Namespaces

_named_namespace = holders.namespace(_own_name, revise=_place)


def namespace(walk: Walk, node: Node, context: Value, kind: int) -> None:
    is_unnamed = _name(node) is None
    walk.state.unnamed_namespaces += is_unnamed
    _named_namespace(walk, node, context, kind)
    walk.state.unnamed_namespaces -= is_unnamed


def using(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """In a class it only uncovers a base's member, which look-up finds without it."""
    used, line = _last(node), node.start_point[0] + 1
    if used is None:
        return
    walk.rest(node, (used,))
    takes_all = has_token(node, "namespace") or has_token(node, "enum")
    if takes_all and not used.named_child_count:
        paths.past_locals(walk, used, None, IMPORT, Space.TYPE)
    else:
        walk.lower(used, None, IMPORT)
    if not walk.frame.in_type:
        module, name = "::".join(paths.qualifier_of(walk, used)), walk.text_of(paths.last_name(used))
        entry = Import(f"{module}::{name}", "*", "", line) if takes_all else Import(module, name, name, line)
        walk.facts.add_import(replace(entry, flags=USING))


# Directives


def include(walk: Walk, node: Node, context: Value, kind: int) -> None:
    if path := _path(node):
        walk.facts.add_import(Import(walk.text_of(path).strip('"<>'), "*", "", node.start_point[0] + 1))
        walk.lower(path)


def macro(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """It belongs to the file, wherever it stands. Its parameters and body are read with the rest that is hidden."""
    if name := _name(node):
        outer, walk.frame = walk.frame, walk.top
        index = define(walk, draft_of(walk, header_of(walk, node, name), name, "macro"))
        body = walk.source[name.end_byte : node.end_byte]
        if b"namespace" in body and b"}" not in body and (opened := _OPENS_NAMESPACE(body)):
            path = b"::".join(each for inline, each in opened if not inline)
            walk.facts.shapes[index] = Shape(values=(Literal(path.decode(errors="replace")),))
        walk.frame = outer
