"""Ruby's expressions: names that may be calls, calls with their blocks, symbols, and assignments."""

from __future__ import annotations

from collections.abc import Container, Sequence
from itertools import takewhile

from tree_sitter import Node

from cidx.facts.expressions import (
    BLOCK,
    Call,
    Collection,
    Defined,
    Expected,
    Function,
    Index,
    Instance,
    Literal,
    Local,
    Member,
    Name,
    Parameter,
    ParameterOf,
    Passing,
    Special,
    Super,
    Test,
    This,
)
from cidx.facts.model import CALL, INHERIT, KIND_MASK, READ, WRITE, Binding, Flag, Import
from cidx.languages.ruby import declarations
from cidx.languages.ruby.vocabulary import SYMBOL, TOP_LEVEL, runs_on_class
from cidx.lower.calls import fill_call
from cidx.lower.conditions import tested
from cidx.lower.definitions import body_frame
from cidx.lower.flow import Changes
from cidx.lower.holders import add_bases
from cidx.lower.names import add_import
from cidx.lower.parts import children_of, every, kinds, one
from cidx.lower.patterns import assign_name
from cidx.lower.values import key_of, literal, note_store
from cidx.lower.walk import TEST, Construct, Leaf, Value, Walk, search

_RECEIVER, _METHOD, _ARGUMENTS, _BLOCK = one("receiver"), one("method"), one("arguments"), one("block")
_SCOPE, _NAME, _KEY, _VALUE = one("scope"), one("name"), one("key"), one("value")
_LEFT, _RIGHT, _OPERATOR = one("left"), one("right"), one("operator")
_EXCEPTIONS, _CAUGHT, _BODY = every("exceptions/*"), one("variable/#0"), one("body")
_NAMES, _CONSTANTS = kinds("identifier", "constant"), kinds("constant", "scope_resolution")
_IDENTIFIER, _SYMBOL, _KEYS = kinds("identifier"), kinds("simple_symbol"), kinds("hash_key_symbol", "simple_symbol")
_STRING, _TEXT, _DEFINITIONS = kinds("string"), kinds("string_content"), kinds("method", "singleton_method")
_HEREDOC, _SUPER = kinds("heredoc_body"), kinds("super")

_MIXING = frozenset({"include", "prepend", "extend"})
_REQUIRING = {"require": "", "require_relative": "./"}
_TYPE_TESTS = frozenset({"is_a?", "kind_of?", "instance_of?"})


# Names


