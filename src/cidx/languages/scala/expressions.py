"""What the table cannot say of Scala's expressions and patterns."""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from cidx.facts.expressions import (
    Applied,
    Element,
    Expected,
    Function,
    Instance,
    Parameter,
    ParameterOf,
    Space,
    Special,
    Unpacked,
)
from cidx.facts.model import CALL, KIND_MASK, READ, TYPE
from cidx.languages.scala.declarations import named_types
from cidx.languages.scala.vocabulary import EXTRACTED
from cidx.lower import calls, control, holders, names, patterns, variables
from cidx.lower.flow import MOST_OPTIONS
from cidx.lower.parts import children_of, every, has_token, kinds, one
from cidx.lower.walk import Construct, Leaf, Value, Walk

_first, _last, _function, _pattern, _type = one("#0"), one("#-1"), one("function"), one("pattern"), one("type")
_left, _right, _arguments, _template = one("left"), one("right"), one("arguments"), one(":template_body")
_source, _type_arguments, _operator = one("after <-|after ="), every("type_arguments/*"), one("operator")
_LISTED = kinds("arguments")
_name, _assignment = names.name(), variables.assignment()
_anonymous_class = control.in_body(
    holders.type_definition("class", None, ":template_body", bases=lambda node: named_types(children_of(node)))
)


def name(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    text = walk.text_of(node)
    if text == "this":
        return names.this(walk, node, context, kind)
    return (names.parent if text == "super" else _name)(walk, node, context, kind)


def type_member(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`path.Type`, whose path is a value."""
    holder, last = walk.lower(_first(node)), _last(node)
    return last and walk.use_member(holder, last, kind & KIND_MASK or TYPE, context, Space.TYPE)


def arguments(call: Node) -> list[Node]:
    """Those in parentheses, or one block."""
    written = _arguments(call)
    return [] if written is None else children_of(written) if written.type in _LISTED else [written]


def generic_function(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`f[T]` calls `f`, with or without arguments after it."""
    function = walk.operand(_function(node), context if kind == CALL else None, CALL)
    written = tuple([walk.operand(each, None, TYPE) for each in _type_arguments(node)])
    return Applied(function, written) if kind == CALL else None


def instance(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    if _template(node) is not None:
        return Instance(_anonymous_class(walk, node, None, READ))
    written = _first(node)
    made = Instance(walk.operand(written, None, TYPE))
    walk.rest(node, (written,))
    return made


def assignment(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """Among arguments, it gives one by name."""
    left, parent = _left(node), node.parent
    if left is None or left.type != "identifier" or parent is None or parent.type not in _LISTED:
        return _assignment(walk, node, context, kind) and None
    calls.note_keyword(walk, walk.name_of(left), left, context)
    return walk.lower(_right(node), context)


def with_placeholder(construct: Construct) -> Construct:
    """As an argument, `_.name` is a function."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        if type(context) is not Expected or not walk.source.startswith((b"_.", b"_ "), node.start_byte):
            return construct(walk, node, context, kind)
        walk.state[node.start_byte] = ParameterOf(context, 0)
        return Function((Parameter(""),), None, (walk.short(construct(walk, node, None, kind)),))

    return lower


def placeholder(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    value: Value = walk.state.pop(node.start_byte, None)
    return value


def partial_function(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`{ case ... }`, whose cases match its argument."""
    given = ParameterOf(context, 0) if type(context) is Expected else None
    results = [walk.operand(each, given) for each in children_of(node)]
    return given and Function((Parameter(""),), None, tuple(results[:MOST_OPTIONS]))


# Patterns


def _declare_or_compare(walk: Walk, node: Node, value: Value) -> None:
    """Only a name that starts in lower case, and is not quoted, is a new variable."""
    first = walk.text_of(node)[:1]
    if first.islower() or first == "_":
        patterns.declare_local(walk, node, value)
    else:
        walk.lower(node)


def subpatterns(node: Node) -> list[Node]:
    """All but the extractor, which may take a value apart in any way."""
    extractor = _type(node) or _operator(node)
    return [each for each in children_of(node) if each != extractor]


def extractor(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
    """`Cart(owner, _)`. Only a case class or a standard extractor is known to give its own parts."""
    written = _type(node)
    whole = walk.short(Special(EXTRACTED, (walk.operand(written, None, TYPE), walk.short(value))))
    for position, part in enumerate(subpatterns(node)):
        walk.bind(part, Unpacked(whole, position), leaf)
    return value


def typed_pattern(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
    return walk.bind(_pattern(node), Instance(walk.operand(_type(node), None, TYPE)), leaf)


def match(walk: Walk, labels: Sequence[Node], asked: Node | None, value: Value) -> None:
    for label in labels:
        walk.bind(label, value, _declare_or_compare)


def case(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """A case of a partial function or of `catch`. Its context is what it matches."""
    pattern, had_ended = _pattern(node), walk.flow.has_ended
    walk.bind(pattern, context, _declare_or_compare)
    last = _last(node) if _last(node) != pattern else None
    walk.rest(node, (pattern, last))
    value = walk.lower(last)
    walk.flow.has_ended = had_ended
    return value


def enumerator(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`pattern <- source`, `pattern = value` or a guard."""
    source = _source(node)
    pattern, value = source and _first(node), walk.operand(source)
    walk.bind(pattern, value if has_token(node, "=") else value and Element(value), _declare_or_compare)
    walk.rest(node, (pattern, source))
