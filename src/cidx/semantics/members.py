"""What `receiver.name` refers to, and the steps from which a profile makes its `receiver_steps`."""

from __future__ import annotations

from collections import abc
from itertools import dropwhile

from msgspec.structs import replace

from cidx.facts.model import CALLABLE_KINDS, Flag
from cidx.semantics import modules
from cidx.semantics.ancestry import ancestry
from cidx.semantics.conversions import are_alike, erased_parameters, is_vague
from cidx.semantics.db import Db
from cidx.semantics.generics import substitute
from cidx.semantics.referents import value_of_referent
from cidx.semantics.types import in_space, is_null
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Access,
    Callable,
    Foreign,
    Intersection,
    Library,
    Meaning,
    Module,
    Object,
    Referent,
    Symbol,
    Text,
    Type,
    Union,
    Value,
    Variable,
    head,
    meaning_of,
)

Step = abc.Callable[[Db, Value, Access], Meaning]


def find_member(db: Db, receiver: Value, access: Access) -> Meaning:
    found = db.profile.member(db, receiver, access)
    if found is None:
        found = plain_member(db, receiver, access)
    for plugin in db.plugins:
        if (told := plugin.member(db, receiver, access, found)) is not None:
            found = told
    return found


def on(db: Db, receiver: Value, access: Access) -> Meaning:
    """The same access, on another receiver."""
    return db.member(receiver, access.name, access.space, access.file)


def plain_member(db: Db, receiver: Value, access: Access) -> Meaning:
    """A null among several options is passed over."""
    match receiver:
        case Object() | Foreign() if not is_null(db, receiver):
            found = (step(db, receiver, access) for step in db.profile.receiver_steps)
            return next(filter(None, found), ()) or missing(db, receiver, access)
        case Module():
            return modules.module_member(db, receiver, access.name)
        case Type():
            return on(db, receiver.instance, access)
        case Union():
            options = (each for each in receiver.options if not is_null(db, each))
            return tuple(dict.fromkeys(found for each in options for found in on(db, each, access) or UNSURE))
        case Intersection():
            offered = tuple(each for part in receiver.parts for each in on(db, part, access))
            return tuple(each for each in offered if each.symbol) or offered
        case Variable():  # in `T extends Builder<T>`, the inner `T` is written without its bound
            bound = substitute(receiver.bound, {receiver.name: receiver})
            return tuple(replace(each, receiver=receiver) if each.symbol else each for each in on(db, bound, access))
        case Library():
            return meaning_of(Library(f"{receiver.name}.{access.name}"))
        case Text():
            return on(db, Foreign(db.profile.string_type), access)
        case Callable(symbol=Symbol() as function):
            own = db.own_members(function, access.name)
            return tuple(Referent(each, None, "typed") for each in own if each.definition.owner) or UNSURE
    return UNSURE


def missing(db: Db, receiver: Value, access: Access) -> Meaning:
    """A member that no step finds: a library's if the receiver is, or if a library gives all its other ancestors."""
    if isinstance(receiver, Foreign):
        return (Referent(value=Library(f"{receiver.name}.{access.name}"), receiver=receiver),)
    others = [each for each in ancestry(db, receiver) if not isinstance(each, Object)]
    if not others or not all(isinstance(each, Foreign) for each in others):
        return (Referent(value=UNKNOWN, receiver=receiver),)
    return tuple(Referent(each.symbol, each.value, "typed", receiver) for each in on(db, others[0], access))


def own(db: Db, receiver: Value, holder: Object, access: Access) -> Meaning:
    """The members that one of the receiver's types defines itself."""
    found = (each for each in db.own_members(holder.symbol, access.name) if in_space(db, each, access.space))
    return tuple(Referent(each, None, "typed", receiver, holder) for each in found)


def inherited(db: Db, receiver: Value, access: Access, fits: abc.Callable[[Symbol], bool] | None = None) -> Meaning:
    """The members of the first ancestor that has any that fit. An unknown ancestor before it leaves room for others."""
    return first_among(db, receiver, ancestry(db, receiver), access, fits)


def first_among(
    db: Db,
    receiver: Value,
    ancestors: abc.Iterable[Value],
    access: Access,
    fits: abc.Callable[[Symbol], bool] | None = None,
) -> Meaning:
    doubt: Meaning = ()
    for ancestor in ancestors:
        if isinstance(ancestor, Object):
            found = own(db, receiver, ancestor, access)
            if found := found if fits is None else tuple(each for each in found if each.symbol and fits(each.symbol)):
                return (*found, *doubt)
        elif not isinstance(ancestor, Foreign):
            doubt = UNSURE
    return ()


def after(db: Db, receiver: Object, start: object, access: Access) -> Meaning:
    """What `super` finds on a receiver, in the ancestor whose `head` is `start`."""
    later = list(dropwhile(lambda each: head(each) != start, ancestry(db, receiver)))[1:]
    return tuple(replace(each, is_fixed=True) for each in first_among(db, receiver, later, access))


def all_overloads(db: Db, receiver: Value, access: Access) -> Meaning:
    """The nearest field and type, and every method that no nearer one overrides."""
    holders = (each for each in ancestry(db, receiver) if isinstance(each, Object))
    levels = (own(db, receiver, holder, access) for holder in holders)
    return unhidden(db, (tuple(each for each in level if not _is_constructor(each)) for level in levels))


def unhidden(db: Db, levels: abc.Iterable[Meaning]) -> Meaning:
    """The members of each type, the nearest type first, less those whose place a nearer one takes."""
    first, *farther = [level for level in levels if level] or [()]
    found = list(first)
    taken = {_place(db, each) for each in first} if farther else set()
    for level in farther:
        places = [_place(db, each) for each in level]
        vague = list(filter(is_vague, taken))
        for each, place in zip(level, places, strict=True):
            if place not in taken and not any(
                are_alike(place, other) for other in (taken if is_vague(place) else vague)
            ):
                found.append(each)
        taken.update(places)
    return tuple(found)


def _place(db: Db, member: Referent) -> abc.Hashable:
    if member.symbol and member.value is None and member.symbol.definition.kind not in CALLABLE_KINDS:
        return "variable" if member.symbol.definition.kind in ("field", "constant", "variable") else "type"
    value = value_of_referent(db, member)
    return erased_parameters(db, value) if isinstance(value, Callable) else "variable"


def _is_constructor(member: Referent) -> bool:
    return member.symbol is not None and bool(member.symbol.definition.flags & Flag.CONSTRUCTOR)


def through(unwrap: abc.Callable[[Db, Value], Value | None]) -> Step:
    """A step to what a receiver stands in for: the target of a smart pointer or a `Deref`, or of forwarding."""

    def step(db: Db, receiver: Value, access: Access) -> Meaning:
        inner = unwrap(db, receiver)
        return () if inner is None else on(db, inner, access)

    return step


def unknown(db: Db, receiver: Value, access: Access) -> Meaning:
    """A last step, for a language in which a library's type may have been given our members."""
    return (Referent(value=UNKNOWN, receiver=receiver),) if isinstance(receiver, Object) else UNSURE
