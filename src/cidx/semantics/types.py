"""From types to values of them, and the options of a value."""

from __future__ import annotations

from cidx.facts.expressions import Space, TypeVariable
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, TYPE_KINDS, Flag
from cidx.semantics.db import Db
from cidx.semantics.generics import bind, substitute
from cidx.semantics.values import (
    UNKNOWN,
    Bindings,
    Callable,
    Foreign,
    Generic,
    Intersection,
    Library,
    Object,
    Overloaded,
    Symbol,
    Text,
    Type,
    Union,
    Value,
    Variable,
    options_of,
    union,
)

_KINDS_IN_SPACE = {
    Space.TYPE: TYPE_KINDS | {"module"},
    Space.FUNCTION: CALLABLE_KINDS,
    Space.MACRO: frozenset({"macro"}),
}


def instance_of(db: Db, kind: Value) -> Value:
    """A value of a type."""
    return db.profile.instance_of(db, kind) or plain_instance(db, kind)


def plain_instance(db: Db, kind: Value) -> Value:
    match kind:
        case Type(instance=Foreign(name=name)) | Library(name=name) if name in db.profile.top_types:
            return UNKNOWN
        case Type():
            return kind.instance
        case Library():
            return Foreign(kind.name)
        case Generic():
            return instance_of(db, apply(db, kind, ()))
        case Union():  # a name may be a type and a variable at once
            return union(instance_of(db, each) for each in kind.options if not isinstance(each, Object) or each.is_self)
        case Intersection():
            return Intersection(tuple(instance_of(db, part) for part in kind.parts))
        case Callable() | Overloaded() | Text() | Object(is_self=True):
            return kind
    return UNKNOWN


def apply(db: Db, generic: Value, arguments: tuple[Value, ...]) -> Value:
    """A generic type or function with its arguments, which have been through `instance_of`."""
    return db.profile.apply(db, generic, arguments) or plain_apply(db, generic, arguments)


def plain_apply(db: Db, generic: Value, arguments: tuple[Value, ...]) -> Value:
    match generic:
        case Type(instance=Object(symbol=symbol)):
            return Type(Object(symbol, arguments))
        case Type(instance=Foreign(name=name)) | Library(name=name):
            return Type(Foreign(name, arguments))
        case Generic():
            return substitute(generic.type, bind(generic.parameters, arguments))
        case Callable():
            names = (each.name for each in generic.function.type_variables)
            bindings = (*generic.bindings, *zip(names, arguments, strict=False))
            return Callable(generic.file, generic.function, generic.symbol, bindings)
        case Union():
            return union(apply(db, each, arguments) for each in generic.options)
    return generic


def variable(db: Db, file: File, declared: TypeVariable) -> Variable:
    return Variable(declared.name, db.typed(file, declared.bound), db.typed(file, declared.default))


def declared_parameters(db: Db, symbol: Symbol) -> tuple[Variable, ...]:
    return tuple(variable(db, symbol.file, each) for each in db.shape(symbol).type_variables)


def bindings_of(db: Db, value: Object) -> Bindings:
    return bind(db.type_parameters(value.symbol), value.arguments)


def is_alias(db: Db, symbol: Symbol) -> bool:
    """Whether a definition is just another name for `Shape.type`, with no members of its own."""
    db = db.of(symbol.file)
    if (told := db.profile.is_alias(db, symbol)) is not None:
        return told
    return symbol.definition.kind == "type" and db.shape(symbol).type is not None


def is_null(db: Db, value: Value) -> bool:
    return isinstance(value, Foreign) and value.name in db.profile.null_types


def present(db: Db, value: Value) -> list[Value]:
    """The options of a value that are not null, with lazy types forced and type variables read as their bounds."""
    bounded = (each.bound if isinstance(each, Variable) else each for each in options_of(_settled(db, value)))
    return [each for option in bounded for each in options_of(_settled(db, option)) if not is_null(db, each)]


def _settled(db: Db, value: Value) -> Value:
    return db.profile.settle(db, value) or value


def in_space(db: Db, symbol: Symbol, space: int) -> bool:
    """Whether a name that must be of this `Space` can mean a definition."""
    if space == Space.ANY:
        return True
    if (told := db.profile.in_space(db, symbol, space)) is not None:
        return told
    kind = symbol.definition.kind
    if space == Space.VALUE:
        return bool(symbol.definition.flags & Flag.PROPERTY) or all(
            kind not in each for each in _KINDS_IN_SPACE.values()
        )
    return kind in _KINDS_IN_SPACE[space]
