"""How a table names the parts of a node.

    "body"        the child in that field            ":a,b"     a named child of one of those kinds
    "#0", "#-1"   a named child by position          "*"        any named child
    "after ="     the named child after a token      "."        the node itself
    "a/b"         `b` of `a`                         "a|b"      `a`, or else `b`
    "a+b"         all of `a`, then all of `b`

Comments never count. A function of the node serves where this notation does not.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise

from tree_sitter import Node

Pick = Callable[[Node], Node | None]
PickAll = Callable[[Node], Sequence[Node]]
Part = str | Pick | None
Parts = str | PickAll | None

# All that the loaded tables have named, for the test that checks them against their grammars.
FIELDS: set[str] = set()
KINDS: set[str] = set()
TOKENS: set[str] = set()


def children_of(node: Node | None) -> list[Node]:
    """The named children without comments. Broken code counts as a child, since it holds names."""
    return [] if node is None else [child for child in node.named_children if not child.is_extra or child.is_error]


def has_token(node: Node, token: str) -> bool:
    return any(child.type == token for child in node.children)


def kinds(*names: str) -> frozenset[str]:
    """Kinds of node that code compares with. Naming them here has them checked against the grammar."""
    KINDS.update(names)
    return frozenset(names)


def one(part: Part) -> Pick:
    """Finds the first node that a part names."""
    if part is None:
        return lambda node: None
    return _one(part) if isinstance(part, str) else part


def every(parts: Parts) -> PickAll:
    """Finds all the nodes that a part names."""
    if parts is None:
        return lambda node: ()
    return _every(parts) if isinstance(parts, str) else parts


@cache
def _one(written: str) -> Pick:
    if "|" in written:
        first, second = map(_one, written.split("|", 1))
        return lambda node: first(node) or second(node)
    if "/" in written:
        outer, inner = map(_one, written.split("/", 1))
        return lambda node: (found := outer(node)) and inner(found)
    if written.isidentifier():
        FIELDS.add(written)
        return lambda node: node.child_by_field_name(written)
    pick_all = _every(written)
    if written == "#0":  # the commonest, and nearly always the first named child
        return _first_child
    return lambda node: found[0] if (found := pick_all(node)) else None


def _first_child(node: Node) -> Node | None:
    first = node.named_child(0) if node.named_child_count else None
    return next(iter(children_of(node)), None) if first is not None and first.is_extra else first


@cache
def _every(written: str) -> PickAll:
    if "+" in written:
        earlier, later = map(_every, written.split("+", 1))
        return lambda node: [*earlier(node), *later(node)]
    if "|" in written:
        first, second = map(_every, written.split("|", 1))
        return lambda node: first(node) or second(node)
    if written.endswith("/*") and (field := written[:-2]).isidentifier():
        holder = _one(field)
        return lambda node: children_of(holder(node))
    if "/" in written:
        outer, inner = map(_every, written.split("/", 1))
        return lambda node: [each for found in outer(node) for each in inner(found)]
    if written == ".":
        return lambda node: (node,)
    if written == "*":
        return children_of
    if written.startswith(":"):
        wanted = kinds(*written[1:].split(","))
        return lambda node: [child for child in node.named_children if child.type in wanted]
    if written.startswith("#"):
        position = int(written[1:])
        return lambda node: children_of(node)[position : position + 1 or None]
    if written.startswith("after "):
        TOKENS.add(token := written.removeprefix("after "))
        return lambda node: _after(node, token)
    FIELDS.add(written)
    return lambda node: [child for child in node.children_by_field_name(written) if child.is_named]


def _after(node: Node, token: str) -> list[Node]:
    children = [child for child in node.children if not child.is_extra]
    return [child for before, child in pairwise(children) if before.type == token and child.is_named]
