"""C#'s patterns, deconstruction and queries. A pattern's context is the value that it matches."""

from __future__ import annotations

from tree_sitter import Node

from cidx.facts.expressions import Collection, Element, Expected, Instance, Special, Unpacked
from cidx.facts.model import READ, TYPE, WRITE
from cidx.languages.csharp.vocabulary import BOOL, QUERY, TUPLE
from cidx.lower import names
from cidx.lower.parts import children_of, every, kinds, one
from cidx.lower.walk import Value, Walk

_name, _type, _first, _last, _left, _right = map(one, ("name", "type", "#0", "#-1", "left", "right"))
_source, _designation = one("after in"), one(":parenthesized_variable_designation")
_properties, _positions = every(":property_pattern_clause/*"), every(":positional_pattern_clause/*")
_SOURCES = kinds("from_clause", "join_clause")


def test(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    walk.lower(_last(node), walk.operand(node.child_by_field_name("expression")))
    return BOOL


def labels(section: Node) -> list[Node]:
    return [child for child in section.named_children if child.type.endswith("_pattern")]


def each_part(walk: Walk, node: Node, context: Value, kind: int) -> None:
    for child in node.named_children:
        walk.lower(child, context)


def declaration(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`Cart cart` or `var cart`. As an `out` argument, it gets the type of its parameter."""
    declared = walk.operand(_type(node), None, TYPE)
    if name := _name(node):
        walk.declare(name, declared, context)
    walk.lower(_designation(node), context)
    return declared and Instance(declared)


def designation(walk: Walk, node: Node, context: Value, kind: int) -> None:
    whole = walk.short(context)
    for position, child in enumerate(children_of(node)):
        part = whole and Unpacked(whole, position)
        if child.type == "identifier":
            walk.declare(child, None, part)
        else:
            walk.lower(child, part)


def recursive(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`Cart(a, b) { Total: c } cart`, any part of which may be left out."""
    declared = walk.operand(_type(node), None, TYPE)
    whole = Instance(declared) if declared else walk.short(context)
    for position, entry in enumerate(_positions(node)):
        if entry.named_child_count > 1:
            names.label(walk, entry.children[0], None, READ)
        walk.lower(_last(entry), whole and Unpacked(whole, position))
    for entry in _properties(node):
        walk.lower(_last(entry), _property(walk, whole, _first(entry)) if entry.named_child_count > 1 else None)
    if name := _name(node):
        walk.declare(name, None, whole)


def _property(walk: Walk, whole: Value, path: Node | None) -> Value:
    if path is not None and path.type == "member_access_expression":
        whole, path = _property(walk, whole, _first(path)), _name(path)
    return walk.use_member(whole, path) if path is not None and path.type == "identifier" else walk.lower(path)


# Tuples


def unpacking(walk: Walk, node: Node, context: Value, kind: int) -> None:
    walk.lower(_left(node), walk.operand(_right(node)), WRITE)


def tuple_expression(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    whole = None if type(context) is Expected else walk.short(context)
    parts: list[Value] = []
    for position, entry in enumerate(children_of(node)):
        if name := _name(entry):
            names.label(walk, name, None, READ)
        parts.append(walk.operand(_last(entry), whole and Unpacked(whole, position), WRITE if kind == WRITE else READ))
    return Collection(TUPLE.name, tuple(parts))


# Queries


def query(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """Each clause may declare a variable for those after it, and `into` carries on with what was selected."""
    selected: Value = None
    sources: list[Value] = []
    for clause in children_of(node):
        name = _name(clause)
        if clause.type in _SOURCES and name is not None:
            written, source = _type(clause), _source(clause)
            sources.append(walk.operand(source))
            item = Element(sources[-1])
            walk.declare(name, walk.lower(written, None, TYPE), item)
            group = _name(last) if (last := _last(clause)) and last.type == "join_into_clause" else None
            walk.rest(clause, (written, name, source, group))
            if group is not None:
                walk.declare(group, None, Collection("IEnumerable", (item,)))
        elif clause.type == "let_clause" and name is not None:
            walk.declare(name, None, walk.lower(_last(clause)))
        elif clause.type == "select_clause":
            selected = walk.operand(_last(clause))
        elif clause.type == "group_clause":
            selected = Collection("IGrouping", (walk.operand(_last(clause)), walk.operand(_first(clause))))
        elif clause.type == "identifier":
            walk.declare(clause, None, selected)
        else:
            walk.lower(clause)
    return Special(QUERY, (sources[0], Collection("IEnumerable", (selected,)))) if sources else None
