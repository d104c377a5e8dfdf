"""Constructs for blocks, branches, loops and the ways out of them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Element, Instance, Narrowed
from cidx.facts.model import READ, TYPE, Flag
from cidx.lower.conditions import MOST_PROOFS, condition, negated, subject
from cidx.lower.flow import MOST_OPTIONS, Changes
from cidx.lower.parts import Part, Parts, children_of, every, kinds, one
from cidx.lower.patterns import declare_local
from cidx.lower.walk import Construct, Leaf, Value, Walk, search, spread_keys


def scoped(inner: Construct = search) -> Construct:
    """The names that a construct declares end with its node."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        mark = walk.open_scope()
        value = inner(walk, node, context, kind)
        walk.close_scope(mark)
        return value

    return lower


def in_body(inner: Construct = search) -> Construct:
    """Code that stands among definitions, such as an initialiser block: what it declares is local."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        outer = walk.frame
        if not outer.in_body:
            walk.frame = replace(outer, in_body=True, in_type=False, owner="", placement=outer.placement | Flag.LOCAL)
        value = inner(walk, node, context, kind)
        walk.frame = outer
        return value

    return lower


def statements(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """Statements whose value is that of the last."""
    return _last_of(walk, node.named_children, context)


def block(*, has_value: bool = False, hoist: Callable[[Walk, Sequence[Node]], None] | None = None) -> Construct:
    """Statements in a scope of their own. `hoist` declares what may be used before its declaration."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        mark, children = walk.open_scope(), node.named_children
        if hoist:
            hoist(walk, children)
        value = _last_of(walk, children, context if has_value else None)
        walk.close_scope(mark)
        return value if has_value else None

    return lower


def _last_of(walk: Walk, children: Sequence[Node], context: Value) -> Value:
    last = next((child for child in reversed(children) if not child.is_extra), None)
    constructs, value = walk.constructs, None
    for child in children:
        if child is last:
            value = constructs[child.kind_id](walk, child, context, READ)
        else:
            constructs[child.kind_id](walk, child, None, READ)
    return value


# Branches


def conditional(
    test: Part = "condition",
    then: Part = "consequence",
    otherwise: Parts = "alternative",
    *,
    chained: str = "",
    inverted: bool = False,
    reach: Literal["then", "statement", "beyond"] = "statement",
) -> Construct:
    """`if`, as a statement or an expression. A clause of a `chained` kind (`elif`) has the same first two parts.

    `reach` says how far the names that the condition declares are visible. `inverted` is for `unless`.
    """
    pick_test, pick_then, pick_otherwise, chains = one(test), one(then), every(otherwise), kinds(*chained.split())

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        flow, others = walk.flow, pick_otherwise(node)
        scope = -1 if reach == "beyond" else walk.open_scope()
        context = walk.short(context)
        start, had_ended, flow.has_ended = flow.open_branch(), flow.has_ended, False
        ends: list[tuple[Value, Changes | None]] = []
        for clause in (node, *others):
            if clause is not node and clause.type not in chains:
                ends.append(_branch(walk, start, clause, {}, context))
                break
            asked, body = pick_test(clause), pick_then(clause)
            if clause.named_child_count > 2 + (len(others) if clause is node else 0):
                walk.rest(clause, (asked, body, *others))
            _, proof = condition(walk, asked)
            if_true, if_false = negated(proof) if inverted else proof
            ends.append(_branch(walk, start, body, if_true, context))
            if len(ends) < MOST_PROOFS:
                flow.assume(if_false)
            if reach == "then":
                walk.close_scope(scope)
                walk.open_scope()
        else:
            ends.append((walk.table.null, flow.changes_since(start)))
        flow.undo(start)
        if reach != "beyond":
            walk.close_scope(scope)
        flow.join([changes for _, changes in ends])
        flow.has_ended |= had_ended
        return flow.either([value for value, changes in ends if changes is not None]) if others else None

    return lower


def _branch(walk: Walk, start: int, body: Node | None, proof: Changes, context: Value) -> tuple[Value, Changes | None]:
    """The value of one branch, and all that changed from `start` to its end."""
    flow = walk.flow
    mark = flow.open_branch()
    flow.assume(proof)
    value = walk.operand(body, context)
    changes = flow.close_branch(mark)
    return value, changes if changes is None or mark == start else flow.changes_since(start) | changes


