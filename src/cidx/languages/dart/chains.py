"""The grammar has no node for `a.b(c)` or `p.List<T>`, only a row of siblings. The first one lowers the whole row."""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from cidx.facts.expressions import Applied, Index, Local, Name
from cidx.facts.model import CALL, KIND_MASK, READ, TYPE, WRITE
from cidx.lower.calls import fill_call
from cidx.lower.definitions import body_frame, define, draft_of, header_of
from cidx.lower.parts import children_of, every, has_token, kinds, one
from cidx.lower.walk import Construct, Value, Walk, search

HEADS = kinds(
    *("identifier", "this", "super", "parenthesized_expression", "new_expression", "const_object_expression"),
    *("constructor_invocation", "string_literal", "list_literal", "set_or_map_literal", "decimal_integer_literal"),
)
_MEMBERS = kinds("unconditional_assignable_selector", "conditional_assignable_selector", "cascade_selector")
_WRAPPER, _CASCADE, _CALL = kinds("selector"), kinds("cascade_section"), kinds("argument_part")
LINKS = _WRAPPER | _CASCADE | (_MEMBERS - {"cascade_selector"})
_TYPES = kinds("type_identifier", "function_type", "record_type", "void_type")
_LAMBDA, _ARROW = kinds("function_expression"), kinds("function_expression_body")
_TESTS = frozenset({"test", "testWidgets", "group"})
_LONGEST_TITLE = 120
_name, _key, _assigned = one(":identifier"), one(":index_selector/#0"), one("after =")
_arguments, _generics, _string = every(":arguments/*"), one(":type_arguments"), one(":string_literal")


def following(node: Node) -> Node | None:
    found = node.next_sibling
    while found is not None and found.is_extra and not found.is_error:
        found = found.next_sibling
    return found


def preceding(node: Node) -> Node | None:
    found = node.prev_sibling
    while found is not None and found.is_extra and not found.is_error:
        found = found.prev_sibling
    return found


def links_after(node: Node) -> list[Node]:
    """In `() => f(x)`, the grammar may put `(x)` after the whole lambda."""
    found: list[Node] = []
    while True:
        after = following(node)
        if after is None and (body := node.parent) and body.type in _ARROW and node.type != "block" and body.parent:
            node = body.parent
        elif after is not None and after.type in LINKS:
            found.append(node := after)
        else:
            return found


def head(construct: Construct) -> Construct:
    """A value that selectors and cascades may follow."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        links = links_after(node)
        return _row(walk, node, construct, links, context, kind) if links else construct(walk, node, context, kind)

    return lower


def link(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """Lowered with its head. After anything else, it starts a row on an unknown value."""
    before = preceding(node)
    while before is not None and before.type in _ARROW | _LAMBDA and before.child_count:
        before = before.children[-1]
    if before is None or before.type not in HEADS | LINKS:
        _row(walk, node, lambda *_: None, [node, *links_after(node)], None, READ)


def _row(walk: Walk, node: Node, construct: Construct, links: Sequence[Node], context: Value, kind: int) -> Value:
    steps = [_unwrapped(each) for each in links if each.type not in _CASCADE]
    if steps and steps[0].type in _CALL:
        slot = walk.facts.bind()
        value = _call(walk, slot, construct(walk, node, slot, CALL), steps.pop(0))
    else:
        value = construct(walk, node, None if steps else context, READ)
    value = walk.short(_follow(walk, value, steps, kind))
    for section in (each for each in links if each.type in _CASCADE):
        source = _assigned(section)
        inner = [_unwrapped(each) for each in children_of(section) if not source or each.end_byte < source.start_byte]
        walk.lower(source, _follow(walk, value, inner, WRITE if source else READ))
    return value


def _unwrapped(link: Node) -> Node:
    return link.named_children[0] if link.type in _WRAPPER and link.named_child_count else link


def _follow(walk: Walk, value: Value, steps: Sequence[Node], kind: int) -> Value:
    slot = None
    for position, step in enumerate(steps):
        is_last = position == len(steps) - 1
        if step.type in _CALL:
            value, slot = _call(walk, slot or walk.facts.bind(), value, step), None
        elif step.type in _MEMBERS and (name := _name(step)):
            slot = None if is_last or steps[position + 1].type not in _CALL else walk.facts.bind()
            value = walk.use_member(value, name, CALL if slot else kind & KIND_MASK if is_last else READ, slot)
        elif step.type in _MEMBERS:
            container = walk.short(value)
            value = Index(container, walk.operand(_key(step))) if container else walk.lower(_key(step)) and None
        elif step.type == "type_arguments":
            value = Applied(walk.short(value), type_arguments(walk, step))
        elif not has_token(step, "!"):
            value = walk.lower(step) and None if step.type not in LINKS else None
    return value


def _call(walk: Walk, slot: Local, callee: Value, part: Node) -> Value:
    """`test('name', ...)` also defines a test."""
    outer, written = walk.frame, _arguments(part)
    if type(callee) is Name and callee.name in _TESTS and len(written) > 1 and (title := _string(written[0])):
        draft = draft_of(walk, header_of(walk, part, None), title, "test")
        draft.name, draft.flags = draft.name.strip("'\""), 0
        draft.signature = f"{callee.name}({walk.text_of(title)[:_LONGEST_TITLE]})".partition("\n")[0]
        walk.frame = body_frame(walk, define(walk, draft))
    fill_call(walk, slot, callee, written, types_in(_generics(part)))
    walk.frame = outer
    return callee and slot


def construction(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`new Type.name(...)`, `const Type(...)` or `Type<T>.name(...)`."""
    slot, parts = (
        walk.facts.bind(),
        [each for each in children_of(node) if each.type in ("type_identifier", "identifier")],
    )
    value: Value = None
    for part in parts:
        use, place = (CALL, slot) if part == parts[-1] else (READ, None)
        if part == parts[0]:
            value = walk.use_name(walk.name_of(part), part.start_point[0] + 1, use, place)
        else:
            value = walk.use_member(value, part, use, place)
        if (after := following(part)) is not None and after.type == "type_arguments":
            value = Applied(walk.short(value), type_arguments(walk, after))
    fill_call(walk, slot, value, _arguments(node))
    return value and slot


# Types


def types_in(node: Node | None) -> list[Node]:
    """The first node of each type among a node's children."""
    return [each for each in children_of(node) if each.type in _TYPES and not _is_after_a_dot(each)]


def first_type(node: Node) -> Node | None:
    return next(iter(types_in(node)), None)


def _is_after_a_dot(node: Node) -> bool:
    return (before := preceding(node)) is not None and before.type == "."


def type_arguments(walk: Walk, node: Node) -> tuple[Value, ...]:
    return tuple([walk.operand(each, None, TYPE) for each in types_in(node)])


def named_type(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    if _is_after_a_dot(node):
        return None
    kind, after, last = kind & KIND_MASK or TYPE, following(node), None
    if after is not None and after.type == "." and (last := following(after)) and last.type != "type_identifier":
        last = None
    value = walk.use_name(walk.name_of(node), node.start_point[0] + 1, TYPE if last else kind)
    if last is not None:
        value, after = walk.use_member(value, last, kind), following(last)
    if after is not None and after.type == "type_arguments":
        return Applied(walk.short(value), type_arguments(walk, after))
    return value


def stray_arguments(walk: Walk, node: Node, context: Value, kind: int) -> None:
    if (before := preceding(node)) is None or before.type != "type_identifier":
        search(walk, node, None, TYPE)
