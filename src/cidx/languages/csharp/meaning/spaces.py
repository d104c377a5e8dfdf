"""Tells apart the things that share a name in C#, by kind and by number of type parameters; and joins partial ones."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from cidx.facts.expressions import Space
from cidx.facts.model import CALLABLE_KINDS, TYPE_KINDS, Flag
from cidx.languages.csharp.vocabulary import ATTRIBUTE, EXPLICIT, GENERIC, INVOKED
from cidx.semantics import full_names
from cidx.semantics.catalog import Catalog
from cidx.semantics.db import Db
from cidx.semantics.values import Foreign, Object, Symbol, Value

DOTNET: Final = Catalog("csharp", "cidx.languages.csharp.meaning", "dotnet.txt")


def arity(db: Db, symbol: Symbol) -> int:
    shape = db.shape(symbol)
    return len(shape.type_variables or (shape.function.type_variables if shape.function else ()))


def in_space(db: Db, symbol: Symbol, space: int) -> bool:
    kind = symbol.definition.kind
    if symbol.definition.flags & (EXPLICIT | Flag.CONSTRUCTOR):
        return False
    if space > GENERIC:
        return arity(db, symbol) == space - GENERIC
    if space == INVOKED:
        return kind in CALLABLE_KINDS or (kind == "field" and _may_be_called(db, db.value_of(symbol)))
    if space == ATTRIBUTE:
        return kind == "class"
    if kind in TYPE_KINDS:
        return not arity(db, symbol)
    return kind == "module" or space != Space.TYPE


def _may_be_called(db: Db, value: Value) -> bool:
    """`items.Count()` passes over a property `Count`."""
    is_known = isinstance(value, Object) or (isinstance(value, Foreign) and value.name in DOTNET.types)
    return not is_known or bool(db.signatures(value))


def declarations(db: Db, symbol: Symbol) -> tuple[Symbol, ...]:
    """The parts of a namespace, or of what is partial; or else its twins in the other branches of an `#if`."""
    own = symbol.definition
    if own.kind == "module" or own.flags & Flag.PARTIAL:
        namesakes: Iterable[Symbol] = full_names.declarations(db, symbol)
    else:
        namesakes = db.children(symbol.file, own.parent, own.name) if not own.flags & Flag.LOCAL else ()
    key = _identity(db, symbol)
    return tuple(each for each in namesakes if each == symbol or (key and _identity(db, each) == key)) or (symbol,)


def _identity(db: Db, symbol: Symbol) -> tuple[object, ...]:
    """Empty for what only its place tells apart. Types that are written alike in one scope are the same."""
    definition, function = symbol.definition, db.shape(symbol).function
    if definition.flags & EXPLICIT or definition.name == "operator":
        return ()
    names = [each.name for each in function.parameters] if function else []
    types = [] if function is None or definition.flags & Flag.PARTIAL else [each.type for each in function.parameters]
    return definition.kind, definition.flags & Flag.STATIC if function else 0, arity(db, symbol), names, types


def one_part_each(db: Db, symbols: Iterable[Symbol]) -> list[Symbol]:
    """The first declaration of each, so that a type is one value wherever it is named."""
    found: dict[Symbol, None] = {}
    covered: set[Symbol] = set()
    for symbol in symbols:
        if symbol.definition.kind in CALLABLE_KINDS:
            found[symbol] = None
        elif symbol not in covered:
            parts = db.declarations(symbol)
            covered.update(parts)
            found[parts[0]] = None
    return list(found)


def is_same_type(db: Db, one: Value, other: Value) -> bool:
    """Whatever their type arguments."""
    if isinstance(one, Object) and isinstance(other, Object):
        return one.symbol.name == other.symbol.name and one.symbol in db.declarations(other.symbol)
    return isinstance(one, Foreign) and isinstance(other, Foreign) and one.name == other.name