Matcher = Callable[[Walk, Sequence[Node], Node | None, Value], None]
"""Lowers the labels of one case, inside its branch. It also gets the subject, and the subject's value."""


def match_patterns(walk: Walk, labels: Sequence[Node], asked: Node | None, value: Value) -> None:
    """Labels that are patterns. A subject that they all give a type is narrowed."""
    variable = asked and subject(walk, asked, value)
    matched = [walk.bind(label, value, declare_local) for label in labels]
    if variable and matched and all(each is not value and isinstance(each, Narrowed | Instance) for each in matched):
        walk.flow.set(variable, walk.flow.either(matched))


def match_values(walk: Walk, labels: Sequence[Node], asked: Node | None, value: Value) -> None:
    """Labels that are expressions."""
    for label in labels:
        walk.lower(label, value)


class Case(NamedTuple):
    """The parts of one case. All its other children are its body."""

    labels: Parts = None
    guard: Part = None
    match: Matcher = match_patterns


def switch(asked: Part, body: Part, cases: Mapping[str, Case], *, breaks: bool = False) -> Construct:
    """`switch` or `match`, whose cases are among the children of `body`. If it `breaks`, a jump leaves only it."""
    pick_asked, pick_body = one(asked), one(body)
    forms = {kind: (every(case.labels), one(case.guard), case.match) for kind, case in spread_keys(cases).items()}
    kinds(*forms)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        flow, scope, context = walk.flow, walk.open_scope(), walk.short(context)
        tested, arms = pick_asked(node), [each for each in children_of(pick_body(node)) if each.type in forms]
        walk.rest(node, (tested, *arms))
        held = walk.operand(tested)
        outer = flow.exits, flow.exit_mark
        if breaks:
            flow.exits, flow.exit_mark = [], flow.open_branch()
        had_ended, flow.has_ended = flow.has_ended, False
        ends: list[tuple[Value, Changes | None]] = []
        for arm in arms:
            pick_labels, pick_guard, match = forms[arm.type]
            inner, mark = -1 if breaks else walk.open_scope(), flow.open_branch()
            labels, guard = pick_labels(arm), pick_guard(arm)
            match(walk, labels, tested, held)
            flow.assume(condition(walk, guard)[1][0])
            after = max((each.end_byte for each in (*labels, guard) if each), default=0)
            walk.rest(arm, (*labels, guard, *(code := [c for c in arm.named_children if c.start_byte >= after])))
            value = walk.short(_last_of(walk, code, context))
            ends.append((value, flow.close_branch(mark)))
            if not breaks:
                walk.close_scope(inner)
        exits = flow.exits if breaks else []
        flow.exits, flow.exit_mark = outer
        walk.close_scope(scope)
        flow.join([{}, *(changes for _, changes in ends), *exits])
        flow.has_ended = had_ended
        values = [value for value, changes in ends if changes is not None]
        return flow.either(values) if values else None

    return lower


def attempt(handlers: str, always: str = "") -> Construct:
    """`try`. Its children are of the kinds `handlers`, of the kinds `always`, or else what is tried."""
    catching, finishing = kinds(*handlers.split()), kinds(*always.split())

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        flow, children = walk.flow, node.named_children
        had_ended, flow.has_ended = flow.has_ended, False
        scope, mark = walk.open_scope(), flow.open_branch()
        values = [_last_of(walk, [each for each in children if each.type not in catching | finishing], context)]
        partly = flow.changes_since(mark)
        ends = [flow.close_branch(mark)]
        walk.close_scope(scope)
        for child in children:
            if child.type in catching:
                flow.join(({}, partly))
                values.append(walk.lower(child, context))
                ends.append(flow.close_branch(mark))
        flow.join(ends)
        has_ended, flow.has_ended = flow.has_ended or had_ended, False
        _last_of(walk, [each for each in children if each.type in finishing], None)
        flow.has_ended |= has_ended
        return flow.either([walk.short(value) for value, end in zip(values, ends, strict=True) if end is not None])

    return lower


# Loops


