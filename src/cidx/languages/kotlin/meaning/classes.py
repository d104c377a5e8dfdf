"""Companions, delegated properties, and the declarations that each platform makes actual."""

from __future__ import annotations

from cidx.facts.expressions import Call, Name, Space, Special
from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS, Flag
from cidx.languages.kotlin.vocabulary import COMPANION, PER_PLATFORM
from cidx.semantics import full_names, presets
from cidx.semantics.db import Db
from cidx.semantics.ownership import members_of
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.signatures import result_of
from cidx.semantics.values import Access, Meaning, Object, Symbol, Type, Value, meaning_of, union


def has_flag(symbol: Symbol, flag: int) -> bool:
    """One of Kotlin's own, whose bit means something else in the other languages of its family."""
    return symbol.file.language == "kotlin" and bool(symbol.definition.flags & flag)


def definition(db: Db, symbol: Symbol) -> Value | None:
    """A companion's members are recorded as its class's own."""
    holder = db.parent(symbol) if has_flag(symbol, COMPANION) else None
    return Type(Object(holder)) if holder else None


def companion_of(db: Db, symbol: Symbol) -> Symbol | None:
    def find() -> Symbol | None:
        return next((each for each in members_of(db, symbol) if has_flag(each, COMPANION)), None)

    return db.memo.get(("companion", symbol), None, find)


def owner(db: Db, symbol: Symbol) -> Symbol | None:
    """An extension is no member of the type that it is for."""
    parent = db.parent(symbol)
    return parent if parent and parent.definition.kind in TYPE_KINDS else None


def member(db: Db, receiver: Value, access: Access) -> Meaning | None:
    if isinstance(receiver, Type) and access.name == "Companion":
        return meaning_of(receiver)
    return presets.extensible_member(db, receiver, access)


def delegated(db: Db, file: File, expr: Special) -> Value:
    """`lazy` gives the result of its lambda, and any other delegate that of its `getValue`."""
    call = db.unshared(file, expr.operands[0])
    if isinstance(call, Call) and isinstance(call.callee, Name) and call.callee.name == "lazy" and call.arguments:
        getter = db.value(file, call.arguments[-1])
    else:
        getter = value_of_meaning(db, db.member(db.value(file, expr.operands[0]), "getValue", Space.FUNCTION, file))
    return union(result_of(db, each) for each in db.signatures(getter))


def declarations(db: Db, symbol: Symbol) -> tuple[Symbol, ...]:
    """A class's constructors count as one symbol, as do an `expect` declaration and each `actual` one."""
    if symbol.definition.flags & Flag.CONSTRUCTOR:
        return tuple(db.children(symbol.file, symbol.definition.parent, symbol.name))
    if not _is_per_platform(db, symbol):
        return (symbol,)
    table = full_names.by_container(db, symbol.file, symbol.name)
    namesakes = (each for path in full_names.containers(db, symbol) for each in table.get(path, ()))
    twins = (each for each in namesakes if _is_per_platform(db, each) and _sort_of(db, each) == _sort_of(db, symbol))
    return tuple(dict.fromkeys((symbol, *twins)))


def _is_per_platform(db: Db, symbol: Symbol) -> bool:
    return any(has_flag(each, PER_PLATFORM) for each in db.enclosing(symbol.file, symbol.index))


def _sort_of(db: Db, symbol: Symbol) -> tuple[bool, str, tuple[str, ...]]:
    """An expected class may be an alias on one platform. Parameters have the same names on all."""
    function = db.shape(symbol).function
    parameters = tuple(each.name for each in function.parameters) if function else ()
    return symbol.definition.kind in TYPE_KINDS, symbol.definition.owner, parameters
