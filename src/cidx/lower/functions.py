"""Constructs for functions, lambdas and function types, and for their parameters."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from msgspec import Struct
from tree_sitter import Node

from cidx.facts.expressions import (
    Awaited,
    Collection,
    Defined,
    Function,
    Instance,
    Parameter,
    ParameterOf,
    Passing,
    ResultOf,
    This,
)
from cidx.facts.model import CALL, TYPE, Flag, Shape
from cidx.lower import patterns
from cidx.lower.control import add_result
from cidx.lower.definitions import Revise, body_frame, define, draft_of, header_of
from cidx.lower.flow import Variable
from cidx.lower.frames import ASYNC, Activation
from cidx.lower.generics import type_parameters
from cidx.lower.parts import Part, Parts, every, one
from cidx.lower.walk import Construct, Value, Walk, search

Step = Callable[[Walk, Node], None]


class Form(Struct, frozen=True):
    """The parts of a function, and how it sees the code around it."""

    parameters: Parts = "parameters/*"
    returns: Part = None
    body: Part = "body"
    receiver: Part = None  # the type that it extends
    gives_body: Callable[[Node], bool] | bool = False  # its result is the value of its body: always, or of such a body
    is_async: Callable[[Node], bool] | None = None  # where a modifier does not say so
    is_closed: bool = False  # it does not see the variables around it
    binds_late: bool = False  # its signature does not see its own parameters
    shares_scope: bool = False  # its body is no block of its own, so it cannot declare a parameter's name anew
    implicit: str = ""  # the name of its parameter, if it lists none: `it`
    takes_receiver: bool = False  # as a lambda, it has the receiver that its place gives it, if any
    enter: Callable[[Walk, Node], Sequence[Node]] | None = None  # runs before the signature; returns what it lowered
    prepare: Step | None = None  # runs between the signature and the body


def function(
    name: Part, form: Form, *, kind: str = "function", flags: int = 0, bodiless: int = 0, revise: Revise | None = None
) -> Construct:
    """A definition; or, where the node has no name, a lambda. Without a body it also has the flags `bodiless`."""
    pick_name, pick_body = one(name), one(form.body)

    def lower(walk: Walk, node: Node, context: Value, use: int) -> Value:
        name_node, body = pick_name(node), pick_body(node)
        if name_node is None or name_node.is_missing:
            return lower_function(walk, node, form, -1, None if use == CALL else context)
        header = header_of(walk, node, name_node)
        header.flags |= flags if body else flags | bodiless
        draft = draft_of(walk, header, name_node, kind, body)
        index = define(walk, draft, revise)
        signature = lower_function(walk, node, form, index, None, [name_node, *header.seen], draft.flags)
        walk.facts.shapes.setdefault(index, Shape(function=signature, decorators=draft.decorators))
        return Defined(index)

    return lower


def anonymous(form: Form) -> Construct:
    """A lambda, or a function type."""
    return lambda walk, node, context, use: lower_function(walk, node, form, -1, None if use == CALL else context)


def lower_function(
    walk: Walk,
    node: Node,
    form: Form,
    index: int = -1,
    expected: Value = None,
    seen: list[Node | None] | None = None,
    flags: int = 0,
) -> Function:
    """The signature of a function, which is the definition `index` if it has a name, after walking all of it."""
    outer, flow, seen = walk.frame, walk.flow, seen or []
    expected = walk.short(expected)
    frame = walk.frame = body_frame(walk, index)
    frame.names = _visible(outer.names, form)
    own = frame.function = Activation(expected or (Defined(index) if index >= 0 and walk.table.flow_typed else None))
    own.pending = [] if form.binds_late else None
    if index >= 0 and frame.scope == index and (outer.this or walk.facts.definitions[index].owner):
        frame.this = This(index)
    elif flags & Flag.STATIC and type(outer.this) is This:
        frame.this = This(outer.this.owner, True)
    scope, mark = walk.open_scope(), flow.open_branch()
    around = flow.has_ended, flow.exits, flow.exit_mark, walk.keywords, flow.new_region()
    flow.has_ended, flow.exits, flow.exit_mark = False, [], mark

    variables = type_parameters(walk, node, seen)
    if form.enter:
        seen += form.enter(walk, node)
    _signature(walk, node, form, seen)
    if outer.visible is not None:
        frame.names = outer.visible | {
            key: each for key, each in frame.names.items() if outer.names.get(key) is not each
        }
    for pattern, declared, value in own.pending or ():
        _bind(walk, pattern, declared, value)
    own.pending = None
    is_async = bool(flags & ASYNC or (form.is_async and form.is_async(node)))
    own.expected = Instance(walk.short(own.returns)) if own.returns else expected and ResultOf(expected)
    if is_async and own.expected:
        own.expected = Awaited(own.expected)
    if form.takes_receiver:
        frame.receivers = (expected and ParameterOf(expected, -1), *frame.receivers[:3])
    if form.prepare:
        form.prepare(walk, node)
    _body(walk, node, form, seen)

    changes = flow.undo(mark)
    walk.close_scope(scope)
    walk.frame = outer
    flow.has_ended, flow.exits, flow.exit_mark, walk.keywords, flow.region = around
    if outer.in_body or outer is walk.top:  # a closure may have run by the next line, or not
        flow.join(
            ({}, {each: value for each, value in changes.items() if each.function is not own and each.declared is None})
        )
    if not outer.in_body:
        walk.narrowed.clear()
    results = _results(walk, own, is_async)
    return Function(
        tuple(own.parameters), own.returns, results, variables, is_async and not own.yields, own.receiver_type
    )


def _visible(names: dict[str, Variable], form: Form) -> dict[str, Variable]:
    if not form.is_closed:
        return dict(names)
    return {key: each for key, each in names.items() if each.function is None}


def _signature(walk: Walk, node: Node, form: Form, seen: list[Node | None]) -> None:
    frame = walk.frame
    own = frame.function
    if extended := form.receiver and one(form.receiver)(node):
        own.receiver_type = walk.lower(extended, None, TYPE)
        frame.this = Instance(walk.short(own.receiver_type))
        seen.append(extended)
    written = every(form.parameters)(node)
    for each in written:
        if declare := walk.parameters.get(each.type):
            declare(walk, each)
        elif each.type in walk.patterns:
            add_parameter(walk, each, None)
        else:
            walk.lower(each)
    seen += written
    if form.implicit and not written:
        value = own.itself and ParameterOf(own.itself, 0)
        walk.introduce(form.implicit, Variable(value, function=own, declared=value))
        own.parameters.append(Parameter(form.implicit, optional=True))
    if result := form.returns and one(form.returns)(node):
        own.returns = walk.lower(result, None, TYPE)
        seen.append(result)


def _body(walk: Walk, node: Node, form: Form, seen: list[Node | None]) -> None:
    body = one(form.body)(node)
    walk.rest(node, (*seen, body))
    if body is None:
        return
    if form.gives_body is True or (form.gives_body and form.gives_body(body)):
        value = walk.lower(body, walk.frame.function.expected)
        if not walk.flow.has_ended:
            add_result(walk, value)
    elif form.shares_scope:
        search(walk, body)
    else:
        walk.lower(body)


def _results(walk: Walk, own: Activation, is_async: bool) -> tuple[Value, ...]:
    if own.returns is not None:
        return ()
    if own.yields:
        names = walk.table.generators
        return (names and Collection(names[is_async], (walk.flow.either(own.yields),)),)
    return tuple(dict.fromkeys(each for each in own.results if each is not walk.table.null))


def parameter(
    pattern: Parts,
    type: Part = None,
    default: Part = None,
    *,
    optional: bool = False,
    rest: Callable[[Value], Value] | None = None,
    is_rest: Callable[[Node], bool] | None = None,
    passing: int = Passing.EITHER,
) -> Step:
    """One entry of a list of parameters, with any number of names. With none, it is a parameter all the same.

    It is variadic if it has `rest`, which makes the variable's value from that of one argument, and `is_rest` agrees.
    """
    pick_patterns, pick_type, pick_default = every(pattern), one(type), one(default)

    def declare(walk: Walk, node: Node) -> None:
        targets, written, fallback = pick_patterns(node), pick_type(node), pick_default(node)
        declared = walk.lower(written, None, TYPE)
        value = walk.operand(fallback, declared and Instance(walk.short(declared)))
        if written != node and node not in targets:
            walk.rest(node, (*targets, written, fallback))
        collects = rest if is_rest is None or is_rest(node) else None
        for target in targets or (None,):
            add_parameter(walk, target, declared, optional or fallback is not None, collects, passing, value)

    return declare


def add_parameter(
    walk: Walk,
    pattern: Node | None,
    declared: Value,
    optional: bool = False,
    rest: Callable[[Value], Value] | None = None,
    passing: int = Passing.EITHER,
    default: Value = None,
) -> None:
    own = walk.frame.function
    value: Value
    if own.receiver is not None and rest is None:
        value, own.receiver_type, own.receiver, declared = own.receiver, declared, None, None
    else:
        is_name = pattern is not None and walk.patterns.get(pattern.type) is patterns.name
        name = walk.name_of(pattern) if pattern and (is_name or not pattern.named_child_count) else ""
        value = None if declared else own.itself and ParameterOf(own.itself, len(own.parameters))
        variadic = rest is not None
        own.parameters.append(Parameter(name, declared, optional or variadic, variadic, passing or own.passing))
        if rest is not None:
            value, declared, own.receiver = rest(Instance(walk.short(declared)) if declared else value), None, None
        elif value is None and declared is None and default is not walk.table.null:
            value = default and walk.flow.either((None, default)) if walk.table.flow_typed else default
    if pattern is None:
        return
    if own.pending is None:
        _bind(walk, pattern, declared, value)
    else:
        own.pending.append((pattern, declared, value))


def _bind(walk: Walk, pattern: Node, declared: Value, value: Value) -> None:
    binder = walk.patterns.get(pattern.type)
    if type(value) is This:
        walk.note_local(walk.name_of(pattern), pattern.start_point[0] + 1)
        walk.introduce(walk.name_of(pattern), Variable(value, function=walk.frame.function, declared=value))
    elif binder is patterns.name or (binder is None and not pattern.named_child_count):
        walk.declare(pattern, declared, value)
    else:
        walk.bind(pattern, Instance(walk.short(declared)) if declared else value, patterns.declare_local)
