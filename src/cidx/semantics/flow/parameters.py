"""What callers pass for a parameter, what a function passes to its callback, and the arguments that it hands back."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from cidx.facts.expressions import (
    BLOCK,
    Builtin,
    Call,
    Collection,
    Defined,
    Expected,
    Expr,
    Index,
    Instance,
    Literal,
    Member,
    ParameterOf,
    Passing,
    Spread,
)
from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.semantics.db import Db
from cidx.semantics.flow.callers import Caller, callers, handovers, runs
from cidx.semantics.flow.origins import indirect_calls, named_parameter, origins
from cidx.semantics.flow.solver import Source
from cidx.semantics.flow.view import View
from cidx.semantics.signatures import parameter_for
from cidx.semantics.sites import argument, calls_named
from cidx.semantics.values import UNKNOWN, Callable, CallSite, Object, Symbol, Value, symbols_in, union

_NOWHERE = -1  # the position of an argument that goes only by name
_MOST_GATHERED = 3  # arguments that are followed into a variadic parameter
VISITOR = re.compile(r"visit_?([A-Z]\w*)")


def received(view: View, file: File, expr: ParameterOf) -> Value:
    """What has reached a parameter of a named function, or of a lambda that is passed to one."""
    db = view.flowing.of(file)
    place = db.unshared(file, expr.function)
    if isinstance(place, Expected):
        return _handed_to_callback(view, file, place, expr.position)
    if (found := named_parameter(db, file, expr)) is None:
        return UNKNOWN
    function, parameter = found
    if parameter.passing == Passing.BY_NAME:
        return UNKNOWN if parameter.variadic else view.read(_passed, function, _NOWHERE, parameter.name)
    if parameter.variadic:
        return union(view.read(_passed, function, expr.position + each, "") for each in range(_MOST_GATHERED))
    return view.read(_passed, function, expr.position, parameter.name)


def _passed(view: View, function: Symbol, position: int, name: str) -> Iterator[Source]:
    yield from _as_visitor(view, function, position, name)
    if position >= 0 and not function.definition.flags & Flag.CONSTRUCTOR:
        yield from _as_callback(view, function, position)
    seen: set[tuple[File, Expr]] = set()
    for caller in callers(view.plain, function, lambda site: any(map(_may_carry, _given(site, position, name)))):
        for given in _given(caller.site, position, name):
            if (key := (caller.site.file, given)) not in seen and _may_carry(given):
                seen.update((key,) if caller.is_sure and not isinstance(given, Spread) else ())
                yield partial(_value_given, view, function, caller, given, position, name)


def _may_carry(given: Expr) -> bool:
    """A string, a number or a null leads to no symbol."""
    return not isinstance(given, Literal) and not (isinstance(given, Instance) and isinstance(given.type, Builtin))


def _as_visitor(view: View, method: Symbol, position: int, name: str) -> Iterator[Source]:
    """`visit` picks `visit_Cart` by the class of its first argument and passes on the others, so no call names it."""
    db = view.plain.of(method.file)
    if not VISITOR.fullmatch(method.name) or (owner := db.owner(method)) is None:
        return
    if position:
        yield from (
            partial(view.read, _passed, each, position, name) for each in symbols_in(db.member(Object(owner), "visit"))
        )
    elif kind := visited_class(db, method):
        yield partial(Object, kind)


def visited_class(db: Db, method: Symbol) -> Symbol | None:
    """The one class of the source that `visit_Cart` is named after."""
    named = db.definitions(match[1], method.file) if (match := VISITOR.fullmatch(method.name)) else []
    classes = [each for each in named if each.definition.kind == "class" and each.file.role == "source"]
    return classes[0] if len(classes) == 1 else None


def _as_callback(view: View, function: Symbol, position: int) -> Iterator[Source]:
    """From what it is passed to, and from its decorators."""
    db = view.plain.of(function.file)
    for file, place in handovers(db, function):
        yield partial(view.flowing.value, file, ParameterOf(place, position))
    for written in db.shape(function).decorators if db.owner(function) is None else ():
        for decorator in db.signatures(db.value(function.file, written)):
            if decorator.symbol and not decorator.file.store:
                yield partial(view.read, _called_with, decorator.symbol, 0, False, position)


def _given(site: CallSite, position: int, name: str) -> list[Expr]:
    """The argument for a parameter, or else the spreads that may hold it."""
    call = Call(None, site.arguments, site.keywords)
    spreads = [(place, each) for place, each in enumerate(site.arguments) if isinstance(each, Spread)]
    shifting = [each for place, each in spreads if place <= position and not each.by_name][:1]
    found = argument(call, None if shifting or position < 0 else position, name)
    if found is not None and not isinstance(found, Spread):
        return [found]
    return [*shifting, *(each for _, each in spreads if each.by_name and name)]


def _value_given(view: View, function: Symbol, caller: Caller, given: Expr, position: int, name: str) -> Value:
    db, site = view.flowing, caller.site
    if not caller.is_sure and not runs(db, site, function):
        return UNKNOWN
    if not isinstance(given, Spread):
        return db.value(site.file, given)
    offset = position - site.arguments.index(given)
    for origin in origins(db, site.file, given.of):  # `*args` and `**kwargs` hand on what their own function is given
        whole = db.unshared(site.file, origin)
        each = db.unshared(site.file, whole.arguments[-1]) if isinstance(whole, Collection) else None
        if isinstance(each, ParameterOf) and (found := named_parameter(db, site.file, each)) and found[1].variadic:
            return view.read(_passed, found[0], *((_NOWHERE, name) if given.by_name else (each.position + offset, "")))
    return UNKNOWN if given.by_name else db.value(site.file, Index(given.of, Literal(str(offset))))


def _handed_to_callback(view: View, file: File, place: Expected, position: int) -> Value:
    db = view.flowing.of(file)
    call = db.unshared(file, place.call)
    if not isinstance(call, Call) or position < 0:
        return UNKNOWN
    site, found = CallSite.of(file, call), list[Value]()
    for callee in db.signatures(db.value(file, call.callee)):
        if callee.symbol and not callee.file.store:
            taken = parameter_for(db, callee.function, site, place.position)
            index = callee.function.parameters.index(taken) if taken in callee.function.parameters else _NOWHERE
            is_last = place.position == len(call.arguments) - 1
            found += [view.read(_called_with, callee.symbol, index, is_last, position)]
    return union(found)


def _called_with(view: View, function: Symbol, index: int, is_last: bool, position: int) -> Iterator[Source]:
    """What a function passes when it calls one of its parameters. `BLOCK` stands for its last argument."""
    db, file = view.plain, function.file
    wanted = [ParameterOf(Defined(function.index), each) for each in (index, *((BLOCK,) if is_last else ()))]
    rules = db.of(file).profile.flow
    named = calls_named(db, file, *sorted(rules.callers_of_blocks if rules else ()))
    made = [replace(call, callee=call.callee.of) for _, call in named if isinstance(call.callee, Member)]
    for call in (*indirect_calls(db, file), *made):
        if any(each in wanted for each in origins(db, file, call.callee)):
            given = _given(CallSite.of(file, call), position, "")
            yield from (partial(view.flowing.value, file, each) for each in given if not isinstance(each, Spread))


def handed_back(db: Db, callee: Callable, site: CallSite) -> tuple[Callable, list[Value]] | None:
    """The function without the results that are its own parameters, and what this call passes for those.

    Otherwise what any caller passes would come back to all of them.
    """
    if callee.symbol is None or callee.function.returns is not None or callee.function.is_async:
        return None
    own, parameters = Defined(callee.symbol.index), callee.function.parameters
    results = [each for result in callee.function.results for each in origins(db, callee.file, result)]
    echoed = [each for each in results if isinstance(each, ParameterOf) and each.function == own]
    if not echoed or not all(0 <= each.position < len(parameters) for each in echoed):
        return None
    rest = replace(callee.function, results=tuple(each for each in results if each not in echoed))
    given = (one for each in echoed for one in _given(site, each.position, parameters[each.position].name))
    return replace(callee, function=rest), [db.value(site.file, each) for each in given]
