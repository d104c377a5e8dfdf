"""Whether one type is assignable to another. Each answer is None where that is not evident."""

from __future__ import annotations

from cidx.facts.model import Flag
from cidx.languages.typescript.meaning.values import ANYTHING, PRIMITIVES, Record
from cidx.languages.typescript.vocabulary import OPTIONAL
from cidx.semantics.db import Db
from cidx.semantics.narrowing import plain_is_a
from cidx.semantics.overrides import required_members
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.types import present
from cidx.semantics.values import (
    Callable,
    Fit,
    Foreign,
    Object,
    Overloaded,
    Symbol,
    Text,
    Unknown,
    Value,
    Variable,
    options_of,
)


def conversion(db: Db, wanted: Value, given: Value) -> Fit:
    options, settled = present(db, given), db.profile.settle(db, wanted) or wanted
    return Fit.NO if options and all(extends(db, each, settled) is False for each in options) else Fit.MAYBE


def is_a(db: Db, value: Value, kind: Value) -> bool:
    """An instance goes by name alone: `instanceof` tells apart classes that have the same members."""
    kinds = (each for each in present(db, kind) if not isinstance(each, Unknown))
    return any(
        plain_is_a(db, value, each) or (not isinstance(value, Object) and extends(db, value, each)) for each in kinds
    )


def extends(db: Db, given: Value, wanted: Value, depth: int = 2) -> bool | None:
    if isinstance(wanted, Variable) or wanted in (ANYTHING, given):
        return True
    outcomes = {_extends_one(db, given, each, depth) for each in options_of(db.profile.settle(db, wanted) or wanted)}
    return True if True in outcomes else None if None in outcomes else False


def _extends_one(db: Db, given: Value, wanted: Value, depth: int) -> bool | None:
    sort, wanted_sort = sort_of(db, given), sort_of(db, wanted)
    if sort is None or wanted_sort is None:
        return None
    if sort != wanted_sort:
        return None if isinstance(wanted, Object | Record) and not _demands(db, wanted) else False
    match given, wanted:
        case Text(), Text():
            return given == wanted
        case _, Text():
            return None
        case Object(), Object() if plain_is_a(db, given, wanted):
            return True
        case Object() | Record(), Object() | Record() if depth:
            return _has_members(db, given, wanted, depth - 1)
        case Foreign(name="true" | "false"), Foreign(name="true" | "false"):
            return given == wanted
        case _, Foreign(name="string" | "boolean" | "null" | "Function", arguments=()):
            return True
        case Foreign(), Foreign() if given.name == wanted.name and sort != "string" and depth:
            pairs = zip(given.arguments, wanted.arguments, strict=False)
            outcomes = {_all_extend(db, one, other, depth - 1) for one, other in pairs}
            return False if False in outcomes else None if None in outcomes else True
    return None


def _all_extend(db: Db, given: Value, wanted: Value, depth: int) -> bool | None:
    """For all options of a union alike; None where they differ."""
    outcomes = {extends(db, each, wanted, depth) for each in present(db, given)}
    return outcomes.pop() if len(outcomes) == 1 else None


def _demands(db: Db, wanted: Object | Record) -> list[Symbol]:
    members = required_members(db, wanted.symbol) if isinstance(wanted, Object) else []
    return [each for each in members if not each.definition.flags & (OPTIONAL | Flag.STATIC | Flag.CONSTRUCTOR)]


def _has_members(db: Db, given: Value, wanted: Object | Record, depth: int) -> bool | None:
    demanded = _demands(db, wanted)
    if not all(db.member(given, each.name) for each in demanded):
        return False
    outcome: bool | None = True
    for member in demanded:
        offered, asked = (value_of_meaning(db, db.member(each, member.name)) for each in (given, wanted))
        fits = _all_extend(db, offered, asked, depth)
        if fits is False:
            return False
        outcome = fits and outcome
    return outcome


def sort_of(db: Db, value: Value) -> str | None:
    """The broad kind of a value: values of different sorts never stand for each other."""
    match value:
        case Text():
            return "string"
        case Callable() | Overloaded() | Foreign(name="Function"):
            return "function"
        case Foreign(name="Array" | "ReadonlyArray" | "tuple"):
            return "array"
        case Foreign(name="true" | "false"):
            return "boolean"
        case Foreign(name=name) if name in PRIMITIVES or name in ("null", "Promise"):
            return name
        case Record() | Foreign(name="Record" | "RegExp" | "Date" | "Map" | "Set" | "Request" | "Response" | "URL"):
            return "object"
        case Object() if value.symbol.definition.kind != "enum":
            if db.signatures(value):
                return "function"
            return None if any(isinstance(each, Unknown | Foreign) for each in db.lineage(value.symbol)) else "object"
    return None
