"""Constructs for operators, and what a condition proves about the variables in it."""

from __future__ import annotations

from collections.abc import Callable, Collection

from tree_sitter import Node

from cidx.facts.expressions import Instance, Member, Name, Narrowed, Test, This
from cidx.facts.model import TYPE
from cidx.lower.flow import FIXED, NO_PROOF, Changes, Proof, Variable
from cidx.lower.parts import Part, one
from cidx.lower.patterns import declare_local
from cidx.lower.walk import TEST, Construct, Value, Walk

MOST_PROOFS = 12

Operand = tuple[Node, Value]


def condition(walk: Walk, node: Node | None, context: Value = None) -> tuple[Value, Proof]:
    walk.proof = NO_PROOF
    value = walk.lower(node, context, TEST)
    proof, walk.proof = walk.proof, NO_PROOF
    return value, proof


def subject(walk: Walk, node: Node, value: Value) -> Variable | None:
    """What a test of this node narrows: a local, `this`, a free name or a member."""
    if node.end_byte - node.start_byte < 80 and (variable := walk.frame.names.get(walk.name_of(node))):
        return variable
    known = next((each for each in walk.narrowed.values() if each.value is value), None)
    if known is None and isinstance(value, Member | Name | This):
        if len(walk.narrowed) > 8 * MOST_PROOFS:
            del walk.narrowed[next(iter(walk.narrowed))]
        known = walk.narrowed.setdefault(value, Variable(value, FIXED, walk.frame.function, value))
    return known


def tested(walk: Walk, node: Node, value: Value, test: int, *evidence: Value) -> Proof:
    """What putting a node's value to a `Test` proves."""
    variable = subject(walk, node, value)
    if variable is None:
        return NO_PROOF
    whole, evidence = walk.short(value), tuple(map(walk.short, evidence))
    return {variable: Narrowed(whole, test, evidence)}, {variable: whole and Narrowed(whole, test, evidence, False)}


def negated(proof: Proof) -> Proof:
    return proof if proof is NO_PROOF else (proof[1], proof[0])


def negation(operand: Part, value: Value = None) -> Construct:
    pick = one(operand)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        _, proof = condition(walk, pick(node))
        if kind == TEST:
            walk.proof = negated(proof)
        return value

    return lower


def type_test(
    of: Part, type: Part = None, pattern: Part = None, *, value: Value = None, is_negated: Part = None
) -> Construct:
    """`of is Type`, `of is Type pattern` or `let pattern = of`. The pattern's names are declared in this scope."""
    pick_of, pick_type, pick_pattern, pick_negation = one(of), one(type), one(pattern), one(is_negated)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        inner, written, target = pick_of(node), pick_type(node), pick_pattern(node)
        held = walk.operand(inner)
        proof = NO_PROOF
        if written is not None:
            wanted = Instance(walk.operand(written, None, TYPE))
            proof = tested(walk, inner, held, Test.INSTANCE, wanted) if inner and kind == TEST else NO_PROOF
            walk.bind(target, wanted, declare_local)
        else:
            variable = inner and subject(walk, inner, held)
            matched = walk.bind(target, held, declare_local)
            if variable and matched is not held and isinstance(matched, Narrowed | Instance):
                proof = {variable: matched}, {}
        walk.rest(node, (inner, written, target))
        if kind == TEST:
            walk.proof = negated(proof) if pick_negation(node) else proof
        return value

    return lower


def binary(
    left: Part = "left",
    operator: Part = "operator",
    right: Part = "right",
    *,
    both: Collection[str] = ("&&",),
    either: Collection[str] = ("||",),
    fallback: Collection[str] = (),
    logical: Value = None,
    result: Callable[[Walk, str, Value, Value], Value] | None = None,
    proves: Callable[[Walk, str, Operand, Operand], Proof] | None = None,
) -> Construct:
    """`left operator right`. `both` and `either` short-circuit, and give `logical`, or else one of their operands.

    `fallback` are operators such as `??`. For all others, `result` gives the value and `proves` what a test shows.
    """
    pick_left, pick_operator, pick_right = one(left), one(operator), one(right)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        first, sign, second = pick_left(node), pick_operator(node), pick_right(node)
        word = sign.type if sign else ""
        if node.named_child_count != 2:
            walk.rest(node, (first, second))
        if word in both or word in either:
            value, proof = _connect(walk, first, second, word in both, context)
            if kind == TEST:
                walk.proof = proof
            return logical or value
        if word in fallback:
            value = walk.operand(first, context)
            mark = walk.flow.open_branch()
            other = walk.operand(second, context)
            changes = walk.flow.close_branch(mark)
            walk.flow.join(({}, changes))
            return value if changes is None else walk.flow.either((value, other))
        one_value, other_value = walk.lower(first), walk.lower(second)
        if proves and kind == TEST and first and second:
            walk.proof = proves(walk, word, (first, one_value), (second, other_value))
        return result(walk, word, one_value, other_value) if result else None

    return lower


def _connect(walk: Walk, first: Node | None, second: Node | None, is_and: bool, context: Value) -> tuple[Value, Proof]:
    flow = walk.flow
    one_value, left = condition(walk, first, context)
    assumed, skipped = left if is_and else negated(left)
    mark = flow.open_branch()
    flow.assume(assumed)
    other_value, right = condition(walk, second, context)
    changes = flow.close_branch(mark)
    if changes is None:  # `condition or raise`
        flow.assume(skipped)
    elif assigned := {each: value for each, value in changes.items() if assumed.get(each, each) is not value}:
        flow.join(({}, assigned))
    value = other_value if is_and else flow.either((walk.short(one_value), walk.short(other_value)))
    if left is NO_PROOF and right is NO_PROOF:
        return value, NO_PROOF
    reached, failed = right if is_and else negated(right)
    certain = assumed | reached
    shared: Changes = {each: flow.either((held, failed[each])) for each, held in skipped.items() if each in failed}
    if len(certain) > MOST_PROOFS:
        return value, NO_PROOF
    return value, (certain, shared) if is_and else (shared, certain)


def assertion(tested_part: Part = "#0") -> Construct:
    """What it asserts holds from here on."""
    pick = one(tested_part)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> None:
        inner = pick(node)
        _, proof = condition(walk, inner)
        walk.rest(node, (inner,))
        walk.flow.assume(proof[0])

    return lower
