"""Go's own expressions: ranges, the keys of literals, and what brackets mean."""

from __future__ import annotations

from typing import Final

from cidx.facts.expressions import Expr, Member, Special
from cidx.facts.files import File
from cidx.languages.go import vocabulary as go
from cidx.languages.go.meaning import standard
from cidx.languages.go.meaning.structs import is_built_in, underlying
from cidx.semantics.db import Db
from cidx.semantics.opaque import OPAQUE, Lent, part_of
from cidx.semantics.signatures import parameter_of
from cidx.semantics.types import apply, instance_of
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Callable,
    Foreign,
    Generic,
    Library,
    Meaning,
    Object,
    Text,
    Type,
    Value,
    meaning_of,
    nth,
    options_of,
    union,
    with_confidence,
)


def refer(db: Db, file: File, expr: Expr) -> Meaning | None:
    match expr:
        case Special(go.LITERAL_KEY, (Member() as field, expression)):
            return _literal_key(db, file, field, expression)
    return None


def _literal_key(db: Db, file: File, field: Member, expression: Expr | None) -> Meaning:
    """A key is a field in the literal of a struct, and an expression in that of a map or an array."""
    literal = underlying(db, db.value(file, field.of))
    as_expression = meaning_of(Lent()) if expression is None else db.meaning(file, expression)
    if isinstance(literal, Foreign) and (literal.name in (go.SLICE.name, go.MAP.name) or not field.name[0].isupper()):
        return as_expression
    if isinstance(literal, Object | Foreign):
        return db.meaning(file, field)
    return (*with_confidence(as_expression, "name-only"), *UNSURE)


def _receiver_argument(db: Db, file: File, expr: Special) -> Value:
    match [db.value(file, each) for each in expr.operands]:
        case [Type(instance=Object(symbol=owner)), Text(text=position)]:
            return Type(nth(db.type_parameters(owner), int(position)))
    return UNKNOWN


def _in_range(db: Db, file: File, expr: Special) -> Value:
    position = int(expr.name == go.SECOND_IN_RANGE)
    return union(ranged(db, each, position) for each in options_of(db.value(file, expr.operands[0])))


SPECIALS: Final = {
    go.RECEIVER_ARGUMENT: _receiver_argument,
    go.FIRST_IN_RANGE: _in_range,
    go.SECOND_IN_RANGE: _in_range,
}


def ranged(db: Db, value: Value, position: int) -> Value:
    """The first or the second variable of a `range` clause."""
    match container := underlying(db, value):
        case Foreign(go.SLICE.name, elements):
            return nth((Foreign("int"), *elements), position)
        case Foreign(name, arguments) if name in standard.SEQUENCES or name in (go.MAP.name, go.CHANNEL.name):
            return nth(arguments, position)
        case Callable():
            return parameter_of(db, parameter_of(db, container, 0), position)
    return part_of(container)


def element(db: Db, container: Value) -> Value:
    held = underlying(db, container)
    return held.arguments[-1] if is_built_in(held) and isinstance(held, Foreign) else part_of(held)


def index(db: Db, container: Value, key: Value) -> Value:
    if isinstance(container, Type | Generic | Callable) or (isinstance(container, Library) and isinstance(key, Type)):
        return apply(db, container, (instance_of(db, key),))
    return element(db, container)


def unpack(db: Db, container: Value, position: int) -> Value:
    if isinstance(container, Foreign) and container.name == go.TUPLE.name:
        return nth(container.arguments, position)
    return container if container == OPAQUE or position == 0 else UNKNOWN
