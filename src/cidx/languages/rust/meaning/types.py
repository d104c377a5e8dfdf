"""Rust's types: `impl` blocks, variants, and unnamed fields."""

from __future__ import annotations

from cidx.facts.expressions import Special
from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS
from cidx.languages.rust.meaning import impls, library
from cidx.languages.rust.vocabulary import TUPLE, VARIANT
from cidx.semantics import identity, ownership
from cidx.semantics.db import Db
from cidx.semantics.generics import substitute
from cidx.semantics.types import bindings_of
from cidx.semantics.values import (
    UNKNOWN,
    Foreign,
    Library,
    Object,
    Symbol,
    Type,
    Value,
    Variable,
)


def as_trait(db: Db, file: File, expr: Special) -> Value:
    """`<Type as Trait>` has the type's own members if that is one of ours, and otherwise the trait's."""
    own = db.typed(file, expr.operands[0])
    return Type(own if isinstance(own, Object) else db.typed(file, expr.operands[1]))


def declarations(db: Db, symbol: Symbol) -> tuple[Symbol, ...]:
    """Two traits may give one type methods of the same name."""
    if symbol.definition.owner:
        return (symbol,)
    namesakes = identity.namesakes_in_scope(db, symbol)
    kinds = TYPE_KINDS if symbol.definition.kind in TYPE_KINDS else {symbol.definition.kind}
    return tuple(each for each in namesakes if each.definition.kind in kinds)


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
    if enum is not None:
        return (Object(enum, db.type_parameters(enum)),)
    return None if symbol.definition.kind == "interface" else impls.traits(db, symbol)


def matched(db: Db, file: File, expr: Special) -> Value:
    """A value as the struct or the variant that a pattern names, with the type arguments that the value has."""
    value, named = (db.value(file, each) for each in expr.operands)
    match named:
        case Library(name=name):
            return library.payload(db, library.bare_name(name), value)
        case Type(instance=Object(symbol=symbol) as written):
            is_same = isinstance(value, Object) and value.symbol in (symbol, _enum_of(db, symbol))
            return Object(symbol, value.arguments) if is_same and isinstance(value, Object) else written
    return UNKNOWN


def unnamed_field(db: Db, value: Value, position: int) -> Value | None:
    if isinstance(value, Foreign) and value.name != TUPLE.name:
        if value.name in ("slice", "Vec"):
            return library.element(db, value)
        value = library.target_of(db, value) or value
    if not isinstance(value, Object):
        return None
    fields = db.shape(value.symbol).values
    if not -len(fields) <= position < len(fields):
        return UNKNOWN
    return substitute(db.value(value.symbol.file, fields[position]), bindings_of(db, value))
