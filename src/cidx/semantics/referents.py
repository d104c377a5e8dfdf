"""From what a name refers to, to its value."""

from __future__ import annotations

from cidx.facts.model import CALLABLE_KINDS, TYPE_KINDS
from cidx.semantics.db import Db
from cidx.semantics.generics import substitute
from cidx.semantics.ownership import block_of
from cidx.semantics.types import bindings_of
from cidx.semantics.values import (
    SELF,
    UNKNOWN,
    Bindings,
    Callable,
    Meaning,
    Object,
    Overloaded,
    Referent,
    Symbol,
    Value,
    Variable,
    union,
)


def value_of_meaning(db: Db, meaning: Meaning) -> Value:
    if len(meaning) == 1:
        return value_of_referent(db, meaning[0])
    return db.memo.get(("merged", db, meaning), UNKNOWN, _merged_by_the_language, db, meaning)


def _merged_by_the_language(db: Db, meaning: Meaning) -> Value:
    return db.profile.merge(db, meaning) or merged(db, meaning)


def merged(db: Db, meaning: Meaning) -> Value:
    """Functions that one look-up finds together are overloads, and anything else is a union."""
    values: list[Value] = []
    overloads: dict[Value | None, list[Callable]] = {}
    for referent in meaning:
        value, symbol = value_of_referent(db, referent), referent.symbol
        is_implied = db.profile.overloads_are_distinct and referent.value is not None
        if isinstance(value, Callable) and (is_implied or (symbol and symbol.definition.kind in CALLABLE_KINDS)):
            overloads.setdefault(referent.receiver, []).append(value)
        else:
            values.append(value)
    return union([*(each[0] if len(each) == 1 else Overloaded(tuple(each)) for each in overloads.values()), *values])


def value_of_referent(db: Db, referent: Referent) -> Value:
    """A member's type is told in terms of its receiver."""
    symbol, holder = referent.symbol, referent.holder
    if referent.value is not None or symbol is None:
        return referent.value or UNKNOWN
    value = db.value_of(symbol)
    if holder is None or symbol.definition.kind in TYPE_KINDS:
        return value
    bindings = bindings_of(db, holder)
    if bindings and symbol.definition.owner:
        bindings |= _block_bindings(db, symbol, holder)
    return substitute(value, {**bindings, SELF: referent.receiver or holder})


def _block_bindings(db: Db, member: Symbol, holder: Object) -> Bindings:
    """An extension block has its own names for the type's variables."""
    block = block_of(db, member)
    written = db.typed(block.file, db.shape(block).type) if block else UNKNOWN
    pairs = zip(written.arguments if isinstance(written, Object) else (), holder.arguments, strict=False)
    return {each.name: argument for each, argument in pairs if isinstance(each, Variable)}
