"""How a value can be called: its parameters, which argument each takes, and its result."""

from __future__ import annotations

from collections.abc import Sequence

from cidx.facts.expressions import TRAILING, Function, Parameter, Passing, Spread, TypeVariable
from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.generics import substitute
from cidx.semantics.ownership import constructors, members_of
from cidx.semantics.referents import value_of_meaning, value_of_referent
from cidx.semantics.types import bindings_of
from cidx.semantics.values import (
    UNKNOWN,
    Callable,
    CallSite,
    Foreign,
    Intersection,
    Object,
    Overloaded,
    Referent,
    Type,
    Union,
    Value,
    Variable,
    union,
)


def find_signatures(db: Db, callee: Value) -> list[Callable]:
    for hook in (*(plugin.signatures for plugin in db.plugins), db.profile.signatures):
        if (told := hook(db, callee)) is not None:
            return told
    return plain_signatures(db, callee)


def plain_signatures(db: Db, callee: Value) -> list[Callable]:
    match callee:
        case Callable():
            return [callee]
        case Overloaded():
            return list(callee.options)
        case Union(options=parts) | Intersection(parts=parts):
            return [function for part in parts for function in db.signatures(part)]
        case Variable():
            return db.signatures(callee.bound)
        case Type(instance=Object() as made):
            return _constructors(db, made)
        case Object() if db.profile.has_functional_interfaces and (method := functional_method(db, callee)):
            return method
        case Object() if db.profile.call_operator:
            operator = value_of_meaning(db, db.member(callee, db.profile.call_operator))
            return db.signatures(operator) if isinstance(operator, Callable | Overloaded) else []
    return []


def _constructors(db: Db, made: Object) -> list[Callable]:
    """An inherited constructor is read with the type arguments that the class gives its base."""
    symbols = constructors(db, made.symbol)
    owner = db.owner(symbols[0]) if symbols else None
    generic = Object(made.symbol, made.arguments or db.type_parameters(made.symbol))
    holder = next(
        (each for each in ancestry(db, generic) if isinstance(each, Object) and each.symbol == owner), generic
    )
    bindings = bindings_of(db, holder) if made.arguments or holder != generic else {}
    return [each for symbol in symbols if isinstance(each := substitute(db.value_of(symbol), bindings), Callable)]


def functional_method(db: Db, value: Object, ignored: frozenset[str] = frozenset()) -> list[Callable]:
    """The method that a lambda of an interface's type implements, if it has just one abstract method."""
    if value.symbol.definition.kind != "interface":
        return []
    for holder in (each for each in ancestry(db, value) if isinstance(each, Object)):
        abstract = [each for each in members_of(db, holder.symbol) if each.definition.flags & Flag.ABSTRACT]
        if abstract := [each for each in abstract if each.name not in ignored]:
            method = value_of_referent(db, Referent(abstract[0], None, "typed", value, holder))
            return [method] if isinstance(method, Callable) and len(abstract) == 1 else []
    return []


def declared_result(db: Db, function: Callable) -> Value:
    """The declared or inferred result, with its type variables still in it."""
    signature, file = function.function, function.file
    if signature.returns is not None:
        return db.typed(file, signature.returns)
    result = db.memo.get(("results", file, signature.results), UNKNOWN, _inferred, db, function)
    promise = db.of(file).profile.promise_type
    return Foreign(promise, (result,)) if signature.is_async and promise else result


def _inferred(db: Db, function: Callable) -> Value:
    return union(db.value(function.file, each) for each in function.function.results)


def result_of(db: Db, function: Callable) -> Value:
    """The result, whatever the arguments."""
    return substitute(declared_result(db, function), dict(function.bindings))


def takes(db: Db, function: Function, site: CallSite) -> bool:
    """Whether the number and the names of the arguments fit."""
    if any(isinstance(each, Spread) for each in site.arguments):
        return True
    filled = [parameter_for(db, function, site, position) for position in range(len(site.arguments))]
    needed = [each for each in function.parameters if not each.optional and not each.variadic]
    return None not in filled and len(filled) >= len(needed) and all(each in filled for each in needed)


def parameter_for(db: Db, function: Function, site: CallSite, position: int) -> Parameter | None:
    """The parameter that takes an argument. After a spread, positions say nothing."""
    keyword = position - (len(site.arguments) - len(site.keywords))
    if 0 <= keyword < len(site.keywords) and (name := site.keywords[keyword]):
        if name == TRAILING:
            return function.parameters[-1] if function.parameters else None
        named = (each for each in function.parameters if each.name == name and each.passing != Passing.BY_POSITION)
        return next(named, None) or next((each for each in reversed(function.parameters) if each.variadic), None)
    parameter = parameter_at(db, function, position)
    is_shifted = any(isinstance(each, Spread) for each in site.arguments[:position])
    return None if is_shifted and parameter and not parameter.variadic else parameter


def parameter_at(db: Db, function: Function, position: int) -> Parameter | None:
    return db.profile.parameter_at(db, function, position) or at_position(function.parameters, position)


def at_position(parameters: Sequence[Parameter], position: int) -> Parameter | None:
    found = next((each for index, each in enumerate(parameters) if index == position or each.variadic), None)
    return None if found is None or found.passing == Passing.BY_NAME else found


def parameter_type(db: Db, function: Callable, parameter: Parameter) -> Value:
    """What one argument must be, with the type arguments that the function has been given so far."""
    return substitute(db.typed(function.file, parameter.type), dict(function.bindings))


def parameter_types(db: Db, function: Callable) -> list[Value]:
    """A variadic one is an array."""
    types = ((each, parameter_type(db, function, each)) for each in function.function.parameters)
    return [Foreign(db.profile.array_type, (value,)) if each.variadic else value for each, value in types]


def parameter_of(db: Db, function: Value, position: int) -> Value:
    """What a function of this type receives at a position. Position -1 is its receiver."""
    options = db.signatures(function)
    if position < 0:
        return union(parameter_type(db, each, Parameter("", each.function.receiver)) for each in options)
    taken = ((each, parameter_at(db, each.function, position)) for each in options)
    return union(parameter_type(db, each, parameter) for each, parameter in taken if parameter)


def function_taking(file: File, *parameters: Value, giving: Value = UNKNOWN) -> Callable:
    """A function type that is written nowhere, such as that of the callback of `forEach`."""
    names = [f"<{position}>" for position in range(len(parameters))]
    signature = Function(tuple(Parameter(name, TypeVariable(name)) for name in names), TypeVariable("<result>"))
    return Callable(file, signature, None, (*zip(names, parameters, strict=True), ("<result>", giving)))
