"""Companions, what classes are given unasked, and the declarations that each platform makes actual."""

from __future__ import annotations

from cidx.facts.expressions import ANY_PARAMETERS, Function, Space, TypeVariable
from cidx.facts.model import TYPE_KINDS, Flag
from cidx.languages.kotlin.meaning import library
from cidx.languages.kotlin.vocabulary import COMPANION, IN_CONSTRUCTOR, OBJECT, PER_PLATFORM
from cidx.semantics import full_names, presets
from cidx.semantics.db import Db
from cidx.semantics.ownership import constructors, members_of
from cidx.semantics.signatures import function_taking, functional_method
from cidx.semantics.values import (
    Access,
    Callable,
    Library,
    Meaning,
    Namespace,
    Object,
    Referent,
    Symbol,
    Type,
    Value,
    meaning_of,
)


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
    if isinstance(receiver, Library) and access.space == Space.TYPE:
        return meaning_of(Library(f"{receiver.name}.{access.name}"))
    found = presets.extensible_member(db, receiver, access)
    path = found[0].value.path if found and isinstance(found[0].value, Namespace) else ()
    is_outside = len(path) > 2 and path[0] in library.PACKAGE_ROOTS and path[-1][:1].isupper()
    return meaning_of(Library(".".join(path))) if is_outside else found


def signatures(db: Db, callee: Value) -> list[Callable] | None:
    """An interface with one method is called to make a value of it from a lambda."""
    if isinstance(callee, Type) and isinstance(made := callee.instance, Object):
        if methods := functional_method(db, made):
            return [function_taking(made.symbol.file, methods[0], giving=made)]
        companion = companion_of(db, made.symbol) if not constructors(db, made.symbol) else None
        invoking = db.own_members(made.symbol, "invoke") if companion or has_flag(made.symbol, OBJECT) else ()
        return [each for one in invoking for each in db.signatures(db.value_of(one))] or None
    return library.lambda_of(db, callee) or None


def copy_of(db: Db, receiver: Value, name: str) -> Meaning:
    """The `copy` that a data class is given."""
    if name != "copy" or not isinstance(receiver, Object):
        return ()
    if not any(has_flag(each, IN_CONSTRUCTOR) for each in members_of(db, receiver.symbol)):
        return ()
    file, function = receiver.symbol.file, Function(ANY_PARAMETERS, TypeVariable("<result>"))
    made = Callable(file, function, None, (("<result>", receiver),))
    return (Referent(None, made, "typed", receiver, declared_at=(file, receiver.symbol.definition.line)),)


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
