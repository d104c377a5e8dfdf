"""Binders, which take a value apart, and the leaves that they end in."""

from __future__ import annotations

from collections.abc import Callable

from tree_sitter import Node

from cidx.facts.expressions import Instance, Narrowed, Test, Unpacked
from cidx.facts.model import READ, TYPE, WRITE
from cidx.lower.parts import Part, Parts, every, kinds, one
from cidx.lower.walk import Binder, Leaf, Value, Walk


def declare_local(walk: Walk, node: Node, value: Value) -> None:
    """The leaf of a declaration."""
    walk.declare(node, None, value)


def assign_name(walk: Walk, node: Node, value: Value) -> None:
    """The leaf of an assignment."""
    name, line = walk.name_of(node), node.start_point[0] + 1
    variable = walk.frame.names.get(name)
    if variable is not None and variable.target is None:
        walk.note_local(name, line)
        walk.assign(variable, value)
    elif walk.table.assignments_declare:
        walk.declare(node, None, value, lasting=True)
    else:
        walk.use_name(name, line, WRITE, value)


def name(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
    leaf(walk, node, value)
    return value


def name_or_constant(is_constant: Callable[[str], bool]) -> Binder:
    """A bare name that may be a constant or a constructor to compare with, as only its spelling tells."""

    def bind(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
        if is_constant(walk.name_of(node)):
            walk.lower(node, value)
        else:
            leaf(walk, node, value)
        return value

    return bind


def compared(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
    """An expression that the value is compared with."""
    walk.lower(node, value)
    return value


def inside(parts: Parts = "*", take: Callable[[Value], Value] | None = None) -> Binder:
    """Patterns that each match the whole value, or `take` of it: parentheses, `a | b`, `name @ pattern`, `&x`."""
    pick = every(parts)

    def bind(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
        found = pick(node)
        given = walk.short(take(walk.short(value))) if take else value
        matched = [walk.bind(each, given, leaf) for each in found]
        walk.rest(node, found)
        return value if take or not matched else walk.flow.either(matched)

    return bind


def positions(parts: Parts = "*", *, type: Part = None, rest: str = "") -> Binder:
    """`(a, b)`, or `Type(a, b)`. Past an item of one of the kinds `rest`, positions count from the end."""
    pick, pick_type, rests = every(parts), one(type), kinds(*rest.split())

    def bind(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
        written = pick_type(node)
        items = [each for each in pick(node) if each != written]
        whole = walk.short(_as_type(walk, written, value))
        offset = 0
        for position, item in enumerate(items):
            if item.type in rests:
                offset = -len(items)
                walk.bind(item, whole, leaf)
            else:
                walk.bind(item, whole and Unpacked(whole, position + offset), leaf)
        walk.rest(node, (written, *items))
        return whole

    return bind


def fields(parts: Parts = "*", *, type: Part = None) -> Binder:
    """`{a, b: c}`, or `Type {a, b: c}`. Each item, usually a `field`, gets the whole value."""
    pick, pick_type = every(parts), one(type)

    def bind(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
        written = pick_type(node)
        items = [each for each in pick(node) if each != written]
        whole = walk.short(_as_type(walk, written, value))
        for item in items:
            walk.bind(item, whole, leaf)
        walk.rest(node, (written, *items))
        return whole

    return bind


def field(key: Part, pattern: Part = None) -> Binder:
    """`key: pattern`. With no pattern, the key is also the name that is bound."""
    pick_key, pick_pattern = one(key), one(pattern)

    def bind(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
        named, inner = pick_key(node), pick_pattern(node)
        part = named and walk.use_member(value, named, READ)
        if inner is not None:
            walk.bind(inner, part, leaf)
        elif named is not None:
            leaf(walk, named, part)
        if named != node:
            walk.rest(node, (named, inner))
        return value

    return bind


def typed(pattern: Part, type: Part) -> Binder:
    """`Type name`: it matches only a value of that type."""
    pick_pattern, pick_type = one(pattern), one(type)

    def bind(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
        inner, written = pick_pattern(node), pick_type(node)
        value = _as_type(walk, written, value)
        walk.bind(inner, value, leaf)
        if written != node:
            walk.rest(node, (inner, written))
        return value

    return bind


def defaulted(pattern: Part, default: Part) -> Binder:
    """`pattern = default`."""
    pick_pattern, pick_default = one(pattern), one(default)

    def bind(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
        value = walk.short(value)
        fallback = walk.operand(pick_default(node), value)
        return walk.bind(pick_pattern(node), value or walk.flow.either((None, fallback)), leaf)

    return bind


def _as_type(walk: Walk, written: Node | None, value: Value) -> Value:
    """The value as one of a type. It keeps the value, whose type arguments the pattern does not repeat."""
    if written is None:
        return value
    wanted = Instance(walk.operand(written, None, TYPE))
    return wanted if value is None else Narrowed(walk.short(value), Test.INSTANCE, (wanted,))
