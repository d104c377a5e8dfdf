"""What a call gives, and what it expects of its arguments, lambdas among them."""

from __future__ import annotations

from cidx.facts.expressions import Member, Super
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.generics import bind, fallback, is_closed, substitute
from cidx.semantics.inference import match_arguments, solve, type_arguments
from cidx.semantics.overloads import choose
from cidx.semantics.signatures import declared_result, parameter_for, takes
from cidx.semantics.types import instance_of, is_null
from cidx.semantics.values import (
    UNKNOWN,
    Bindings,
    Callable,
    CallSite,
    Foreign,
    Generic,
    Object,
    Type,
    Union,
    Value,
    union,
)


def evaluate_call(db: Db, site: CallSite) -> Value:
    """The value of a written call."""
    callee = db.value(site.file, site.callee)
    for plugin in db.plugins:
        if told := plugin.call(db, callee, site):
            return told
    receivers, name = foreign_method(db, site)
    results = [db.profile.call_method(db, each, name, site) for each in receivers]
    return union(each or UNKNOWN for each in results) if any(results) else db.call(callee, site)


def plain_call(db: Db, callee: Value, site: CallSite) -> Value:
    """A library's function may hand back one of our objects, so its result is unknown."""
    match callee:
        case Callable():
            return call_function(db, callee, site)
        case Type(instance=Object() as made):
            return construct(db, made, site)
        case Type(instance=Foreign(name=name)) if site.type_arguments:
            return Foreign(name, type_arguments(db, site))
        case Type() | Generic():
            return instance_of(db, callee)
        case Union():
            return union(db.call(each, site) for each in callee.options if not is_null(db, each))
    return union(call_function(db, each, site) for each in choose(db, db.signatures(callee), site))


def call_function(db: Db, function: Callable, site: CallSite) -> Value:
    result = declared_result(db, function)
    return substitute(result, dict(function.bindings) if is_closed(result) else solve(db, function, site))


def construct(db: Db, made: Object, site: CallSite) -> Value:
    parameters = db.type_parameters(made.symbol)
    if made.arguments or not parameters:
        return made
    if site.type_arguments:
        return Object(made.symbol, type_arguments(db, site))
    found: Bindings = {}
    for constructor in choose(db, db.signatures(Type(made)), site)[:1]:
        match_arguments(db, constructor, site, found)
    return Object(made.symbol, tuple(found.get(each.name, fallback(each)) for each in parameters))


def evaluate_expected(db: Db, site: CallSite, position: int) -> Value:
    """A value of the type that a written call declares for one argument."""
    callee = db.value(site.file, site.callee)
    if isinstance(site.callee, Super) and isinstance(callee, Object):
        callee = Type(callee)
    for plugin in db.plugins:
        if told := plugin.expected(db, callee, site, position):
            return told
    receivers, name = foreign_method(db, site)
    found = [each for one in receivers if (each := db.profile.expected_by_method(db, one, name, site, position))]
    return union(found) if found else expected(db, callee, site, position)


def expected(db: Db, callee: Value, site: CallSite, position: int) -> Value:
    return db.profile.expected(db, callee, site, position) or plain_expected(db, callee, site, position)


def plain_expected(db: Db, callee: Value, site: CallSite, position: int) -> Value:
    if isinstance(callee, Union):
        return union(expected(db, each, site, position) for each in callee.options if not is_null(db, each))
    found = expected_among(db, db.signatures(callee), site, position)
    if site.type_arguments and isinstance(callee, Type) and isinstance(callee.instance, Object):
        return substitute(found, bind(db.type_parameters(callee.instance.symbol), type_arguments(db, site)))
    return found


def expected_among(db: Db, functions: list[Callable], site: CallSite, position: int) -> Value:
    """What the overloads that the call may mean declare for an argument."""
    if db.profile.choose:
        fitting = choose(db, functions, site)
    else:
        fitting = [each for each in functions if takes(db, each.function, site)] or functions
    taken = ((each, parameter_for(db, each.function, site, position)) for each in fitting)
    declared = ((each, db.typed(each.file, parameter.type)) for each, parameter in taken if parameter)
    return union(
        wanted if is_closed(wanted) and not each.bindings else substitute(wanted, solve(db, each, site, position))
        for each, wanted in declared
    )


def foreign_method(db: Db, site: CallSite) -> tuple[list[Foreign], str]:
    """The library values whose method a call runs, and the method's name."""
    callee = db.unshared(site.file, site.callee)
    if not isinstance(callee, Member):
        return [], ""
    receivers: list[Foreign] = []
    for referent in db.meaning(site.file, callee):
        if referent.symbol is None and referent.receiver is not None:
            receivers += [each for each in ancestry(db, referent.receiver) if isinstance(each, Foreign)][:1]
    return receivers, callee.name
