"""Which types derive from which, and which members take the place of others."""

from __future__ import annotations

from cidx.facts.model import CALLABLE_KINDS, Flag
from cidx.semantics.ancestry import ancestry
from cidx.semantics.conversions import are_alike, erased_parameters
from cidx.semantics.db import Db
from cidx.semantics.ownership import members_of
from cidx.semantics.referents import value_of_referent
from cidx.semantics.values import Callable, Foreign, Object, Referent, Symbol, symbols_in


def derives_from(db: Db, symbol: Symbol, base: Symbol) -> bool:
    same = db.declarations(base)
    if symbol in same:
        return False
    if any(isinstance(each, Object) and each.symbol in same for each in db.lineage(symbol)):
        return True
    return is_structural(db, base) and implements(db, symbol, base)


def is_structural(db: Db, symbol: Symbol) -> bool:
    db = db.of(symbol.file)
    return bool(db.profile.is_structural(db, symbol))


def implements(db: Db, symbol: Symbol, interface: Symbol) -> bool:
    """Whether a type has every member of a structural interface. An empty one says nothing about a type."""
    db.store.checkpoint()
    required = required_members(db, interface)
    return bool(required) and all(
        any(fits(db, each, wanted) for each in symbols_in(db.member(Object(symbol), wanted.name)))
        for wanted in required
    )


def required_members(db: Db, interface: Symbol) -> list[Symbol]:
    return db.memo.get(("required", interface), list[Symbol](), _required_members, db, interface)


def _required_members(db: Db, interface: Symbol) -> list[Symbol]:
    holders = (each.symbol for each in ancestry(db, Object(interface)) if isinstance(each, Object))
    found = (member for holder in holders for member in members_of(db, holder))
    return [each for each in found if not each.definition.flags & Flag.ANONYMOUS]


def fits(db: Db, member: Symbol, wanted: Symbol) -> bool:
    """Whether a member can override or implement another of its name."""
    told = db.profile.fits(db, member, wanted)
    return plain_fits(db, member, wanted) if told is None else told


def plain_fits(db: Db, member: Symbol, wanted: Symbol) -> bool:
    """Where overloads are distinct, its parameters are those of the other as its own type inherits them."""
    if not db.profile.overloads_are_distinct:
        return True
    owner, other = db.owner(member), db.owner(wanted)
    if owner is None or (member.definition.flags | wanted.definition.flags) & (Flag.STATIC | Flag.PRIVATE):
        return False
    ancestors = (each for each in ancestry(db, db.self_of(owner)) if isinstance(each, Object))
    holder = next((each for each in ancestors if each.symbol == other), None)
    own, inherited = db.value_of(member), value_of_referent(db, Referent(wanted, None, "typed", holder, holder))
    if not isinstance(own, Callable) or not isinstance(inherited, Callable):
        return member.definition.kind not in CALLABLE_KINDS and bool(
            member.definition.flags & Flag.OVERRIDE or wanted.definition.flags & Flag.ABSTRACT
        )
    return are_alike(erased_parameters(db, own), erased_parameters(db, inherited))


def overrides(db: Db, member: Symbol, base: Symbol) -> bool:
    """Whether a member overrides or implements another of its name."""
    db = db.of(member.file)
    told = db.profile.overrides(db, member, base)
    return plain_overrides(db, member, base) if told is None else told


def plain_overrides(db: Db, member: Symbol, base: Symbol) -> bool:
    owner, other = db.owner(member), db.owner(base)
    return bool(owner and other and db.is_subtype(owner, other) and fits(db, member, base))


def reaches(db: Db, referent: Referent, symbol: Symbol) -> str:
    """The name of the base or interface through which a use of another member may run this one, or ""."""
    told = db.profile.reaches(db, referent, symbol)
    return plain_reaches(db, referent, symbol) if told is None else told


def plain_reaches(db: Db, referent: Referent, symbol: Symbol) -> str:
    owner, receiver = db.owner(symbol), referent.receiver
    if owner is None or referent.is_fixed or (referent.symbol and not overrides(db, symbol, referent.symbol)):
        return ""
    if isinstance(receiver, Foreign):
        inherits = any(isinstance(each, Foreign) and each.name == receiver.name for each in db.lineage(owner))
        return receiver.name if inherits else ""
    if isinstance(receiver, Object) and not db.is_subtype(owner, receiver.symbol):
        return ""
    if referent.symbol:
        return (db.owner(referent.symbol) or referent.symbol).name or "an interface"
    return receiver.symbol.name if isinstance(receiver, Object) else ""
