"""Rust's calls: constructors, paths to methods, and the type arguments that a path leaves out."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts.expressions import Function, Instance, Member, Parameter, Space
from cidx.facts.model import Flag
from cidx.languages.rust.meaning import library
from cidx.languages.rust.meaning.library import Collected
from cidx.semantics import calls
from cidx.semantics.db import Db
from cidx.semantics.inference import type_arguments
from cidx.semantics.ownership import block_of
from cidx.semantics.values import UNKNOWN, Callable, CallSite, Foreign, Library, Object, Type, Value, nth


def signatures(db: Db, callee: Value) -> list[Callable] | None:
    """A tuple struct or a variant takes its fields, and a pointer is called as what it points to."""
    match callee:
        case Type(instance=Object(symbol=symbol)):
            fields = (each.type if isinstance(each, Instance) else None for each in db.shape(symbol).values)
            return [Callable(symbol.file, Function(tuple(Parameter("", each) for each in fields)))]
        case Foreign() if inner := library.target_of(db, callee):
            return db.signatures(inner)
    return None


def _by_path(db: Db, callee: Value, site: CallSite) -> tuple[Value, int]:
    """The function as `Type::name` gives it, and how many arguments stand for its receiver."""
    path = db.unshared(site.file, site.callee)
    if not (isinstance(callee, Callable) and callee.symbol and isinstance(path, Member) and path.space == Space.VALUE):
        return callee, 0
    definition, holder = callee.symbol.definition, db.value(site.file, path.of)
    block = block_of(db, callee.symbol)
    if block and isinstance(holder, Type) and isinstance(holder.instance, Object) and not holder.instance.arguments:
        variables = (*callee.function.type_variables, *db.shape(block).type_variables)
        callee = Callable(callee.file, replace(callee.function, type_variables=variables), callee.symbol)
    return callee, int(definition.kind == "method" and not definition.flags & Flag.STATIC)


def call(db: Db, callee: Value, site: CallSite) -> Value:
    if isinstance(callee, Library):
        return _made_by_a_library(db, callee.name, site)
    if isinstance(callee, Callable) and callee.file == library.STD.file:
        result = library.settled(db, calls.call_function(db, callee, site))
        is_told = isinstance(result, Collected) and site.type_arguments
        return library.fill(db, type_arguments(db, site)[0], result) if is_told else result
    callee, skipped = _by_path(db, callee, site)
    return calls.plain_call(db, callee, replace(site, arguments=site.arguments[skipped:]))


def _made_by_a_library(db: Db, dotted: str, site: CallSite) -> Value:
    name = dotted.rpartition(".")[2]
    first = (
        db.value(site.file, site.arguments[0]) if site.arguments and name in (*library.VARIANTS, "clone") else UNKNOWN
    )
    if library.bare_name(dotted) in library.VARIANTS:
        owner, position = library.VARIANTS[name]
        return Foreign(owner, (*[UNKNOWN] * position, first))
    return first


def expected(db: Db, callee: Value, site: CallSite, position: int) -> Value | None:
    if isinstance(callee, Library) and (variant := library.VARIANTS.get(library.bare_name(callee.name))):
        place = db.value(site.file, site.context)
        return nth(place.arguments, variant[1]) if isinstance(place, Foreign) and place.name == variant[0] else UNKNOWN
    callee, skipped = _by_path(db, callee, site)
    if position < skipped:
        return UNKNOWN
    return calls.plain_expected(db, callee, replace(site, arguments=site.arguments[skipped:]), position - skipped)