def identifier(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """A bare name that is not a local is a call."""
    name, line = walk.name_of(node), node.start_point[0] + 1
    known = walk.frame.names.get(name)
    if known is not None and known.target is None:
        return walk.use_name(name, line)
    if not name:
        return None
    callee = Name(name, walk.frame.scope)
    walk.use(name, line, CALL, callee)
    return Call(callee)


def constant(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    target = Name(walk.text_of(node), walk.frame.scope)
    walk.facts.use(target.name, node.start_point[0] + 1, _kind_of(walk, node, kind), target)
    return target


def scope_resolution(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    scope, name = _SCOPE(node), _NAME(node)
    holder = walk.lower(scope) if scope else TOP_LEVEL
    return name and walk.use_member(holder, name, _kind_of(walk, node, kind))


def _kind_of(walk: Walk, node: Node, kind: int) -> int:
    return INHERIT if node.id in walk.state.mixins else kind & KIND_MASK


def instance_variable(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """It is filed under its bare name, as which it is an attribute."""
    target, line = Name(walk.text_of(node), walk.frame.scope), node.start_point[0] + 1
    walk.use(target.name.lstrip("@"), line, WRITE if kind == WRITE else READ, target, context)
    narrowed = walk.narrowed.get(target) if walk.narrowed else None
    if kind == WRITE:
        declarations.assign_instance_variable(walk, target.name, line, context)
        if narrowed:
            walk.flow.set(narrowed, target)
    return narrowed.value if narrowed else target


def this(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    frame = walk.frame
    return This(frame.holder, runs_on_class(walk.facts.definitions[frame.scope])) if frame.holder >= 0 else None


def symbol(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """Also a word in `%i[]` or `%w[]`."""
    if node.named_child_count > 1 or walk.source.find(b"#{", node.start_byte, node.end_byte) >= 0:
        search(walk, node)
        return None
    return literal(walk, walk.name_of(node).strip("\"'"), node, context)


# Calls


def call(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """Its block is its last argument."""
    receiver, method, listed, block = _RECEIVER(node), _METHOD(node), _ARGUMENTS(node), _BLOCK(node)
    holder, arguments = walk.operand(receiver), children_of(listed)
    name = walk.text_of(method) if method and method.type in _NAMES else ""
    if node.named_child_count > 4 - (receiver, method, listed, block).count(None):
        walk.rest(node, (receiver, method, listed, block))
    if method and name and receiver and not listed and not block:
        callee = walk.use_member(holder, method, WRITE if kind == WRITE else CALL, context if kind == WRITE else None)
        return callee and Call(callee)
    slot, outer = walk.facts.bind(), walk.frame
    defined: dict[Node, int] = {}
    if method is None or not name:
        callee = _overridden(walk, method, slot) if method and method.type in _SUPER else None
    elif receiver is not None:
        callee = walk.use_member(holder, method, CALL, slot)
    else:
        callee = Name(name, outer.scope)
        walk.use(name, method.start_point[0] + 1, CALL, callee, slot)
        if arguments:
            defined = _declare(walk, node, name, arguments, block is not None)
    _note_symbols(walk, slot, arguments, defined)
    if defined and walk.facts.definitions[index := max(defined.values())].kind != "field":
        walk.frame = body_frame(walk, index)
    made = fill_call(walk, slot, callee, [*arguments, block] if block else arguments)
    if listed is not None and listed.named_child_count > len(arguments):
        walk.rest(listed, arguments)
    walk.frame = outer
    if receiver is None:
        _take_effect(walk, name, made, arguments)
    elif kind == TEST and name in _TYPE_TESTS and len(made.arguments) == 1:
        walk.proof = tested(walk, receiver, holder, Test.INSTANCE, Instance(made.arguments[0]))
    return slot if name and not name[0].isupper() else None


def _overridden(walk: Walk, node: Node, slot: Local) -> Value:
    """What `super` calls."""
    frame = walk.frame
    method = walk.facts.definitions[frame.scope] if frame.holder >= 0 else None
    if method is None or method.kind != "method" or method.flags & Flag.STATIC:
        return None
    callee = Member(Super(frame.holder), method.name)
    walk.use("super", node.start_point[0] + 1, CALL, callee, slot)
    return callee


def bare_super(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """It passes on the method's own arguments."""
    own, slot = walk.frame.function, walk.facts.bind()
    if (callee := _overridden(walk, node, slot)) and type(own.itself) is Defined:
        fixed = list(takewhile(lambda each: not each.variadic, own.parameters))
        given = tuple(ParameterOf(own.itself, position) for position in range(len(fixed)))
        named = tuple(each.name for each in fixed if each.passing == Passing.BY_NAME)
        walk.facts.bindings[slot.index] = Binding(None, (Call(callee, given, named),))


def yielding(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """A call of the method's block."""
    written = [each for listed in children_of(node) for each in listed.named_children]
    block = ParameterOf(Defined(walk.frame.scope), BLOCK) if walk.frame.scope >= 0 else None
    fill_call(walk, walk.facts.bind(), block, written)


def appending(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`items << item`."""
    left, right = _LEFT(node), _RIGHT(node)
    note_store(walk, node, Index(walk.operand(left)), walk.operand(right))
    walk.rest(node, (left, right))


def _declare(walk: Walk, node: Node, name: str, arguments: Sequence[Node], has_block: bool) -> dict[Node, int]:
    """What a call on `self` says before its arguments are lowered."""
    first = arguments[0]
    if sort := walk.state.defining_calls.get(name):
        return declarations.by_macro(walk, node, sort, arguments, has_block)
    if name in _MIXING:
        walk.state.mixins.update(each.id for each in arguments if each.type in _CONSTANTS)
    elif (
        name in _REQUIRING and first.type in _STRING and [each.type in _TEXT for each in first.named_children] == [True]
    ):
        add_import(walk, Import(_REQUIRING[name] + walk.text_of(first)[1:-1], "*", "", first.start_point[0] + 1))
    elif first.type in _DEFINITIONS:
        walk.preambles.note_keyword(node.start_byte, first.start_byte)
    return {}


def _take_effect(walk: Walk, name: str, made: Call, arguments: Sequence[Node]) -> None:
    if name == "raise":
        walk.flow.has_ended = True
    elif name in _MIXING and walk.frame.scope == walk.frame.holder:
        given = zip(arguments, made.arguments, strict=False)
        add_bases(walk, *(value for written, value in given if written.type in _CONSTANTS))


def _note_symbols(walk: Walk, slot: Local, arguments: Sequence[Node], defined: Container[Node]) -> None:
    """Callbacks and `send` name methods by symbols."""
    for position, argument in enumerate(arguments):
        if argument.type in _SYMBOL and argument not in defined and argument.id not in walk.state.naming:
            name = walk.name_of(argument)
            target = Special(SYMBOL, (Literal(name), Expected(slot, position)))
            walk.use(name.lstrip("@"), argument.start_point[0] + 1, READ, target)


def passed_block(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`&block`; or `&:name`, which calls that method on what it is given."""
    inner = node.named_child(0) if node.named_child_count else None
    if inner is None or inner.type not in _SYMBOL:
        return walk.lower(inner, context)
    method = walk.use_member(context and ParameterOf(context, 0), inner, CALL)
    return Function((Parameter(""),), results=(Call(method),))


def pair(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """Among a call's arguments, `key: value` goes by name. Its key is a link, since it is as often data as a name."""
    key, value = _KEY(node), _VALUE(node)
    if node.named_child_count > 2:
        walk.rest(node, (key, value))
    if key is None or key.type not in _KEYS or type(context) is not Expected:
        held = walk.operand(key, context), walk.operand(value, context) if value else _shorthand(walk, key)
        return Collection("Hash", held)
    walk.keywords.append(name := walk.name_of(key))
    literal(walk, name, key, key_of(context))
    return walk.lower(value, context) if value else _shorthand(walk, key)


def _shorthand(walk: Walk, key: Node | None) -> Value:
    return key and walk.short(identifier(walk, key, None, READ))


def with_heredocs(inner: Construct) -> Construct:
    """A heredoc's text may stand anywhere among a container's items."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        for child in node.named_children:
            if child.type in _HEREDOC:
                search(walk, child)
        return inner(walk, node, context, kind)

    return lower


# Assignments and patterns


def operator_assignment(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    target, operator, source = _LEFT(node), _OPERATOR(node), _RIGHT(node)
    value = walk.operand(source)
    if operator is None or operator.type != "||=":
        value = None
    elif target and target.type in _IDENTIFIER and walk.name_of(target) in walk.frame.names:
        value = walk.flow.either((walk.operand(target), value))
    walk.bind(target, value, assign_name)
    walk.rest(node, (target, source))
    return value


def rescue(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    caught = [Instance(walk.operand(each)) for each in _EXCEPTIONS(node)]
    walk.bind(_CAUGHT(node), walk.flow.either(caught) if caught else None, assign_name)
    return walk.lower(_BODY(node), context)


def rescue_modifier(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`body rescue handler`. Either may break off, and neither ends what follows."""
    flow, values, ends = walk.flow, list[Value](), list[Changes | None]([{}])
    had_ended = flow.has_ended
    for part in node.named_children:
        mark = flow.open_branch()
        values.append(walk.operand(part))
        ends.append(flow.close_branch(mark))
    flow.join(ends)
    flow.has_ended = had_ended
    return flow.either(values)


def match_classes(walk: Walk, labels: Sequence[Node], asked: Node | None, value: Value) -> None:
    """`when Cart, Order`."""
    classes = [Instance(walk.operand(each)) for each in labels]
    if asked and labels and all(each.type in _CONSTANTS for each in labels):
        walk.flow.assume(tested(walk, asked, value, Test.INSTANCE, *classes)[0])


def match_pattern(walk: Walk, labels: Sequence[Node], asked: Node | None, value: Value) -> None:
    for label in labels:
        walk.bind(label, value, assign_name)


def pattern_test(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`value => pattern` and `value in pattern`."""
    match_pattern(walk, children_of(node)[1:], None, walk.operand(_VALUE(node)))


def keyword_pattern(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
    if inner := _VALUE(node):
        walk.bind(inner, None, leaf)
    elif key := _KEY(node):
        leaf(walk, key, None)
    return value
