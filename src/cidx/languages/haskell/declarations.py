"""What the table cannot say of Haskell: equations, whose `where` comes after its uses, and what each form names."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from cidx.facts.expressions import Name
from cidx.facts.model import CALL, READ, TYPE, Flag
from cidx.languages.haskell.modules import COMMENT
from cidx.lower import patterns
from cidx.lower.builder import one_line
from cidx.lower.definitions import body_frame, define, draft_of, header_of
from cidx.lower.frames import Draft
from cidx.lower.parts import Part, Parts, every, kinds, one
from cidx.lower.walk import Construct, Leaf, Value, Walk

_TYPE_NAME = re.compile(r"(?:[A-Z]\w*\.)*([A-Z][\w']*)")
_NAMES = kinds("variable", "constructor", "constructor_operator", "operator", "prefix_id")
_CALLEES = kinds("variable", "qualified", "operator", "infix_id")
_name, _pattern, _match = one("name"), one("pattern"), one("match")
_field, _module, _id = one("field/:variable"), one("module"), one("id")
_patterns, _infix = every("patterns|pattern"), one(":infix")
_operator, _operands = one("operator/:variable|operator"), every("left_operand+right_operand")
_local_binds = every("binds/*")


def _head(node: Node) -> tuple[Node | None, Sequence[Node]]:
    """The name that a clause defines, and its parameters. An operator stands between the two of them."""
    infix = _infix(node) if node.type == "function" else None
    return (_operator(infix), _operands(infix)) if infix else (_name(node), _patterns(node))


def has_pattern(walk: Walk, node: Node) -> bool:
    return _pattern(node) is not None and _match(node) is None


def end_at_the_code(walk: Walk, draft: Draft) -> None:
    """Layout makes a declaration run on over the comments that follow it."""
    node = draft.node
    while code := [child for child in node.children if not child.is_extra and child.end_byte > child.start_byte]:
        node = code[-1]
    draft.end_line = min(draft.end_line, node.end_point[0] + 1)


def first_line_only(walk: Walk, draft: Draft) -> None:
    draft.signature = one_line(walk.source[draft.node.start_byte : draft.node.end_byte].partition(b"\n")[0]).rstrip(
        " {="
    )


def instance_owner(walk: Walk, node: Node) -> str:
    text = walk.text_of(node)
    if text.startswith("["):
        return "List"
    found = _TYPE_NAME.search(text)
    return found[1] if found else "Tuple" if text.startswith("(") else text


def named(kind: str, names: Parts, flags: int = 0) -> Construct:
    """A declaration of some names with their type. Inside a function, they are locals."""
    pick = every(names)

    def lower(walk: Walk, node: Node, context: Value, _: int) -> None:
        found, frame = [each for each in pick(node) if each.type in _NAMES], walk.frame
        in_class = frame.in_type and frame.parent >= 0 and walk.facts.definitions[frame.parent].kind == "interface"
        header = header_of(walk, node, None)
        header.flags |= Flag.ABSTRACT if in_class and flags else flags
        for name in found:
            if frame.in_body:
                walk.note_local(walk.name_of(name), name.start_point[0] + 1)
                continue
            draft = draft_of(walk, header, name, kind)
            if flags:
                draft.signature = one_line(COMMENT.sub(b" ", walk.source[node.start_byte : node.end_byte]))
            define(walk, draft)
        walk.rest(node, found, TYPE if found and kind != "constant" else READ)

    return lower


def let(walk: Walk, node: Node, context: Value, kind: int) -> None:
    _declare_binds(walk, node)
    walk.rest(node, ())


def _declare_binds(walk: Walk, node: Node) -> None:
    """The names of a `let` or a `where` are visible throughout what it belongs to."""
    for bind in _local_binds(node):
        if bind.type != "signature":
            walk.bind(_head(bind)[0] or _pattern(bind), None, patterns.declare_local)


def equation(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """One clause of a function; or a lambda, an alternative or a `let`, which bind names in the same way."""
    (name, parameters), outer, index = _head(node), walk.frame, -1
    if name is not None and not outer.in_body:
        index = define(walk, draft_of(walk, header_of(walk, node, None), name, "function", _match(node)))
    walk.frame, scope = body_frame(walk, index), walk.open_scope()
    for each in parameters:
        walk.bind(each, None, patterns.declare_local)
    _declare_binds(walk, node)
    walk.rest(node, (name, *parameters))
    walk.close_scope(scope)
    walk.frame = outer


def applied(callee: Part) -> Construct:
    pick = one(callee)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> None:
        function = pick(node)
        walk.lower(function, None, CALL if function and function.type in _CALLEES else READ)
        walk.rest(node, (function,))

    return lower


def qualified(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    name = _id(node)
    use = TYPE if name and name.type == "name" and kind == READ else kind
    return name and walk.use_member(walk.lower(_module(node)), name, use)


def field_use(kind: int) -> Construct:
    """`field = ...` in a record. A field is a function of the module, and no variable hides it."""

    def lower(walk: Walk, node: Node, context: Value, _: int) -> None:
        if field := _field(node):
            walk.use(walk.name_of(field), field.start_point[0] + 1, kind, Name(walk.name_of(field)))
        walk.rest(node, (field, _pattern(node)))

    return lower


def field_pattern(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
    """With no pattern, it binds the field's own name."""
    field_use(CALL)(walk, node, None, READ)
    walk.bind(_pattern(node) or _field(node), None, leaf)
    return value
