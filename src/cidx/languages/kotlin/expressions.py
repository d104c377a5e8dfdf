"""What the table cannot say of Kotlin's expressions: receivers, trailing lambdas, smart casts and jumps."""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from cidx.facts.expressions import (
    TRAILING,
    Expected,
    Function,
    Index,
    Instance,
    Local,
    Member,
    Name,
    ParameterOf,
    Space,
    Special,
    Test,
    This,
)
from cidx.facts.model import CALL, READ, TYPE, TYPE_KINDS
from cidx.languages.kotlin.syntax import NAME, TYPES
from cidx.languages.kotlin.vocabulary import INVOKED, RECEIVER
from cidx.lower import conditions, control, names, patterns, values, variables
from cidx.lower.calls import fill_call
from cidx.lower.flow import Variable
from cidx.lower.parts import children_of, every, has_token, kinds, one
from cidx.lower.walk import TEST, Construct, Value, Walk, search

_MOST_RECEIVERS = 6
_CALL, _LOGICAL = kinds("call_expression"), kinds("conjunction_expression", "disjunction_expression")
_first, _last, _name, _type, _label = one("#0"), one("#-1"), one(NAME), one(TYPES), one(":type_identifier")
_suffix, _member_name = one(":call_suffix"), one(f":navigation_suffix/{NAME}")
_listed, _arguments, _lambda = one(":value_arguments"), every(":value_arguments/*"), every(":annotated_lambda")
_type_arguments, _type_test = every(":type_arguments/*"), one(":type_test")
_declared, _statements = one(":variable_declaration"), one(":control_structure_body/:statements")
_same, _last_part, _negation = values.same(), values.same("#-1"), conditions.negation("#-1")
_update = variables.update("#-1")
_member = names.member("#0", f":navigation_suffix/{NAME}")


# Names and receivers


