"""Companions, delegated properties, and the declarations that each platform makes actual."""

from __future__ import annotations

from cidx.facts.expressions import Call, Name, Space, Special
from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS, Flag
from cidx.languages.kotlin.vocabulary import COMPANION, PER_PLATFORM
from cidx.semantics import full_names, members, presets
from cidx.semantics.db import Db
from cidx.semantics.ownership import members_of
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.signatures import result_of
from cidx.semantics.values import Access, Meaning, Object, Symbol, Type, Value, meaning_of, symbols_in, union


def definition(db: Db, symbol: Symbol) -> Value | None:
    """A companion's members are recorded as its class's own."""
    holder = db.parent(symbol) if symbol.definition.flags & COMPANION and _is_kotlin(symbol) else None
    return Type(Object(holder)) if holder else None


def _is_kotlin(symbol: Symbol) -> bool:
    """Only then does it have this language's own flags."""
    return symbol.file.language == "kotlin"


def member(db: Db, receiver: Value, access: Access) -> Meaning | None:
    if not isinstance(receiver, Type) or not isinstance(receiver.instance, Object):
        return presets.extensible_member(db, receiver, access)
    if access.name == "Companion":
        return meaning_of(receiver)
    found = members.plain_member(db, receiver, access)
    if any(each.definition.flags & Flag.STATIC or each.definition.kind in TYPE_KINDS for each in symbols_in(found)):
        return found
    inside = members_of(db, receiver.instance.symbol)
    companion = next((each for each in inside if each.definition.flags & COMPANION and _is_kotlin(each)), None)
    return (companion and members.inherited(db, Object(companion), access)) or found


def delegated(db: Db, file: File, expr: Special) -> Value:
    """`lazy` gives the result of its lambda, and any other delegate that of its `getValue`."""
    call = db.unshared(file, expr.operands[0])
    if isinstance(call, Call) and isinstance(call.callee, Name) and call.callee.name == "lazy" and call.arguments:
        getter = db.value(file, call.arguments[-1])
    else:
        getter = value_of_meaning(db, db.member(db.value(file, expr.operands[0]), "getValue", Space.FUNCTION, file))
    return union(result_of(db, each) for each in db.signatures(getter))


def declarations(db: Db, symbol: Symbol) -> tuple[Symbol, ...]:
    found = full_names.declarations(db, symbol)
    if not _is_per_platform(db, symbol):
        return found
    table = full_names.by_container(db, symbol.file, symbol.name)
    namesakes = (each for path in full_names.containers(db, symbol) for each in table.get(path, ()))
    twins = (each for each in namesakes if _sort_of(each) == _sort_of(symbol) and _is_per_platform(db, each))
    return tuple(dict.fromkeys((*found, *twins)))


def _is_per_platform(db: Db, symbol: Symbol) -> bool:
    around = db.enclosing(symbol.file, symbol.index)
    return _is_kotlin(symbol) and any(each.definition.flags & PER_PLATFORM for each in around)


def _sort_of(symbol: Symbol) -> tuple[bool, str]:
    """An expected class may be an alias on one platform."""
    return symbol.definition.kind in TYPE_KINDS, symbol.definition.owner
