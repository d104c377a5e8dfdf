"""Destructuring: each name in a pattern gets its part of the value, and each key is a use of a member."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from cidx.facts.expressions import Either, Expr, Member, Unpacked
from cidx.facts.model import READ
from cidx.languages.typescript.walk.state import Walk, last_named

SHORTHAND = "shorthand_property_identifier_pattern"
NAMES = frozenset({"identifier", SHORTHAND})
_WITH_DEFAULT = frozenset({"assignment_pattern", "object_assignment_pattern"})


def names(pattern: Node | None) -> Iterator[Node]:
    """The names that a pattern declares, with nothing recorded."""
    pending = [pattern]
    while pending:
        node = pending.pop()
        if node is None:
            continue
        if node.type in NAMES:
            yield node
        elif node.type in _WITH_DEFAULT:
            pending.append(node.child_by_field_name("left"))
        elif node.type == "pair_pattern":
            pending.append(node.child_by_field_name("value"))
        else:
            pending += reversed(node.named_children)


def destructure(walk: Walk, pattern: Node | None, value: Expr | None) -> list[tuple[Node, Expr | None]]:
    """The targets of a pattern, each with the value that it receives."""
    found: list[tuple[Node, Expr | None]] = []
    _collect(walk, pattern, value, found)
    return found


def _collect(walk: Walk, pattern: Node | None, value: Expr | None, found: list[tuple[Node, Expr | None]]) -> None:
    if pattern is None or (node_type := pattern.type) == "comment":
        return
    if node_type == "object_pattern":
        value = walk.atom(value)
        for part in pattern.named_children:
            _collect(walk, *_property(walk, part, value), found)
    elif node_type == "array_pattern":
        value, position = walk.atom(value), 0
        for part in pattern.children:
            position += part.type == ","
            if part.is_named:
                whole = part.type == "rest_pattern" or value is None
                _collect(walk, part, value if whole else Unpacked(value, position), found)
    elif node_type in _WITH_DEFAULT:
        value = walk.atom(value)
        default = walk.atom(walk.value(pattern.child_by_field_name("right"), value))
        _collect(walk, pattern.child_by_field_name("left"), Either((None, default)) if value is None else value, found)
    elif node_type == "rest_pattern":
        _collect(walk, last_named(pattern), value, found)
    else:
        found.append((pattern, value))


def _property(walk: Walk, part: Node, value: Expr | None) -> tuple[Node | None, Expr | None]:
    """The pattern that one property fills, and what it is filled with."""
    target: Node | None = part
    if part.type == "pair_pattern":
        key, target = part.child_by_field_name("key"), part.child_by_field_name("value")
    elif part.type == "object_assignment_pattern":
        key = part.child_by_field_name("left")
    elif part.type in NAMES:
        key = part
    else:
        return part, value
    if key is None or not (name := walk.key(key)):
        return target, None
    walk.use(name, key, READ, Member(value, name))
    return target, Member(value, name)
