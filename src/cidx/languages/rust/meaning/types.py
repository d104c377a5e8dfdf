"""Rust's types: `impl` blocks, variants, unnamed fields, and the wrappers that its syntax looks inside."""

from __future__ import annotations

from cidx.facts.expressions import Space, Special
from cidx.facts.files import File
from cidx.languages.rust.meaning.modules import STANDARD_CRATES
from cidx.languages.rust.vocabulary import FIELD, TUPLE, VARIANT
from cidx.semantics import identity, members, ownership
from cidx.semantics.db import Db
from cidx.semantics.generics import substitute
from cidx.semantics.types import bindings_of
from cidx.semantics.values import (
    UNKNOWN,
    Access,
    Foreign,
    Library,
    Meaning,
    Object,
    Symbol,
    Type,
    Value,
    Variable,
    nth,
    options_of,
    union,
)

_POINTERS = ("Box", "Rc", "Arc")
_PAYLOADS = {"Some": ("Option", 0), "Ok": ("Result", 0), "Err": ("Result", 1)}


def _standard_name(dotted: str) -> str:
    """The bare name of something in the standard library, by whichever path it was reached."""
    return dotted.rpartition(".")[2] if dotted.partition(".")[0] in STANDARD_CRATES else dotted


def argument_of(value: Value, *names: str, position: int = 0) -> Value:
    """A type argument, if the value is of one of these standard types."""
    fits = isinstance(value, Foreign) and _standard_name(value.name) in names
    return nth(value.arguments, position) if fits and isinstance(value, Foreign) else UNKNOWN


def through_pointer(db: Db, receiver: Value, access: Access) -> Meaning:
    inner = argument_of(receiver, *_POINTERS)
    return members.on(db, inner, access) if inner != UNKNOWN and access.space in (FIELD, Space.FUNCTION) else ()


def tried(db: Db, file: File, expr: Special) -> Value:
    return union(argument_of(each, "Option", "Result") for each in options_of(db.value(file, expr.operands[0])))


def as_trait(db: Db, file: File, expr: Special) -> Value:
    """`<Type as Trait>` has the type's own members if that is one of ours, and otherwise the trait's."""
    own = db.typed(file, expr.operands[0])
    return Type(own if isinstance(own, Object) else db.typed(file, expr.operands[1]))


def declarations(db: Db, symbol: Symbol) -> tuple[Symbol, ...]:
    """Two traits may give one type methods of the same name."""
    if symbol.definition.owner:
        return (symbol,)
    namesakes = identity.namesakes_in_scope(db, symbol)
    return tuple(each for each in namesakes if each.definition.kind == symbol.definition.kind)


def owner(db: Db, symbol: Symbol) -> Symbol | None:
    parent = db.parent(symbol)
    return parent if parent and parent.definition.flags & VARIANT else ownership.owner_by_block(db, symbol)


# A variant counts as a subtype of its enum, with fields of its own.


def _enum_of(db: Db, symbol: Symbol) -> Symbol | None:
    return db.parent(symbol) if symbol.definition.flags & VARIANT else None


def variant(db: Db, symbol: Symbol) -> Value | None:
    return Type(Object(symbol)) if symbol.definition.flags & VARIANT else None


def type_parameters(db: Db, symbol: Symbol) -> tuple[Variable, ...] | None:
    enum = _enum_of(db, symbol)
    return db.type_parameters(enum) if enum else None


def bases(db: Db, symbol: Symbol) -> tuple[Value, ...] | None:
    enum = _enum_of(db, symbol)
    return (Object(enum, db.type_parameters(enum)),) if enum else None


def matched(db: Db, file: File, expr: Special) -> Value:
    """A value as the struct or the variant that a pattern names, with the type arguments that the value has."""
    value, named = (db.value(file, each) for each in expr.operands)
    match named:
        case Library(name=name) if payload := _PAYLOADS.get(_standard_name(name)):
            held = union(argument_of(each, payload[0], position=payload[1]) for each in options_of(value))
            return Foreign(TUPLE.name, (held,))
        case Type(instance=Object(symbol=symbol) as written):
            is_same = isinstance(value, Object) and value.symbol in (symbol, _enum_of(db, symbol))
            return Object(symbol, value.arguments) if is_same and isinstance(value, Object) else written
    return UNKNOWN


def unnamed_field(db: Db, value: Value, position: int) -> Value | None:
    if (inner := argument_of(value, *_POINTERS)) != UNKNOWN:
        value = inner
    if not isinstance(value, Object):
        return None
    fields = db.shape(value.symbol).values
    if not -len(fields) <= position < len(fields):
        return UNKNOWN
    return substitute(db.value(value.symbol.file, fields[position]), bindings_of(db, value))