def loop(test: Part = "condition", body: Part = "body", *, before: Parts = None, inverted: bool = False) -> Construct:
    """`while`, or a counting `for`, whose initialisers come `before`."""
    pick_test, pick_body, pick_before = one(test), one(body), every(before)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> None:
        asked, inner, first = pick_test(node), pick_body(node), pick_before(node)
        scope = walk.open_scope()
        _last_of(walk, first, None)
        _repeat(walk, inner, lambda: walk.flow.assume(condition(walk, asked)[1][inverted]))
        _maybe(walk, node, (asked, inner, *first))
        walk.close_scope(scope)

    return lower


def each(
    pattern: Part,
    iterable: Part,
    body: Part = "body",
    *,
    type: Part = None,
    element: Callable[[Walk, Node, Value], Value] | None = None,
    leaf: Leaf = declare_local,
) -> Construct:
    """`for pattern in iterable`. `element` gives what the pattern matches, if that is not just an element."""
    pick_pattern, pick_iterable, pick_body, pick_type = one(pattern), one(iterable), one(body), one(type)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> None:
        target, source, inner, written = pick_pattern(node), pick_iterable(node), pick_body(node), pick_type(node)
        items, declared = walk.operand(source), walk.operand(written, None, TYPE)
        value = Instance(declared) if declared else element(walk, node, items) if element else items and Element(items)
        scope = walk.open_scope()
        _repeat(walk, inner, lambda: walk.bind(target, value, leaf))
        _maybe(walk, node, (target, source, inner, written))
        walk.close_scope(scope)

    return lower


def _repeat(walk: Walk, body: Node | None, start: Callable[[], object]) -> None:
    """The body is walked once. What it assigns reaches its earlier lines through the slots of their variables."""
    flow, function = walk.flow, walk.frame.function
    outer = flow.exits, flow.exit_mark, flow.has_ended, flow.new_region()
    flow.exits, flow.exit_mark, flow.has_ended = [], flow.open_branch(), False
    function.loops += 1
    held = len(flow.looping)
    start()
    walk.lower(body)
    ends = [{}, flow.close_branch(flow.exit_mark), *flow.exits]
    function.loops -= 1
    while not function.loops and len(flow.looping) > held:
        flow.looping.pop().slots = ()
    flow.exits, flow.exit_mark, had_ended, flow.region = outer
    flow.join(ends)
    flow.has_ended = had_ended


def _maybe(walk: Walk, node: Node, seen: Sequence[Node | None]) -> None:
    """The other parts of a loop, such as its `else`, which may not run."""
    if node.named_child_count != len(seen) - seen.count(None) or node.has_error:
        flow = walk.flow
        had_ended, mark = flow.has_ended, flow.open_branch()
        walk.rest(node, seen)
        flow.join(({}, flow.close_branch(mark)))
        flow.has_ended = had_ended


# Ways out


def add_result(walk: Walk, value: Value) -> None:
    function = walk.frame.function
    if function.returns is None and len(function.results) <= MOST_OPTIONS:
        function.results.append(walk.short(value) if len(function.results) < MOST_OPTIONS else None)


def returning(value: Part = "#0") -> Construct:
    pick = one(value)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> None:
        inner = pick(node)
        if inner is not None:
            add_result(walk, walk.lower(inner, walk.frame.function.expected))
        if node.named_child_count > (inner is not None):
            walk.rest(node, (inner,))
        walk.flow.has_ended = True

    return lower


def yielding(value: Part = "#0", *, delegates: Callable[[Node], bool] | None = None) -> Construct:
    """`yield`. One that `delegates` yields each element of its value."""
    pick = one(value)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> None:
        inner = pick(node)
        given = walk.operand(inner) if inner else walk.table.null
        walk.frame.function.yields.append(given and Element(given) if delegates and delegates(node) else given)
        walk.rest(node, (inner,))

    return lower


def throwing(walk: Walk, node: Node, context: Value, kind: int) -> None:
    search(walk, node)
    walk.flow.has_ended = True


def jumping(inner: Construct = search) -> Construct:
    """`break` and `continue`."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> None:
        inner(walk, node, None, READ)
        walk.flow.jump()

    return lower
