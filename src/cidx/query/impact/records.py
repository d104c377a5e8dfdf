"""The constructor that a library writes for a type from its fields, as for a dataclass."""

from __future__ import annotations

from cidx.facts.expressions import Call, Function, Parameter
from cidx.facts.model import Flag
from cidx.query.impact.code import surface
from cidx.semantics.ownership import members_of
from cidx.semantics.qualified import is_named
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import Callable, Object, Symbol, Type, Value


def ways_to_call(db: Resolver, callee: Value) -> list[Callable]:
    if isinstance(callee, Type) and isinstance(callee.instance, Object) and _is_record(db, callee.instance.symbol):
        return _from_fields(db, callee.instance.symbol)
    return db.signatures(callee)


def _is_record(db: Resolver, symbol: Symbol) -> bool:
    makers, shape = surface(symbol.file).record_makers, db.shape(symbol)
    if not makers or any(each.definition.flags & Flag.CONSTRUCTOR for each in members_of(db, symbol)):
        return False
    written = (db.unshared(symbol.file, each) for each in (*shape.decorators, *shape.bases))
    values = (db.value(symbol.file, each.callee if isinstance(each, Call) else each) for each in written)
    return any(is_named(db, symbol.file, value, name) for value in values for name in makers)


def _from_fields(db: Resolver, symbol: Symbol) -> list[Callable]:
    """A field that is given any value counts as optional. The types are left out, since each is its own file's."""
    bases = [each.symbol for each in db.lineage(symbol) if isinstance(each, Object) and _is_record(db, each.symbol)]
    fields = {
        each.name: Parameter(each.name, optional=bool(db.shape(each).values))
        for holder in (*reversed(bases), symbol)
        for each in members_of(db, holder)
        if each.definition.kind == "field" and db.shape(each).type and not each.definition.flags & Flag.ASSIGNED
    }
    return [Callable(symbol.file, Function(tuple(each for name, each in fields.items() if name != "_")))]
