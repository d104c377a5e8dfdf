"""Calls, constructions, overloads, and the types that they expect of their arguments."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cidx.facts import expressions as syntax
from cidx.facts.expressions import Expr, Function, Parameter
from cidx.facts.model import Flag
from cidx.languages.typescript.meaning.members import MemberRules
from cidx.languages.typescript.meaning.values import ANYTHING, BOOLEAN, Anything, Record, argument, is_untyped
from cidx.languages.typescript.vocabulary import ANY, ARRAY, CALL_SIGNATURE, CONSTRUCT_SIGNATURE, Form
from cidx.semantics.generics import bind, is_closed, substitute
from cidx.semantics.values import (
    UNKNOWN,
    Bindings,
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
    Variable,
    options_of,
    union,
)

if TYPE_CHECKING:
    from cidx.facts.files import File

_MOST_MATCHED_MEMBERS = 12


class CallRules(MemberRules):
    promise_type = "Promise"

    def signatures(self, callee: Value) -> list[Callable]:
        if isinstance(callee, Callable):
            return [callee]
        memo, none = self.resolver.memo, list[Callable]()
        return [
            each
            for option in self.present(callee)
            for each in memo.get(("signatures", option), none, self._signatures_of, option)
        ]

    def _signatures_of(self, callee: Value) -> list[Callable]:
        match callee:
            case Object():
                return self._unnamed(callee, CALL_SIGNATURE)
            case Type(instance=Object() as made):
                return self._constructors_of(made)
            case Module():
                whole = self.value_of_meaning(self.whole_export(callee))
                return [] if isinstance(whole, Module) else self.signatures(whole)
            case Overloaded():  # callers never see the implementation of overloads
                stubs = [
                    each for each in callee.options if each.symbol and each.symbol.definition.flags & Flag.DECLARATION
                ]
                return stubs or list(callee.options)
        return super().signatures(callee)

    def _constructors_of(self, made: Object) -> list[Callable]:
        """An inherited constructor is read with the type arguments that the class gives its base."""
        symbols = self.constructors(made.symbol)
        owner = self.resolver.owner(symbols[0]) if symbols else None
        generic = Object(made.symbol, made.arguments or self.resolver.type_parameters(made.symbol))
        holders = (each for each in self.ancestry(generic) if isinstance(each, Object) and each.symbol == owner)
        bindings = self.bindings_of(next(holders, generic))
        stubs = [each for each in symbols if each.definition.flags & Flag.DECLARATION]
        values = (substitute(self.resolver.value_of(each), bindings) for each in stubs or symbols)
        return [each for each in values if isinstance(each, Callable)]

    def _unnamed(self, holder: Object, name: str) -> list[Callable]:
        """The call or construct signatures of an object type, and those that it inherits."""
        found: list[Callable] = []
        for ancestor in self.ancestry(holder):
            if isinstance(ancestor, Object):
                members = self.resolver.own_members(ancestor.symbol, name)
                values = (substitute(self.resolver.value_of(each), self.bindings_of(ancestor)) for each in members)
                found += (each for each in values if isinstance(each, Callable))
            elif isinstance(ancestor, Callable) and name == CALL_SIGNATURE:
                found.append(ancestor)
        return found

    def constructor_signatures(self, constructor: Value) -> list[Callable]:
        match constructor:
            case Object():
                return self._unnamed(constructor, CONSTRUCT_SIGNATURE)
            case Foreign(name=Form.CONSTRUCTOR):
                return self.signatures(argument(constructor))
            case Intersection():
                parts = (each for part in constructor.parts for each in self.present(part))
                plain = (each for each in parts if not isinstance(each, Intersection))
                return [each for part in plain for each in self.constructor_signatures(part)]
        return self.signatures(constructor)

    def call(self, callee: Value, site: CallSite) -> Value:
        return union(self._call_one(each, site) for each in self.present(callee))

    def _call_one(self, callee: Value, site: CallSite) -> Value:
        if isinstance(callee, Library):
            return self.call_library(callee, site)
        if is_untyped(callee):
            return UNKNOWN if site.type_arguments else ANYTHING
        results = (self.call_function(each, site) for each in self.choose_overloads(self.signatures(callee), site))
        return union(BOOLEAN if isinstance(each, Foreign) and each.name == Form.PREDICATE else each for each in results)

    def new(self, constructor: Value, site: CallSite) -> Value:
        return union(self._new_one(each, site) for each in self.present(constructor))

    def _new_one(self, constructor: Value, site: CallSite) -> Value:
        match constructor:
            case Type(instance=Object() as made):
                return self.construct(made, site)
            case Callable(symbol=symbol) if symbol is not None:
                return Object(symbol)
            case Library():
                return self.new_library(constructor, site)
            case Anything():
                return ANYTHING
        functions = self.choose_overloads(self.constructor_signatures(constructor), site)
        return union(self.call_function(each, site) for each in functions)

    def new_library(self, constructor: Library, site: CallSite) -> Value:
        return Foreign(constructor.name, self.type_arguments(site))

    def choose_overloads(self, options: Sequence[Callable], site: CallSite) -> Sequence[Callable]:
        """The first that fits, as the compiler chooses."""
        if len(options) < 2:
            return options
        fitting = [each for each in options if self.takes(each.function, site)] or options
        return [next((each for each in fitting if self._accepts_arguments(each, site)), fitting[0])]

    def _accepts_arguments(self, function: Callable, site: CallSite) -> bool:
        return all(
            self.accepts(
                substitute(self.parameter_type(function, parameter), dict(function.bindings)),
                self.resolver.value(site.file, written),
            )
            for position, written in enumerate(site.arguments)
            if (parameter := self.parameter_for(function.function, site, position))
        )

    def accepts(self, wanted: Value, given: Value) -> bool:
        options = self.present(given)
        return not options or any(self.extends(each, self.settled(wanted)) is not False for each in options)

    def parameter_for(self, function: Function, site: CallSite, position: int) -> Parameter | None:
        return _at_position(function, position)

    def parameter_of(self, function: Value, position: int) -> Value:
        if all(map(is_untyped, self.present(function))):
            return ANYTHING
        return union(
            substitute(self.parameter_type(each, parameter), dict(each.bindings))
            for each in self.signatures(function)
            if (parameter := _at_position(each.function, position))
        )

    def expected(self, callee: Value, site: CallSite, position: int) -> Value:
        return union(self._expected_by(each, site, position, self.signatures(each)) for each in self.present(callee))

    def expected_by_constructor(self, constructor: Value, site: CallSite, position: int) -> Value:
        found = []
        for each in self.present(constructor):
            expected = self._expected_by(each, site, position, self.constructor_signatures(each))
            if isinstance(each, Type) and isinstance(each.instance, Object):
                parameters = self.resolver.type_parameters(each.instance.symbol)
                expected = substitute(expected, bind(parameters, self.type_arguments(site)))
            found.append(expected)
        return union(found)

    def _expected_by(self, callee: Value, site: CallSite, position: int, functions: list[Callable]) -> Value:
        if isinstance(callee, Library):
            return self.expected_by_library(callee, site, position)
        if is_untyped(callee):
            return UNKNOWN if site.type_arguments else ANYTHING
        return union(
            substitute(self.parameter_type(function, parameter), self.solve(function, site, position))
            if (parameter := _at_position(function.function, position))
            else ANYTHING
            for function in self.choose_overloads(functions, site)
        )

    def expected_by_library(self, callee: Library, site: CallSite, position: int) -> Value:
        return UNKNOWN if site.type_arguments else ANYTHING

    def evaluate_expected(self, file: File, expr: syntax.Expected) -> Value:
        match self.unshared(file, expr.call):
            case syntax.Special(name=Form.IN_CONTEXT, operands=(call, context)):
                plain = syntax.Expected(call, expr.position)
                return self._expected_in_context(file, plain, context) or self.resolver.value(file, plain)
            case syntax.Special(operands=(syntax.Call() as call,)):
                site = CallSite(file, call.arguments, (), call.type_arguments)
                return self.expected_by_constructor(self.resolver.value(file, call.callee), site, expr.position)
        return super().evaluate_expected(file, expr)

    def _expected_in_context(self, file: File, expr: syntax.Expected, context: Expr | None) -> Value | None:
        """Type variables that no argument decides are inferred from what the result is expected to be."""
        call = self.unshared(file, expr.call)
        if not isinstance(call, syntax.Call):
            return None
        site = CallSite(file, call.arguments)
        for function in self.choose_overloads(self.signatures(self.resolver.value(file, call.callee)), site):
            decided: Bindings = {}
            self.match_arguments(function, site, decided, expr.position)
            undecided = [each.name for each in function.function.type_variables if each.name not in decided]
            if undecided and function.function.returns is not None:
                hints: Bindings = {}
                self.match(self.declared_result(function), self.resolver.value(file, context), hints)
                inferred = ((name, hints[name]) for name in undecided if hints.get(name, ANYTHING) != ANYTHING)
                informed = replace(function, bindings=(*function.bindings, *inferred))
                return self._expected_by(informed, site, expr.position, [informed])
        return None

    def match(self, pattern: Value, given: Value, found: Bindings, depth: int = 0) -> None:
        is_bare = any(isinstance(each, Variable) for each in options_of(pattern))
        super().match(pattern, given if is_bare else self.settled(given), found, depth)

    def like_parts(self, pattern: Value, given: Value) -> list[tuple[Value, Value]]:
        match pattern, given:
            case Foreign(name="Partial" | "Readonly" | "Required"), _:
                return [(argument(pattern), given)]
            case Foreign(name=Form.CONSTRUCTOR), Type():
                return [(argument(pattern), given)]
            case Foreign(name=name), Foreign() if name in self.sequence_types:
                return [(argument(pattern), self.element(given))]
            case Foreign(name="Record"), Record():
                return [(argument(pattern, 1), self.index(given, UNKNOWN))]
            case Foreign(), Foreign() if pattern.name.removesuffix("Like") != given.name:
                return []
            case Object(), Type():
                return [(self.result_of(each), given.instance) for each in self.constructor_signatures(pattern)[:1]]
            case _, Intersection():
                return [(pattern, part) for part in given.parts]
            case Callable(), Callable():
                declared = (at for at, each in enumerate(given.function.parameters) if each.type not in (None, ANY))
                taken = [(self.parameter_of(pattern, at), self.parameter_of(given, at)) for at in declared]
                return [*taken, *super().like_parts(pattern, given)]
        return super().like_parts(pattern, given) or self._like_members(pattern, given)

    def _like_members(self, pattern: Value, given: Value) -> list[tuple[Value, Value]]:
        if not isinstance(pattern, Object) or is_closed(pattern) or not isinstance(given, Record | Object):
            return []
        names = [each.text for each in self.keys(pattern) if isinstance(each, Text)][:_MOST_MATCHED_MEMBERS]
        return [
            (self.value_of_meaning(self.member(pattern, name)), self.value_of_meaning(offered))
            for name in names
            if (offered := self.declared_member(given, name))
        ]


def _at_position(function: Function, position: int) -> Parameter | None:
    """A rest parameter gives the part of its array or tuple that falls at the position."""
    for index, parameter in enumerate(function.parameters):
        if parameter.variadic:
            element = syntax.Special(Form.LOOKUP, (parameter.type, syntax.Literal(str(position - index))))
            if isinstance(parameter.type, syntax.Applied) and parameter.type.generic == ARRAY:
                return Parameter(parameter.name, parameter.type.arguments[0], variadic=True)
            return Parameter(parameter.name, element, variadic=True)
        if index == position:
            return parameter
    return None
