"""What flows from elements into the components that no call names: classes, and functions inside a wrapper."""

from __future__ import annotations

from cidx.facts.expressions import Call, Expected, ParameterOf
from cidx.facts.files import File
from cidx.languages.typescript.meaning.values import elsewhere
from cidx.semantics.db import Db
from cidx.semantics.flow.view import files_near, names_in
from cidx.semantics.sites import calls_named
from cidx.semantics.values import UNKNOWN, Access, Callable, Meaning, Object, Symbol, Value, symbols_in, union

_MOST_ELEMENTS = 40


def of_class(db: Db, receiver: Value, access: Access) -> Meaning | None:
    """Only an element calls a class without `new`."""
    if access.name != "props" or not isinstance(receiver, Object) or db.own_members(receiver.symbol, access.name):
        return None
    given = _passed(db, receiver.symbol)
    return elsewhere(union((*given, UNKNOWN)), receiver) if given else None


def of_wrapped(db: Db, plain: Db, file: File, parameter: ParameterOf) -> Value:
    """A variable that a wrapper, such as `memo`, gives the function itself to is called in its place."""
    place = plain.unshared(file, parameter.function)
    call = plain.unshared(file, place.call) if isinstance(place, Expected) and not parameter.position else None
    if not isinstance(place, Expected) or not isinstance(call, Call):
        return UNKNOWN
    function = plain.value(file, call.arguments[place.position])
    if not isinstance(function, Callable) or plain.value(file, place.call) != function:
        return UNKNOWN
    variables = (plain.symbol(file, index) for index in range(len(plain.outline(file).definitions)))
    holders = (each for each in variables if _holds(plain, each, call))
    return union(given for each in holders for given in _passed(db, each))


def _holds(db: Db, variable: Symbol, call: Call) -> bool:
    """Perhaps inside further wrappers."""
    held = db.unshared(variable.file, next(iter(db.shape(variable).values), None))
    while isinstance(held, Call) and held != call and held.arguments:
        held = db.unshared(variable.file, held.arguments[0])
    return held == call


def _passed(db: Db, component: Symbol) -> list[Value]:
    files = files_near(db, component.name, component.file)
    calls = ((file, call) for file in files for _, call in calls_named(db, file, *names_in(db, file, component)))
    made = [(file, call) for file, call in calls if call.arguments][:_MOST_ELEMENTS]
    return [
        db.value(file, each.arguments[0])
        for file, each in made
        if component in symbols_in(db.meaning(file, each.callee))
    ]
