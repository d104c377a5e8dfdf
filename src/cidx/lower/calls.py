"""Constructs for calls and their arguments."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from tree_sitter import Node

from cidx.facts.expressions import Applied, Call, Expected, Keyword, Local, Member, Name, Spread
from cidx.facts.model import CALL, READ, TYPE, WRITE, Binding
from cidx.lower.flow import Proof
from cidx.lower.parts import Part, Parts, every, one
from cidx.lower.walk import ATOMS, TEST, Construct, Value, Walk

Intrinsic = Callable[[Walk, Node, Name | Member, Sequence[Node]], Value]
"""A call that is really syntax. It gets the call, the callee and the arguments; None leaves them to the engine."""
Prover = Callable[[Walk, Call, Sequence[Node]], Proof]

_WHOLE = ATOMS | {Spread}  # arguments that are stored as they are


def call(
    callee: Part,
    arguments: Parts,
    *,
    receiver: Part = None,
    type_arguments: Parts = None,
    intrinsics: Mapping[str, Intrinsic] | None = None,
    proves: Prover | None = None,
    takes_all: bool = False,
    result: Callable[[Walk, Local, Call], Value] | None = None,
) -> Construct:
    """A call or a construction. Where the node has a `receiver`, the callee is the name of its member.

    `intrinsics` go by the callee's last name. `proves` says what the call shows in a condition, and `result` what its
    value is, if not that of the call. `takes_all` vouches that a function given as `arguments` skips no node.
    """
    pick_callee, pick_receiver = one(callee), one(receiver)
    pick_arguments, pick_types = every(arguments), every(type_arguments)
    special = intrinsics or {}
    is_partial = isinstance(arguments, str) and "/" in arguments and not arguments.endswith("/*")
    may_skip = is_partial or (callable(arguments) and not takes_all)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        slot = walk.facts.bind()
        function, holder = pick_callee(node), pick_receiver(node) if receiver else None
        if holder is not None and function is not None:
            target = walk.use_member(walk.lower(holder), function, CALL, slot)
        else:
            target = walk.lower(function or holder, slot, CALL)
        written = pick_arguments(node)
        generics = pick_types(node) if type_arguments else ()
        if may_skip or node.named_child_count > (3 if holder else 2) or node.has_error:
            walk.rest(node, (function, holder, *generics, *written))
        if special and (type(target) is Name or type(target) is Member) and target.name in special:
            value = special[target.name](walk, node, target, written)
            if value is not None:
                return value
        made = fill_call(walk, slot, target, written, generics, None if kind == CALL else context)
        if proves and kind == TEST:
            walk.proof = proves(walk, made, written)
        return result(walk, slot, made) if result else target and slot

    return lower


def fill_call(
    walk: Walk, slot: Local, callee: Value, written: Sequence[Node], generics: Sequence[Node] = (), place: Value = None
) -> Call:
    """Lowers the arguments of a call, each of which refers to the whole through its slot, and stores it there."""
    type_arguments = tuple([walk.operand(each, None, TYPE) for each in generics]) if generics else ()
    if type(callee) is Applied and not generics:
        type_arguments = callee.arguments
        callee = callee.generic
    if type(callee) is not Member:
        callee = walk.short(callee)
    if written:
        constructs = walk.constructs
        values: list[Value] = []
        outer = walk.keywords
        keywords = walk.keywords = []
        for argument in written:
            named = len(keywords)
            value = constructs[argument.kind_id](walk, argument, Expected(slot, len(values)), READ)
            values.append(value if type(value) in _WHOLE else walk.short(value))
            if named and named == len(keywords):
                keywords.append("")
        walk.keywords = outer
        place = walk.short(place) if walk.table.infers_from_place else None
        made = Call(callee, tuple(values), tuple(keywords), type_arguments, place)
    else:
        made = Call(callee, (), (), type_arguments)
    walk.facts.bindings[slot.index] = Binding(None, (made,))
    return made


def argument(name: Part, value: Part) -> Construct:
    """An argument that may go by a name. Outside a call's own arguments, the name is that of an unknown parameter."""
    pick_name, pick_value = one(name), one(value)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        keyword, inner = pick_name(node), pick_value(node)
        if keyword is not None:
            note_keyword(walk, walk.name_of(keyword), keyword, context)
        if node.named_child_count > (2 if keyword else 1):
            walk.rest(node, (keyword, inner))
        return walk.lower(inner, context)

    return lower


def note_keyword(walk: Walk, name: str, node: Node, context: Value) -> None:
    """Records that the argument in a place goes by a name."""
    slot = context.call if type(context) is Expected else None
    if slot is not None:
        walk.keywords.append(name)
    walk.use(name, node.start_point[0] + 1, WRITE, Keyword(slot, name))


def spread(value: Part = "#0", *, by_name: bool = False) -> Construct:
    pick = one(value)
    return lambda walk, node, context, kind: Spread(walk.operand(pick(node)), by_name)
