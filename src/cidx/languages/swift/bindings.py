"""Where Swift declares variables: in patterns, and in the conditions of `if`, `guard` and `while`."""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from cidx.facts.expressions import Instance, Member, Special
from cidx.facts.model import READ, TYPE
from cidx.languages.swift.vocabulary import IMPLICIT
from cidx.lower import names
from cidx.lower.parts import children_of, kinds, one
from cidx.lower.patterns import declare_local
from cidx.lower.walk import Leaf, Value, Walk

_NAME, _PATTERN, _BINDING = kinds("simple_identifier"), kinds("pattern"), kinds("value_binding_pattern")
_ANNOTATION, _ELSE = kinds("type_annotation"), kinds("else")
_name = one(":simple_identifier")


def irrefutable(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
    """A pattern of a declaration or a loop, all of whose names are new."""
    _match(walk, node.children, value, leaf, True)
    return value


def refutable(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """A pattern after `case` or `catch`, whose names are new only after `let` or `var`."""
    _match(walk, node.children, context, declare_local, False)


def _match(walk: Walk, parts: Sequence[Node], value: Value, leaf: Leaf, binds: bool) -> None:
    """A pattern is a flat list of tokens and smaller patterns. The types of a value's parts are not followed."""
    parts = [each for each in parts if not each.is_extra or each.is_error]
    words = ["", *(each.type for each in parts), ""]
    if "as" in words[:-2]:
        position = words.index("as")
        value, parts = Instance(walk.operand(parts[position], None, TYPE)), parts[: position - 1]
    start = next((at for at, each in enumerate(parts) if each.type not in _BINDING | {"case"}), 0)
    subject = value if words[start + 1] == "." else None
    if "(" in words or "." in words:
        value = None
    for before, part, after in zip(words, parts, words[2:], strict=False):
        if part.type in _BINDING:
            binds = True
        elif part.type in _PATTERN:
            _match(walk, part.children, value, leaf, binds)
        elif not part.is_named:
            continue
        elif part.type not in _NAME:
            walk.lower(part)
        elif before == "." and subject is not None and part == parts[start + 1]:
            name = walk.name_of(part)
            walk.use(name, part.start_point[0] + 1, READ, Special(IMPLICIT, (Member(walk.short(subject), name),)))
        elif before == ".":
            walk.use_member(None, part)
        elif after == ":":
            names.label(walk, part, None, READ)
        elif binds:
            leaf(walk, part, value)
        else:
            walk.lower(part)


def _conditions(walk: Walk, parts: Sequence[Node]) -> None:
    """Conditions with commas between them, in one flat list."""
    clause: list[Node] = []
    depth = 0
    for part in (*parts, None):
        if part is not None and (part.type != "," or depth):
            depth += (part.type == "(") - (part.type == ")")
            clause += [part] if not part.is_extra or part.is_error else []
        else:
            _condition(walk, clause)
            clause = []


def _condition(walk: Walk, parts: Sequence[Node]) -> None:
    """`let x` with no value unwraps the `x` around it, and so declares nothing new."""
    sign = next((position for position, each in enumerate(parts) if each.type == "="), len(parts))
    values = [walk.operand(each) for each in parts[sign + 1 :] if each.is_named]
    if not values:
        for part in parts:
            walk.lower(part if part.is_named else None)
        return
    written = next((each for each in parts[:sign] if each.type in _ANNOTATION), None)
    value = Instance(walk.operand(written, None, TYPE)) if written else values[-1]
    _match(walk, [each for each in parts[:sign] if each != written], value, declare_local, False)


def _split(node: Node) -> tuple[list[Node], list[Node], list[Node]]:
    """The conditions of a statement, what follows them up to `else`, and the rest."""
    children = node.children
    otherwise = next((at for at, each in enumerate(children) if each.type in _ELSE), len(children))
    body = next((at for at, each in enumerate(children[:otherwise]) if each.type == "{"), otherwise)
    return children[1:body], children[body:otherwise], children[otherwise:]


def _lower_all(walk: Walk, parts: Sequence[Node]) -> None:
    for part in parts:
        if part.is_named:
            walk.lower(part)


def conditional(walk: Walk, node: Node, context: Value, kind: int) -> None:
    conditions, body, otherwise = _split(node)
    scope = walk.open_scope()
    _conditions(walk, conditions)
    _lower_all(walk, body)
    walk.close_scope(scope)
    _lower_all(walk, otherwise)


def guard(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """Its variables are for the code after it, not for its `else`."""
    conditions, body, otherwise = _split(node)
    _lower_all(walk, [*body, *otherwise])
    _conditions(walk, conditions)


def switch(walk: Walk, node: Node, context: Value, kind: int) -> None:
    asked = one("expr")(node)
    subject = walk.operand(asked)
    for child in children_of(node):
        walk.lower(child if child != asked else None, subject)


def entry(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """One case. Its context is the subject."""
    for child in children_of(node):
        walk.lower(child, context if child.type == "switch_pattern" else None)


def observer(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`set(value)`, `willSet(value)` or `didSet(value)`."""
    if name := _name(node):
        walk.declare(name, None, None)
    walk.rest(node, (name,))
