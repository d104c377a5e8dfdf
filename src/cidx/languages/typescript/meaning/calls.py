"""Calls and constructions: call signatures, rest parameters, and what untyped callees give and take."""

from __future__ import annotations

from cidx.facts import expressions as syntax
from cidx.facts.expressions import Function, Parameter
from cidx.facts.model import Flag
from cidx.languages.typescript.meaning import library, modules, platform
from cidx.languages.typescript.meaning.operators import keys
from cidx.languages.typescript.meaning.values import ANYTHING, BOOLEAN, Constructing, Record, argument, is_untyped
from cidx.languages.typescript.vocabulary import ANY, ARRAY, CALL_SIGNATURE, CONSTRUCT_SIGNATURE, Form
from cidx.semantics import calls, containers, members
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.generics import is_closed
from cidx.semantics.inference import plain_like_parts
from cidx.semantics.referents import value_of_meaning, value_of_referent
from cidx.semantics.signatures import parameter_of, result_of
from cidx.semantics.types import present
from cidx.semantics.values import (
    UNKNOWN,
    Access,
    Callable,
    CallSite,
    Foreign,
    Intersection,
    Library,
    Module,
    Object,
    Overloaded,
    Text,
    Type,
    Value,
    options_of,
    union,
)

_MOST_MATCHED_MEMBERS = 12


def _options(db: Db, callee: Value) -> list[Value]:
    if isinstance(callee, Constructing):
        return [Constructing(each) for each in present(db, callee.of)]
    return present(db, callee)


def signatures(db: Db, callee: Value) -> list[Callable] | None:
    if (options := _options(db, callee)) != [callee]:
        return [each for option in options for each in db.signatures(option)]
    match callee:
        case Object():
            return _unnamed(db, callee, CALL_SIGNATURE)
        case Constructing(of=Object() as holder):
            return _unnamed(db, holder, CONSTRUCT_SIGNATURE)
        case Constructing(of=Foreign(name=Form.CONSTRUCTOR) as written):
            return db.signatures(argument(written))
        case Constructing(of=Intersection(parts=parts)):
            return [each for part in parts for each in db.signatures(Constructing(part))]
        case Constructing():
            return db.signatures(callee.of)
        case Module():
            return db.signatures(value_of_meaning(db, modules.whole_export(db, callee.files[0])))
        case Overloaded(options=functions):  # callers never see the implementation of overloads
            return [
                each for each in functions if each.symbol and each.symbol.definition.flags & Flag.DECLARATION
            ] or None
    return None


def _unnamed(db: Db, holder: Object, name: str) -> list[Callable]:
    """The call or construct signatures of an object type, and those that it inherits."""
    found: list[Value] = []
    for ancestor in ancestry(db, holder):
        if isinstance(ancestor, Object):
            found += (value_of_referent(db, each) for each in members.own(db, holder, ancestor, Access(name)))
        elif name == CALL_SIGNATURE:
            found.append(ancestor)
    return [each for each in found if isinstance(each, Callable)]


def call(db: Db, callee: Value, site: CallSite) -> Value:
    return union(_call_one(db, each, site) for each in _options(db, callee))


def _call_one(db: Db, callee: Value, site: CallSite) -> Value:
    match callee:
        case Constructing(of=Type(instance=Object() as made)):
            return calls.construct(db, made, site)
        case Constructing(of=Callable(symbol=symbol)) if symbol is not None:
            return Object(symbol)
        case Constructing(of=Library() as constructor):
            return library.new(db, constructor, site)
        case Library():
            return library.call(db, callee, site)
    if is_untyped(callee.of if isinstance(callee, Constructing) else callee):
        return UNKNOWN if site.type_arguments else ANYTHING
    results = options_of(calls.plain_call(db, callee, site))
    return union(BOOLEAN if isinstance(each, Foreign) and each.name == Form.PREDICATE else each for each in results)


def expected(db: Db, callee: Value, site: CallSite, position: int) -> Value:
    return union(_expected_by(db, each, site, position) for each in _options(db, callee))


def _expected_by(db: Db, callee: Value, site: CallSite, position: int) -> Value:
    inner = callee.of if isinstance(callee, Constructing) else callee
    if isinstance(inner, Library):
        return library.expected(db, inner, site, position)
    if is_untyped(inner):
        return UNKNOWN if site.type_arguments else ANYTHING
    functions = db.signatures(callee)
    if functions and not any(parameter_at(db, each.function, position) for each in functions):
        return ANYTHING
    return calls.plain_expected(db, inner if isinstance(inner, Type) else callee, site, position)


def parameter_at(db: Db, function: Function, position: int) -> Parameter | None:
    """A rest parameter gives the part of its array or tuple that falls at the position."""
    for index, parameter in enumerate(function.parameters):
        if parameter.variadic:
            if isinstance(parameter.type, syntax.Applied) and parameter.type.generic == ARRAY:
                return Parameter(parameter.name, parameter.type.arguments[0], variadic=True)
            part = syntax.Special(Form.LOOKUP, (parameter.type, syntax.Literal(str(position - index))))
            return Parameter(parameter.name, part, variadic=True)
        if index == position:
            return parameter
    return None


def like_parts(db: Db, pattern: Value, given: Value) -> list[tuple[Value, Value]]:
    match pattern, given:
        case Foreign(name="Partial" | "Readonly" | "Required"), _:
            return [(argument(pattern), given)]
        case Foreign(name=Form.CONSTRUCTOR), Type():
            return [(argument(pattern), given)]
        case Foreign(name=name), Foreign() if name in platform.SEQUENCES:
            return [(argument(pattern), containers.element(db, given))]
        case Foreign(name="Record"), Record():
            return [(argument(pattern, 1), containers.index(db, given, UNKNOWN))]
        case Foreign(), Foreign() if pattern.name.removesuffix("Like") != given.name:
            return []
        case Object(), Type():
            return [(result_of(db, each), given.instance) for each in db.signatures(Constructing(pattern))[:1]]
        case Callable(), Callable():
            declared = (at for at, each in enumerate(given.function.parameters) if each.type not in (None, ANY))
            taken = [(parameter_of(db, pattern, at), parameter_of(db, given, at)) for at in declared]
            return [*taken, (result_of(db, pattern), result_of(db, given))]
    return plain_like_parts(db, pattern, given) or _like_members(db, pattern, given)


def _like_members(db: Db, pattern: Value, given: Value) -> list[tuple[Value, Value]]:
    if not isinstance(pattern, Object) or is_closed(pattern) or not isinstance(given, Record | Object):
        return []
    names = [each.text for each in keys(db, pattern) if isinstance(each, Text)][:_MOST_MATCHED_MEMBERS]
    return [
        (value_of_meaning(db, db.member(pattern, name)), value_of_meaning(db, offered))
        for name in names
        if (offered := db.member(given, name))
    ]
