"""How an argument fits a parameter. A language adds its own conversions in `Profile.conversion`."""

from __future__ import annotations

from collections.abc import Hashable

from cidx.semantics.ancestry import ancestry, is_open
from cidx.semantics.db import Db
from cidx.semantics.signatures import parameter_types
from cidx.semantics.types import is_null
from cidx.semantics.values import (
    UNKNOWN,
    Callable,
    Fit,
    Foreign,
    Intersection,
    Object,
    Text,
    Union,
    Value,
    Variable,
    head,
)


def fit(db: Db, wanted: Value, given: Value) -> Fit:
    told = db.profile.conversion(db, wanted, given)
    return plain_fit(db, wanted, given) if told is None else told


def plain_fit(db: Db, wanted: Value, given: Value) -> Fit:
    """By erased types. `NO` only on evidence."""
    match wanted, given:
        case Variable(), _:
            return Fit.SUBTYPE if _bound(db, wanted) == UNKNOWN else fit(db, _bound(db, wanted), given)
        case _, Union():
            fits = {fit(db, wanted, each) for each in given.options if not is_null(db, each)} or {Fit.MAYBE}
            return Fit.MAYBE if Fit.NO in fits and len(fits) > 1 else max(fits)
        case Union(), _:
            return min(fit(db, each, given) for each in wanted.options)
        case Intersection(), _:
            return max(fit(db, each, given) for each in wanted.parts)
        case _, Intersection():
            return min(fit(db, wanted, each) for each in given.parts)
        case _, Variable():
            return fit(db, wanted, _bound(db, given))
        case Foreign(name=db.profile.root_type), _:
            return Fit.SUBTYPE
        case Text(), Text():
            return Fit.SUBTYPE if wanted == given else Fit.NO
        case Object(), Object():
            if wanted.symbol == given.symbol or db.is_subtype(given.symbol, wanted.symbol):
                return Fit.SUBTYPE
            return Fit.MAYBE if is_open(db, given.symbol) else Fit.NO
        case Foreign(), Text() if wanted.name == db.profile.string_type:
            return Fit.SUBTYPE
        case Foreign(), Object() | Foreign() if any(head(each) == wanted.name for each in ancestry(db, given)):
            return Fit.SUBTYPE
        case (Object(), Text()) | (Text(), Object() | Callable()) | (Callable(), Text()):
            return Fit.NO
        case _, Callable() if db.profile.overloads_are_distinct:
            return _lambda_fit(db, wanted, given)
    return Fit.MAYBE


def _bound(db: Db, variable: Variable) -> Value:
    return Foreign(db.profile.root_type) if variable.bound == UNKNOWN and db.profile.root_type else variable.bound


def _lambda_fit(db: Db, wanted: Value, given: Callable) -> Fit:
    """A lambda that declares no parameter may still take an implicit one."""
    sizes = {len(each.function.parameters) for each in db.signatures(wanted)}
    if not sizes:
        return Fit.NO if isinstance(wanted, Object) and not is_open(db, wanted.symbol) else Fit.MAYBE
    size = len(given.function.parameters)
    return Fit.SUBTYPE if size in sizes else Fit.MAYBE if size == 0 and 1 in sizes else Fit.NO


def erased_parameters(db: Db, function: Callable) -> tuple[Hashable, ...]:
    """`are_alike` for two methods of which one overrides the other."""
    return tuple(_erased(db, each) for each in parameter_types(db, function))


def are_alike(one: Hashable, other: Hashable) -> bool:
    """Whether two erasures may be the same, where a type that is unknown may be any."""
    if isinstance(one, tuple) and isinstance(other, tuple):
        return len(one) == len(other) and all(map(are_alike, one, other))
    return one == other or UNKNOWN in (one, other)


def is_vague(erased: Hashable) -> bool:
    return any(map(is_vague, erased)) if isinstance(erased, tuple) else erased == UNKNOWN


def _erased(db: Db, value: Value) -> Hashable:
    match value:
        case Variable():
            return db.profile.root_type if value.bound == UNKNOWN else _erased(db, value.bound)
        case Foreign() if value.name == db.profile.array_type:
            return tuple(_erased(db, each) for each in value.arguments)
        case Callable():
            return len(value.function.parameters)
    return head(value)
