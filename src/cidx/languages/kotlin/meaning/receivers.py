"""The values of calls, and what a lambda gets from its place: a receiver, and `it`."""

from __future__ import annotations

from cidx.facts.expressions import Call, Expected, Expr, Member, Name, ParameterOf, Special, Super
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, TYPE_KINDS
from cidx.languages.kotlin.meaning import library
from cidx.languages.kotlin.meaning.choice import as_called
from cidx.languages.kotlin.meaning.references import called
from cidx.languages.kotlin.vocabulary import INVOKED
from cidx.semantics import calls
from cidx.semantics.db import Db
from cidx.semantics.opaque import OPAQUE, Lent
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.signatures import parameter_of
from cidx.semantics.values import UNKNOWN, UNSURE, CallSite, Foreign, Library, Value, head

NO_RECEIVER = Foreign("null")


def evaluate(db: Db, file: File, expr: Expr) -> Value | None:
    match expr:
        case ParameterOf(position=-1):
            return _receiver(db, file, expr.function)
        case ParameterOf(function=place) if _is_fed_by_a_library(db, file, db.unshared(file, place)):
            return OPAQUE
        case Call():
            site = CallSite.of(file, expr)
            return db.call(_callee(db, site), site)
        case Expected() if isinstance(call := db.unshared(file, expr.call), Call) and not isinstance(
            call.callee, Super
        ):
            return _expected(db, CallSite.of(file, call), expr.position)
        case Special() if expr.name == INVOKED:
            return value_of_meaning(db, db.meaning(file, expr))
    return None


def _is_fed_by_a_library(db: Db, file: File, place: Expr | None) -> bool:
    """Whether a lambda is all that a method is given, on a library's value that holds nothing of ours."""
    call = db.unshared(file, place.call) if isinstance(place, Expected) else None
    if not isinstance(call, Call) or not isinstance(call.callee, Member) or len(call.arguments) > 1:
        return False
    callee = _callee(db, CallSite.of(file, call))
    return isinstance(callee, Library) and not call.type_arguments and not library.is_generated(db, file, callee.name)


def _expected(db: Db, site: CallSite, position: int) -> Value:
    """The lambda from which a library's interface is made implements the one that its place expects."""
    callee = _callee(db, site)
    if isinstance(callee, Library) and len(site.arguments) == 1 and db.signatures(made := library.by_name(callee.name)):
        wanted = db.call(callee, site) if site.type_arguments else db.value(site.file, site.context)
        return wanted if head(wanted) == made.name else made
    return calls.expected(db, callee, site, position)


def _callee(db: Db, site: CallSite) -> Value:
    """Nothing is confirmed through a candidate that is only a guess."""
    meaning = called(db, site.file, db.unshared(site.file, site.callee), site)
    if meaning is None:
        return db.value(site.file, site.callee)
    sure = tuple(each for each in meaning if (each.symbol or each.declared_by) and each.confidence != "name-only")
    return as_called(value_of_meaning(db, sure or tuple(each for each in meaning if not each.symbol) or UNSURE), site)


def innermost(db: Db, file: File, expr: Special) -> Value:
    """`this`."""
    return next((each for written in expr.operands if (each := db.value(file, written)) != NO_RECEIVER), UNKNOWN)


def _receiver(db: Db, file: File, place: Expr | None) -> Value:
    """A library's other functions give a lambda no receiver whose members are ours."""
    wanted = db.value(file, place)
    if functions := db.signatures(wanted):
        has_one = any(each.function.receiver is not None for each in functions)
        return parameter_of(db, wanted, -1) if has_one else NO_RECEIVER
    place = db.unshared(file, place)
    call = db.unshared(file, place.call) if isinstance(place, Expected) else None
    if isinstance(call, Call) and isinstance(_callee(db, CallSite.of(file, call)), Library | Lent):
        return NO_RECEIVER
    callee = call.callee if isinstance(call, Call) else None
    is_ours = not isinstance(callee, Name | Member) or any(
        each.definition.kind in CALLABLE_KINDS | TYPE_KINDS for each in db.definitions(callee.name, file)
    )
    return UNKNOWN if is_ours else NO_RECEIVER
