"""Destructuring: each key is a use of a member, and a local named after its key may only carry that member."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Node

from cidx.facts.expressions import Member
from cidx.facts.model import READ, Binding
from cidx.languages.typescript.state import key, line_of
from cidx.lower.parts import kinds
from cidx.lower.walk import Leaf, Value, Walk

SHORTHAND = "shorthand_property_identifier_pattern"
_NAMES = kinds("identifier", SHORTHAND)
_WITH_DEFAULT = kinds("assignment_pattern", "object_assignment_pattern")


def names(pattern: Node | None) -> Iterator[Node]:
    """The names that a pattern declares, with nothing recorded."""
    pending = [pattern]
    while pending:
        node = pending.pop()
        if node is None:
            continue
        if node.type in _NAMES:
            yield node
        elif node.type in _WITH_DEFAULT:
            pending.append(node.child_by_field_name("left"))
        elif node.type == "pair_pattern":
            pending.append(node.child_by_field_name("value"))
        else:
            pending += reversed(node.named_children)


def items(pattern: Node) -> list[Node]:
    """Those of an array pattern. A comma stands for the hole before it."""
    children = [child for child in pattern.children if not child.is_extra]
    return [each for before, each in pairwise(children) if before.type in ("[", ",") and each.type != "]"]


def keyed(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
    """`key`, `key = default` or `key: pattern`."""
    named = node.child_by_field_name("key") or node.child_by_field_name("left") or node
    name = key(walk, named)
    member = Member(value, name)
    if name:
        walk.facts.use(name, line_of(named), READ, member)
    part: Value = member if name and value else None
    if default := node.child_by_field_name("right"):
        fallback = walk.operand(default, part)
        part = part or walk.flow.either((None, fallback))
    if named.type == SHORTHAND:
        leaf(walk, named, part)
        carry(walk, named, member)
    else:
        walk.bind(node.child_by_field_name("value"), part, leaf)
    return value


def carry(walk: Walk, name_node: Node, member: Member | None = None) -> None:
    """Notes that a local holds the member of its name. Before its declaration, the member is still to come."""
    variable = walk.frame.names.get(walk.text_of(name_node))
    if variable is not None and variable.target is None:
        carriers = walk.state.carriers
        slot = carriers[variable] = carriers.get(variable) or walk.facts.bind()
        walk.facts.bindings[slot.index] = Binding(None, (member,), line_of(name_node))
