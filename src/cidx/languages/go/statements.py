"""What the table cannot say of Go's statements and values: several values at once, and literals with no type."""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from cidx.facts.expressions import Applied, Builtin, Call, Index, Instance, Local, Member, Name, Special, Unpacked
from cidx.facts.model import TYPE, WRITE, Binding
from cidx.languages.go.vocabulary import FIRST_IN_RANGE, LITERAL_KEY, MAP, SECOND_IN_RANGE, SLICE
from cidx.lower.flow import Variable
from cidx.lower.parts import children_of, every, has_token, kinds, one
from cidx.lower.walk import Value, Walk

STRING = Instance(Builtin("string"))

_COMPARISONS = frozenset({"==", "!=", "<", "<=", ">", ">=", "&&", "||"})
_CASES = kinds("type_case", "default_case")
_targets, _sources, _types, _aliases = every("left/*"), every("right/*"), every("type"), every("alias/*")
_right, _type, _body, _key, _value = one("right"), one("type"), one("body"), one("key/#0"), one("value")
_first = one("#0")


def made(walk: Walk, node: Node, callee: Name | Member, arguments: Sequence[Node]) -> Value:
    """`new(T)` and `make(T)`."""
    first = appended(walk, node, callee, arguments)
    return first if first is None or type(first) is Instance else Instance(first)


def appended(walk: Walk, node: Node, callee: Name | Member, arguments: Sequence[Node]) -> Value:
    if type(callee) is not Name or not arguments:
        return None
    first, *_ = [walk.operand(each) for each in arguments]
    return first or Instance(None)


def converted(walk: Walk, slot: Local, call: Call) -> Value:
    """`Generic[A, B](x)` parses as a conversion even when it is a call, so only an evident type makes it one."""
    if type(call.callee) is Builtin and call.type_arguments:
        return Instance(Applied(call.callee, call.type_arguments))
    return slot if call.type_arguments else Instance(call.callee)


def arithmetic(walk: Walk, operator: str, left: Value, right: Value) -> Value:
    return None if operator in _COMPARISONS else left or right


def assignment(walk: Walk, node: Node, context: Value, kind: int) -> None:
    for target in _targets(node):
        walk.lower(target, None, WRITE)
    walk.lower(_right(node))


def assigned(walk: Walk, sources: Sequence[Node], count: int) -> list[Value]:
    """The value of each of `count` variables: `a, b := f()` unpacks, and `v, ok := m[k]` types only `v`."""
    held = [walk.lower(source) for source in sources]
    if len(held) == 1 and count > 1 and type(walk.facts.unshared(held[0])) is Call:
        return [Unpacked(held[0], position) for position in range(count)]
    return (held + [None] * count)[:count]


def short_declaration(walk: Walk, node: Node, context: Value, kind: int) -> None:
    named = _targets(node)
    _declare_all(walk, named, assigned(walk, _sources(node), len(named)))


def clause(walk: Walk, node: Node, context: Value, kind: int) -> None:
    source, named = walk.operand(_right(node)), _targets(node)
    if not has_token(node, ":="):
        for name in named:
            walk.lower(name, None, WRITE)
    elif node.type == "range_clause":
        _declare_all(walk, named, [Special(FIRST_IN_RANGE, (source,)), Special(SECOND_IN_RANGE, (source,))])
    else:
        _declare_all(walk, named, [source, None])


def _declare_all(walk: Walk, named: Sequence[Node], held: list[Value]) -> None:
    for name, value in zip(named, held, strict=False):
        if name.type != "identifier":
            walk.lower(name)
        elif len(named) > 1 and walk.is_in_scope(text := walk.text_of(name)):
            walk.note_local(text, name.start_point[0] + 1)  # `:=` keeps such a variable, and its type
        else:
            walk.declare(name, None, value)


def type_switch(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """In a case of one type, the alias is a variable of that type."""
    outer = walk.open_scope()
    cases, aliases = [case for case in node.named_children if case.type in _CASES], _aliases(node)
    walk.rest(node, (*cases, *aliases, _value(node)))
    subject = walk.lower(_value(node))
    for alias in aliases:
        walk.declare(alias, None, subject)
    for case in cases:
        scope, written = walk.open_scope(), _types(case)
        types = [walk.lower(each, None, TYPE) for each in written]
        if aliases and len(types) == 1 and types[0] is not None:
            narrowed = walk.facts.bind(Binding(types[0], (), aliases[0].start_point[0] + 1))
            walk.introduce(walk.text_of(aliases[0]), Variable(narrowed))
        walk.rest(case, written)
        walk.close_scope(scope)
    walk.close_scope(outer)


def composite(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    value = Instance(walk.lower(_type(node), None, TYPE))
    _elements(walk, _body(node), value)
    return value


def _elements(walk: Walk, body: Node | None, whole: Value) -> None:
    """The entries of a literal. An entry that is a literal itself takes its type from the whole."""
    written = whole.type if type(whole) is Instance else None
    container = written if type(written) is Applied and written.generic in (SLICE, MAP) else None
    element: Value = None
    for entry in children_of(body):
        inner: Node | None = entry
        if entry.type == "keyed_element":
            _lower_key(walk, _key(entry), whole, container is not None)
            inner = _value(entry)
        if inner is not None and (value := _first(inner)) is not None and value.type == "literal_value":
            element = element or (Instance(container.arguments[-1]) if container else walk.short(Index(whole)))
            _elements(walk, value, element)
        else:
            walk.lower(inner)


def _lower_key(walk: Walk, key: Node | None, whole: Value, in_container: bool) -> None:
    if key is not None and key.type == "literal_value":
        _elements(walk, key, walk.short(Special(FIRST_IN_RANGE, (whole,))))
    elif key is not None and key.type == "identifier" and not in_container:
        name = walk.text_of(key)
        as_value = None if walk.variable(name) else Name(name)
        walk.use(name, key.start_point[0] + 1, WRITE, Special(LITERAL_KEY, (Member(whole, name), as_value)))
    else:
        walk.lower(key)
