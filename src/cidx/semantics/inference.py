"""What the type variables of a function stand for in one call."""

from __future__ import annotations

from cidx.facts.expressions import Function, Spread
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.generics import fallback, is_closed, substitute, variables_in
from cidx.semantics.signatures import declared_result, parameter_for, parameter_of, result_of
from cidx.semantics.types import is_null, variable
from cidx.semantics.values import (
    UNKNOWN,
    Bindings,
    Callable,
    CallSite,
    Foreign,
    Intersection,
    Object,
    Overloaded,
    Type,
    Union,
    Value,
    Variable,
    head,
    options_of,
)

_DEEPEST_MATCH = 6


def type_arguments(db: Db, site: CallSite) -> tuple[Value, ...]:
    return tuple(db.typed(site.file, each) for each in site.type_arguments)


def solve(db: Db, function: Callable, site: CallSite, before: int | None = None) -> Bindings:
    """By what is written out, then the arguments, the bounds of the others, and the type that the place expects.

    `before` is an argument whose own type is in question: neither it nor a lambda after it is looked at.
    """
    known = dict(function.bindings)
    is_implicit = db.of(function.file).profile.implicit_type_variables
    own = [variable(db, function.file, each) for each in function.function.type_variables if each.name not in known]
    if not own and not is_implicit:
        return known
    found = {each.name: value for each, value in zip(own, type_arguments(db, site), strict=False)}

    def is_unsolved() -> bool:
        return any(each.name not in found for each in own)

    if is_implicit or is_unsolved():
        match_arguments(db, function, site, found, before)
    for each in own:
        if is_unsolved() and (isinstance(each.bound, Callable) or any(variables_in(each.bound))):
            match(db, each.bound, found.get(each.name, UNKNOWN), found)
    if site.context is not None and is_unsolved():
        match(db, declared_result(db, function), db.value(site.file, site.context), found)
    if is_implicit:
        known = found | known
    for each in own:
        unsolved = UNKNOWN if db.profile.unsolved_is_unknown else substitute(fallback(each), known)
        known[each.name] = found.get(each.name, unsolved)
    return known


def match_arguments(db: Db, function: Callable, site: CallSite, found: Bindings, before: int | None = None) -> None:
    for position, argument in enumerate(site.arguments):
        if argument is None or isinstance(argument, Spread) or position == before:
            continue
        if before is not None and position > before and isinstance(db.unshared(site.file, argument), Function):
            continue
        parameter = parameter_for(db, function.function, site, position)
        if parameter and not is_closed(pattern := db.typed(function.file, parameter.type)):
            given = db.value(site.file, argument)
            is_whole = parameter.variadic and len(site.arguments) == len(function.function.parameters)
            if is_whole and isinstance(given, Foreign) and given.name == db.profile.array_type and given.arguments:
                given = given.arguments[0]
            match(db, pattern, given, found)


def match(db: Db, pattern: Value, given: Value, found: Bindings, depth: int = 0) -> None:
    """Binds the variables in a parameter's type to the like parts of an argument. The first binding holds."""
    if given == UNKNOWN or depth > _DEEPEST_MATCH or is_null(db, given):
        return
    if isinstance(pattern, Variable):
        found.setdefault(pattern.name, given)
    elif isinstance(pattern, Union):
        known = len(found)
        for option in sorted(pattern.options, key=lambda each: isinstance(each, Variable)):
            if len(found) == known:
                match(db, option, given, found, depth + 1)
    else:
        for option in options_of(db.profile.settle(db, given) or given):
            told = db.profile.like_parts(db, pattern, option)
            for inner, part in plain_like_parts(db, pattern, option) if told is None else told:
                match(db, inner, part, found, depth + 1)


def plain_like_parts(db: Db, pattern: Value, given: Value) -> list[tuple[Value, Value]]:
    match pattern, given:
        case Type(), Type():
            return [(pattern.instance, given.instance)]
        case Intersection(), _:
            return [(part, given) for part in pattern.parts]
        case _, Intersection():
            return [(pattern, part) for part in given.parts]
        case Foreign(), Foreign():
            return list(zip(pattern.arguments, given.arguments, strict=False))
        case Object() | Foreign(), Object():
            for ancestor in ancestry(db, given):
                if isinstance(ancestor, Object | Foreign) and head(ancestor) == head(pattern):
                    return list(zip(pattern.arguments, ancestor.arguments, strict=False))
        case Callable(), Type():
            return [(result_of(db, pattern), given.instance)]
        case _, Callable() | Overloaded():
            for wanted, offered in zip(db.signatures(pattern), db.signatures(given), strict=False):
                return _like_functions(db, wanted, offered)
    return []


def _like_functions(db: Db, wanted: Callable, offered: Callable) -> list[tuple[Value, Value]]:
    """The parameters that the argument declares, and its result."""
    declared = (at for at, each in enumerate(offered.function.parameters) if each.type is not None)
    taken = [(parameter_of(db, wanted, at), parameter_of(db, offered, at)) for at in declared]
    return [(result_of(db, wanted), result_of(db, offered)), *taken]
