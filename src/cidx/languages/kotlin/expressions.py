"""What the table cannot say of Kotlin's expressions: receivers, trailing lambdas, operators and smart casts."""

from __future__ import annotations

from tree_sitter import Node

from cidx.facts.expressions import (
    TRAILING,
    Builtin,
    Expected,
    Function,
    Instance,
    Literal,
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
from cidx.languages.kotlin.vocabulary import CLASS_OF, INVOKED, OPERATOR, RECEIVER, REFERENCE
from cidx.lower import calls, conditions, names, values, variables
from cidx.lower.calls import fill_call
from cidx.lower.flow import NO_PROOF, Variable
from cidx.lower.parts import children_of, every, has_token, kinds, one
from cidx.lower.walk import TEST, Construct, Value, Walk, search

_MOST_RECEIVERS = 6
_CONTRACTS = frozenset({"require", "check", "assertTrue"})  # they return only if their argument holds
_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "div", "%": "rem"}
_CALL, _LOGICAL = kinds("call_expression"), kinds("conjunction_expression", "disjunction_expression")
_first, _last, _name, _type, _label = one("#0"), one("#-1"), one(NAME), one(TYPES), one(":type_identifier")
_suffix, _member_name = one(":call_suffix"), one(f":navigation_suffix/{NAME}")
_listed, _arguments, _lambda = one(":value_arguments"), every(":value_arguments/*"), every(":annotated_lambda")
_type_arguments = every(":type_arguments/*")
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
    frame = walk.frame
    cast = walk.narrowed.get(frame.this) if walk.narrowed and frame.this else None
    if cast is None or cast.value is frame.this:
        return walk.use_name(text, line, kind, context) if text else None
    receivers, frame.receivers = frame.receivers, (*frame.receivers, walk.short(cast.value))
    value = walk.use_name(text, line, kind, context) if text else None
    frame.receivers = receivers
    return value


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
        walk.introduce(f"@{walk.state.callee}", Variable(frame.receivers[0]))


def this(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    frame, label = walk.frame, _label(node)
    if label is None:
        own = names.this(walk, node, context, kind)
        return Special(RECEIVER, (*frame.receivers, own)) if frame.receivers else own
    wanted, index = walk.name_of(label), frame.parent
    walk.note_local(wanted, label.start_point[0] + 1, READ)
    if lambda_receiver := frame.names.get(f"@{wanted}"):
        return lambda_receiver.value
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
    """An object expression, which still sees the receivers of the lambdas around it."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        walk.state.receivers[node.start_byte] = walk.frame.receivers[: _MOST_RECEIVERS - 1]
        return Instance(definition(walk, node, context, kind))

    return lower


def navigation(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    member = _member_name(node)
    if member is None and walk.source.endswith(b"::class", 0, node.end_byte):
        return Special(CLASS_OF, (walk.operand(_first(node)),))
    if member is not None and walk.source.endswith(b"::", 0, member.start_byte):
        return _refer(walk, walk.lower(_first(node)), member)
    if kind == CALL and member is not None and (local := _extending_local(walk, member)):
        walk.lower(_first(node))
        walk.note_local(walk.name_of(member), member.start_point[0] + 1, CALL)
        return local
    return _member(walk, node, context, kind)


def _extending_local(walk: Walk, member: Node) -> Value:
    """In `cart.block()`, `block` may be a local whose type is a function with a receiver."""
    variable = walk.frame.names.get(walk.name_of(member))
    held = variable.declared if variable else None
    declared = walk.facts.unshared(walk.facts.bindings[held.index].type) if type(held) is Local else None
    return held if type(declared) is Function and declared.receiver else None


def reference(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`::name`, `Type::name` or `value::name`."""
    holder, member = _label(node), _name(node)
    receiver = holder and walk.use_name(walk.name_of(holder), holder.start_point[0] + 1)
    if member is None:
        return Special(CLASS_OF, (receiver,))
    if holder is not None:
        return _refer(walk, receiver, member)
    target = Name(walk.name_of(member), walk.frame.scope, Space.ANY, walk.frame.receivers)
    local = walk.variable(target.name, Space.FUNCTION)
    walk.use(target.name, member.start_point[0] + 1, READ, local.target if local else target)
    return Special(REFERENCE, (local.target if local else target,))


def _refer(walk: Walk, receiver: Value, member: Node) -> Value:
    """A reference may be to a function or to a property."""
    target = Member(walk.short(receiver), walk.name_of(member))
    walk.use(target.name, member.start_point[0] + 1, READ, target)
    return Special(REFERENCE, (target,))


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
            value = indexed(walk.short(value), walk.operand(step))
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
    if type(target) is Name and target.name in _CONTRACTS and written:
        walk.state.proofs[written[0].start_byte] = NO_PROOF
    outer, walk.state.callee = walk.state.callee, target.name if isinstance(target, Name | Member) else ""
    fill_call(walk, slot, target, written, generics, None if kind == CALL else context)
    walk.state.callee = outer
    if type(target) is Name and target.name in _CONTRACTS and written:
        walk.flow.assume(walk.state.proofs.pop(written[0].start_byte, NO_PROOF)[0])
    if node.has_error or node.named_child_count > 2:
        walk.rest(node, (callee, *generics, *written))
    return target and slot


def argument(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """The first one of `require` and its kin is a condition."""
    if node.start_byte not in walk.state.proofs or keyword(node):
        return _argument(walk, node, context, kind)
    value, walk.state.proofs[node.start_byte] = conditions.condition(walk, _last(node))
    walk.rest(node, (_last(node),))
    return value


def keyword(argument: Node) -> Node | None:
    return _name(argument) if argument.child_count > 2 and has_token(argument, "=") else None


_argument = calls.argument(keyword, "#-1")


def trailing_lambda(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    if type(context) is Expected:
        walk.keywords.append(TRAILING)
    return _last_part(walk, node, context, kind)


# Operators and smart casts


def operator(node: Node) -> Node | None:
    return next((child for child in node.children if not child.is_named), None)


def indexed(container: Value, key: Value) -> Value:
    return container and Special(OPERATOR, (Literal("get"), container, key))


def arithmetic(walk: Walk, sign: str, left: Value, right: Value) -> Value:
    if sign == "..":
        return Instance(Builtin("IntRange")) if Instance(Builtin("Int")) in (left, right) else None
    return left and Special(OPERATOR, (Literal(_OPERATORS.get(sign, "")), walk.short(left), walk.short(right)))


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