def name(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    text, line = walk.name_of(node), node.start_point[0] + 1
    if text == "this":  # in a string
        return None
    if kind == CALL and (variable := walk.frame.names.get(text)) and variable.target is None:
        return _call_local(walk, text, line, variable, context)
    return walk.use_name(text, line, kind, context) if text else None


def _call_local(walk: Walk, text: str, line: int, variable: Variable, call: Value) -> Value:
    """A local hides a function only if it can be called itself."""
    held, frame = variable.declared, walk.frame
    binding = walk.facts.bindings[held.index] if type(held) is Local else None
    if binding and any(type(each) is Function for each in (binding.type, *binding.values)):
        walk.note_local(text, line, CALL)
        return variable.value
    target = Special(INVOKED, (variable.value, Name(text, frame.scope, Space.FUNCTION, frame.receivers)))
    walk.use(text, line, CALL, target, call)
    return target


def take_receiver(walk: Walk, node: Node) -> None:
    """A lambda has a receiver only if its place gives it one."""
    frame = walk.frame
    if (expected := frame.function.itself) is not None:
        frame.receivers = (walk.short(ParameterOf(expected, -1)), *frame.receivers[: _MOST_RECEIVERS - 1])


def this(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    frame, label = walk.frame, _label(node)
    if label is None:
        own = names.this(walk, node, context, kind)
        return Special(RECEIVER, (*frame.receivers, own)) if frame.receivers else own
    wanted, index = walk.name_of(label), frame.parent
    walk.note_local(wanted, label.start_point[0] + 1, READ)
    while index >= 0:
        definition = walk.facts.definitions[index]
        if definition.name == wanted and (definition.owner or definition.kind in TYPE_KINDS):
            return This(index)
        index = definition.parent
    return None


def parent(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    if written := _type(node):
        return Instance(walk.operand(written, None, TYPE))
    if label := _label(node):
        return walk.lower(label) and None
    return names.parent(walk, node, context, kind)


def instance(definition: Construct) -> Construct:
    return lambda walk, node, context, kind: Instance(definition(walk, node, context, kind))


def navigation(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    member = _member_name(node)
    if member is not None and walk.source.endswith(b"::", 0, member.start_byte):
        return _refer(walk, walk.lower(_first(node)), member)
    return _member(walk, node, context, kind)


def reference(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`::name`, `Type::name` or `value::name`."""
    holder, member = _label(node), _name(node)
    receiver = holder and walk.use_name(walk.name_of(holder), holder.start_point[0] + 1)
    if member is None:
        return None
    if holder is not None:
        return _refer(walk, receiver, member)
    target = Name(walk.name_of(member), walk.frame.scope, Space.ANY, walk.frame.receivers)
    local = walk.variable(target.name, Space.FUNCTION)
    walk.use(target.name, member.start_point[0] + 1, READ, local.target if local else target)
    return None


def _refer(walk: Walk, receiver: Value, member: Node) -> Value:
    """A reference may be to a function or to a property."""
    walk.use(walk.name_of(member), member.start_point[0] + 1, READ, Member(walk.short(receiver), walk.name_of(member)))
    return None


def assignable(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """The target of an assignment, which is one flat list of steps."""
    first, *steps = children_of(node) or [node]
    if first == node:
        return None
    if not steps and (variable := walk.frame.names.get(walk.name_of(first))):
        walk.assign(variable, None)
    value = walk.lower(first, None, READ if steps else kind)
    for step in steps:
        if step.type == "navigation_suffix" and (member := _name(step)):
            value = walk.use_member(value, member, kind if step is steps[-1] else READ)
        elif step.type == "indexing_suffix":
            value = Index(walk.short(value), walk.operand(step))
        else:
            value = walk.lower(step) and None
    return value


# Calls


def call(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`f(x) { ... }` is one call, though the grammar often reads a call of `f(x)`."""
    callee, suffix, slot = _first(node), _suffix(node), walk.facts.bind()
    if callee is None or suffix is None:
        search(walk, node)
        return None
    suffixes = [suffix]
    if callee.type in _CALL and not _listed(suffix) and (inner := _suffix(callee)) and not _lambda(inner):
        callee, suffixes = _first(callee), [inner, suffix]
    target = walk.lower(callee, slot, CALL)
    written = [each for part in suffixes for each in (*_arguments(part), *_lambda(part))]
    generics = _type_arguments(suffixes[0])
    fill_call(walk, slot, target, written, generics)
    if node.has_error or node.named_child_count > 2:
        walk.rest(node, (callee, *generics, *written))
    return target and slot


def keyword(argument: Node) -> Node | None:
    return _name(argument) if argument.child_count > 2 and has_token(argument, "=") else None


def trailing_lambda(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    if type(context) is Expected:
        walk.keywords.append(TRAILING)
    return _last_part(walk, node, context, kind)


# Operators and smart casts


def operator(node: Node) -> Node | None:
    return next((child for child in node.children if not child.is_named), None)


def prefix(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    sign, operand = node.children[0].type, _last(node)
    if sign in ("++", "--"):
        return _update(walk, node, context, kind)
    if sign != "!":
        return _last_part(walk, node, context, kind)
    if walk.source.startswith(b"@", node.start_byte):  # an annotation, as `repairs` leaves it
        walk.preambles.note_attribute(node, walk.lower(operand))
        return None
    if operand is not None and operand.type in _LOGICAL:
        walk.state.negated.add(operand.start_byte)
        return walk.lower(operand, None, kind)
    return _negation(walk, node, context, kind)


def parenthesized(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    value = _same(walk, node, context, kind if kind == TEST else READ)
    if node.start_byte in walk.state.negated:
        walk.proof = conditions.negated(walk.proof)
    return value


def cast(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """After `x as T`, `x` is a `T`."""
    inner, written = _first(node), _type(node)
    wanted = Instance(walk.operand(written, None, TYPE))
    held = walk.lower(inner)
    walk.rest(node, (inner, written))
    if inner is not None and has_token(node, "as"):
        walk.flow.assume(conditions.tested(walk, inner, held, Test.INSTANCE, wanted)[0])
    return wanted


# Statements


def when_subject(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    value = walk.short(_last_part(walk, node, None, READ)) if not _declared(node) else walk.operand(_last(node))
    return walk.bind(_declared(node), value, patterns.declare_local)


def match(walk: Walk, labels: Sequence[Node], asked: Node | None, value: Value) -> None:
    """The conditions of one branch of `when`."""
    if asked is None:
        proofs = [conditions.condition(walk, _first(label))[1] for label in labels]
        walk.flow.assume(proofs[0][0] if len(proofs) == 1 else {})
        return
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
