"""What the table cannot say of Kotlin's statements: `when`, `catch`, `do` and jumps."""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from cidx.facts.expressions import (
    Instance,
    Test,
)
from cidx.facts.model import READ, TYPE
from cidx.languages.kotlin.syntax import NAME, TYPES
from cidx.lower import conditions, control, patterns, values
from cidx.lower.parts import has_token, one
from cidx.lower.walk import Value, Walk, search

_first, _last, _name, _type, _type_test = one("#0"), one("#-1"), one(NAME), one(TYPES), one(":type_test")
_declared, _statements = one(":variable_declaration"), one(":control_structure_body/:statements")
_last_part = values.same("#-1")


def when_subject(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    value = walk.short(_last_part(walk, node, None, READ)) if not _declared(node) else walk.operand(_last(node))
    return walk.bind(_declared(node), value, patterns.declare_local)


def match(walk: Walk, labels: Sequence[Node], asked: Node | None, value: Value) -> None:
    """The conditions of one branch of `when`."""
    if asked is None:
        proofs = [conditions.condition(walk, _first(label))[1] for label in labels]
        walk.flow.assume(proofs[0][0] if len(proofs) == 1 else {})
        return
    guard = labels[-1] if len(labels) == 2 and walk.source.endswith(b" if ", 0, labels[-1].start_byte) else None
    labels = labels[:1] if guard else labels
    wanted: list[Value] = []
    for label in labels:
        test = _type_test(label)
        if test is not None and has_token(test, "is"):
            wanted.append(Instance(walk.operand(_type(test), None, TYPE)))
        else:
            walk.lower(label)
    subject = _name(_declared(asked) or asked) or _last(asked)
    if subject is not None and wanted and len(wanted) == len(labels):
        walk.flow.assume(conditions.tested(walk, subject, value, Test.INSTANCE, *wanted)[0])
    walk.flow.assume(conditions.condition(walk, guard and _first(guard))[1][0])


def catch(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    caught, written = _name(node), _type(node)
    if caught is not None:
        walk.declare(caught, walk.lower(written, None, TYPE), None)
    body = one(":statements")(node)
    walk.rest(node, (caught, written, body))
    return walk.lower(body, context)


def _body_then_condition(walk: Walk, node: Node, context: Value, kind: int) -> None:
    body = _statements(node)
    had_ended = walk.flow.has_ended
    if body is not None:
        search(walk, body)
    walk.rest(node, (body,))
    walk.flow.has_ended = had_ended


do_while = control.in_body(control.scoped(_body_then_condition))
"""Its condition sees the variables of its body."""


def jump(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """Only a `return` with a label gives the result of a lambda."""
    word, function = node.children[0].type, walk.frame.function
    if word.startswith(("break", "continue")):
        walk.flow.jump()
        return
    given = _last(node)
    is_result = word == "return@" or (word == "return" and function.returns is not None)
    value = walk.lower(given, function.expected if is_result else None)
    walk.rest(node, (given,))
    if word == "return@":
        control.add_result(walk, value)
    walk.flow.has_ended = True
