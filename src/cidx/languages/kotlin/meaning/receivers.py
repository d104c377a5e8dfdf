"""The values of calls, and what a lambda gets from its place: a receiver, and `it`."""

from __future__ import annotations

from cidx.facts.expressions import Call, Expected, Expr, Member, Name, ParameterOf, Special, Super
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, TYPE_KINDS
from cidx.languages.kotlin.meaning.references import called
from cidx.languages.kotlin.vocabulary import INVOKED
from cidx.semantics import calls
from cidx.semantics.db import Db
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.signatures import parameter_of
from cidx.semantics.values import UNKNOWN, UNSURE, CallSite, Foreign, Value, symbols_in

NO_RECEIVER = Foreign("null")

# The scope functions of the standard library, by how they hand their subject to the lambda.
_AS_RECEIVER = frozenset({"apply", "run", "runCatching", "with"})
_AS_PARAMETER = frozenset({"also", "let", "takeIf", "takeUnless", "use"})
_GIVING_THE_SUBJECT = frozenset({"also", "apply", "takeIf", "takeUnless"})


def evaluate(db: Db, file: File, expr: Expr) -> Value | None:
    match expr:
        case ParameterOf(position=-1):
            return _receiver(db, file, expr.function)
        case ParameterOf(function=Expected(call=slot), position=0):
            return _subject(db, file, db.unshared(file, slot), _AS_PARAMETER)
        case ParameterOf(position=0) if (place := db.unshared(file, expr.function)) != expr.function:
            return db.value(file, ParameterOf(place, 0))
        case Call():
            site = CallSite.of(file, expr)
            return _subject(db, file, expr, _GIVING_THE_SUBJECT) or db.call(_callee(db, site), site)
        case Expected() if isinstance(call := db.unshared(file, expr.call), Call) and not isinstance(
            call.callee, Super
        ):
            site = CallSite.of(file, call)
            return calls.expected(db, _callee(db, site), site, expr.position)
        case Special() if expr.name == INVOKED:
            return value_of_meaning(db, db.meaning(file, expr))
    return None


def _callee(db: Db, site: CallSite) -> Value:
    """Nothing is confirmed through a candidate that is only a guess."""
    meaning = called(db, site.file, db.unshared(site.file, site.callee), site)
    if meaning is None:
        return db.value(site.file, site.callee)
    sure = tuple(each for each in meaning if each.symbol and each.confidence != "name-only")
    return value_of_meaning(db, sure or tuple(each for each in meaning if not each.symbol) or UNSURE)


def innermost(db: Db, file: File, expr: Special) -> Value:
    """`this`."""
    return next((each for written in expr.operands if (each := db.value(file, written)) != NO_RECEIVER), UNKNOWN)


def _subject(db: Db, file: File, call: Expr | None, functions: frozenset[str]) -> Value | None:
    """What one of some scope functions is called on. None for any other call."""
    callee = call.callee if isinstance(call, Call) else None
    if not isinstance(callee, Name | Member) or callee.name not in functions or symbols_in(db.meaning(file, callee)):
        return None
    if isinstance(callee, Member):
        return db.value(file, callee.of)
    return db.value(file, call.arguments[0]) if isinstance(call, Call) and len(call.arguments) == 2 else None


def _receiver(db: Db, file: File, place: Expr | None) -> Value:
    """A library's other functions give a lambda no receiver whose members are ours."""
    wanted = db.value(file, place)
    if functions := db.signatures(wanted):
        has_one = any(each.function.receiver is not None for each in functions)
        return parameter_of(db, wanted, -1) if has_one else NO_RECEIVER
    place = db.unshared(file, place)
    call = db.unshared(file, place.call) if isinstance(place, Expected) else None
    if subject := _subject(db, file, call, _AS_RECEIVER):
        return subject
    callee = call.callee if isinstance(call, Call) else None
    is_ours = not isinstance(callee, Name | Member) or any(
        each.definition.kind in CALLABLE_KINDS | TYPE_KINDS for each in db.definitions(callee.name, file)
    )
    return UNKNOWN if is_ours else NO_RECEIVER
