"""Hooks for calls: overloads, returned values, type arguments from arguments, and what a call expects."""

from __future__ import annotations

from collections.abc import Sequence

from cidx.facts.expressions import Function, Parameter, TypeVariable
from cidx.facts.model import Flag
from cidx.resolve.rules.types import TypeRules
from cidx.semantics.generics import bind, fallback, is_closed, substitute
from cidx.semantics.values import (
    UNKNOWN,
    Bindings,
    Callable,
    CallSite,
    Foreign,
    Generic,
    Intersection,
    Library,
    Object,
    Overloaded,
    Text,
    Type,
    Union,
    Value,
    Variable,
    options_of,
    union,
)

_DEEPEST_MATCH = 6


class CallRules(TypeRules):
    call_operator = ""  # the member that makes an object callable
    implicit_type_variables = False  # a function is generic in every variable that its signature mentions
    promise_type = ""  # the `Foreign` that an async function returns when it declares no type

    def call(self, callee: Value, site: CallSite) -> Value:
        """What a call or a construction gives."""
        match callee:
            case Callable():
                return self.call_function(callee, site)
            case Overloaded():
                return union(self.call_function(each, site) for each in self.choose_overloads(callee.options, site))
            case Type(instance=Object() as made):
                return self.construct(made, site)
            case Type(instance=Foreign(name=name)) if site.type_arguments:
                return Foreign(name, self.type_arguments(site))
            case Type() | Generic():
                return self.instance_of(callee)
            case Library():
                return self.call_library(callee, site)
            case Union():
                return union(self.call(each, site) for each in callee.options if not self.is_null(each))
        functions = self.signatures(callee)
        return union(self.call_function(each, site) for each in self.choose_overloads(functions, site))

    def call_method(self, receiver: Foreign, name: str, site: CallSite) -> Value | None:
        """What a method of a built-in or a library's type gives: `list.pop`, `Map.get`. None leaves it to `call`."""
        return None

    def call_library(self, callee: Library, site: CallSite) -> Value:
        """A library's function may hand back one of our objects, so its result is unknown unless a language knows."""
        return UNKNOWN

    def construct(self, made: Object, site: CallSite) -> Value:
        parameters = self.resolver.type_parameters(made.symbol)
        if made.arguments or not parameters:
            return made
        if site.type_arguments:
            return Object(made.symbol, self.type_arguments(site))
        found: Bindings = {}
        for constructor in self.choose_overloads(self.signatures(Type(made)), site)[:1]:
            self.match_arguments(constructor, site, found)
        return Object(made.symbol, tuple(found.get(each.name, fallback(each)) for each in parameters))

    def call_function(self, function: Callable, site: CallSite) -> Value:
        result = self.declared_result(function)
        return substitute(result, dict(function.bindings) if is_closed(result) else self.solve(function, site))

    def declared_result(self, function: Callable) -> Value:
        """The declared or inferred result, with its type variables still in it."""
        signature, file = function.function, function.file
        if signature.returns is not None:
            return self.resolver.typed(file, signature.returns)
        result = self.resolver.memo.get(("results", file.id, signature.results), UNKNOWN, self._inferred, function)
        return Foreign(self.promise_type, (result,)) if signature.is_async and self.promise_type else result

    def result_of(self, function: Callable) -> Value:
        """The result, whatever the arguments."""
        return substitute(self.declared_result(function), dict(function.bindings))

    def signatures(self, callee: Value) -> list[Callable]:
        """The ways in which a value can be called. A language with functional interfaces adds them here."""
        match callee:
            case Callable():
                return [callee]
            case Overloaded():
                return list(callee.options)
            case Union(options=parts) | Intersection(parts=parts):
                return [function for part in parts for function in self.signatures(part)]
            case Variable():
                return self.signatures(callee.bound)
            case Type(instance=Object() as made):
                values = map(self.resolver.value_of, self.constructors(made.symbol))
                bindings = self.bindings_of(made) if made.arguments else {}
                return [each for value in values if isinstance(each := substitute(value, bindings), Callable)]
            case Object() if self.call_operator:
                operator = self.value_of_meaning(self.member(callee, self.call_operator))
                return self.signatures(operator) if isinstance(operator, Callable | Overloaded) else []
        return []

    # Overloads

    def choose_overloads(self, options: Sequence[Callable], site: CallSite) -> Sequence[Callable]:
        """Those that the call may mean, by the number of arguments and then by their evident types."""
        if len(options) < 2:
            return options
        stubs = [each for each in options if each.symbol and each.symbol.definition.flags & Flag.DECLARATION]
        options = [each for each in stubs or options if self.takes(each.function, site)] or options
        if len(options) < 2:
            return options
        return [each for each in options if self._accepts_all(each, site)] or options

    def takes(self, function: Function, site: CallSite) -> bool:
        """Whether the number and the names of the arguments fit."""
        filled = [self.parameter_for(function, site, position) for position in range(len(site.arguments))]
        return None not in filled and all(
            each.optional or each.variadic or each in filled for each in function.parameters
        )

    def parameter_for(self, function: Function, site: CallSite, position: int) -> Parameter | None:
        parameters = function.parameters
        keyword = position - (len(site.arguments) - len(site.keywords))
        if keyword >= 0 and position < len(site.arguments):
            named = (each for each in parameters if each.name == site.keywords[keyword])
            return next(named, None) or next((each for each in reversed(parameters) if each.variadic), None)
        return _at_position(parameters, position)

    def parameter_type(self, function: Callable, parameter: Parameter) -> Value:
        """What one argument must be, with its type variables still in it. Unwrap a variadic's container here."""
        return self.resolver.typed(function.file, parameter.type)

    def accepts(self, wanted: Value, given: Value) -> bool:
        """False only when an argument evidently does not fit a parameter."""
        if isinstance(wanted, Union) or isinstance(given, Union):
            return any(self.accepts(one, other) for one in options_of(wanted) for other in options_of(given))
        match wanted, given:
            case Text(), Text():
                return wanted == given
            case Object(), Object() if wanted.symbol != given.symbol:
                is_open = not all(isinstance(each, Object | Foreign) for each in self.resolver.lineage(given.symbol))
                return is_open or self.resolver.is_subtype(given.symbol, wanted.symbol)
            case (Object(), Text()) | (Text(), Object() | Callable()) | (Callable(), Text()):
                return False
        return True

    # Type arguments

    def type_arguments(self, site: CallSite) -> tuple[Value, ...]:
        return tuple(self.resolver.typed(site.file, each) for each in site.type_arguments)

    def solve(self, function: Callable, site: CallSite, before: int | None = None) -> Bindings:
        """What each type variable stands for in this call. `before` is an argument whose own type is in question."""
        known = dict(function.bindings)
        own = [
            self.variable(function.file, each) for each in function.function.type_variables if each.name not in known
        ]
        if site.type_arguments:
            return (
                known
                | {name: substitute(each, known) for name, each in bind(own, ()).items()}
                | {variable.name: each for variable, each in zip(own, self.type_arguments(site), strict=False)}
            )
        found: Bindings = {}
        if own or self.implicit_type_variables:
            self.match_arguments(function, site, found, before)
        if self.implicit_type_variables:
            known = found | known
        for variable in own:
            known[variable.name] = found.get(variable.name) or substitute(fallback(variable), known)
        return known

    def match_arguments(self, function: Callable, site: CallSite, found: Bindings, before: int | None = None) -> None:
        for position, argument in enumerate(site.arguments):
            if position == before or (before is not None and position > before and isinstance(argument, Function)):
                continue
            if argument is not None and (parameter := self.parameter_for(function.function, site, position)):
                pattern = self.parameter_type(function, parameter)
                if not is_closed(pattern):
                    self.match(pattern, self.resolver.value(site.file, argument), found)

    def match(self, pattern: Value, given: Value, found: Bindings, depth: int = 0) -> None:
        """Binds the variables in a parameter's type to the like parts of an argument. The first binding holds."""
        if given == UNKNOWN or depth > _DEEPEST_MATCH or self.is_null(given):
            return
        if isinstance(pattern, Variable):
            found.setdefault(pattern.name, given)
        elif isinstance(pattern, Union):
            known = len(found)
            for option in sorted(pattern.options, key=lambda each: isinstance(each, Variable)):
                if len(found) == known:
                    self.match(option, given, found, depth + 1)
        else:
            for option in options_of(given):
                for inner, part in self.like_parts(pattern, option):
                    self.match(inner, part, found, depth + 1)

    def like_parts(self, pattern: Value, given: Value) -> list[tuple[Value, Value]]:
        """The parts of a parameter's type, each with the part of an argument that stands in its place."""
        match pattern, given:
            case Type(), Type():
                return [(pattern.instance, given.instance)]
            case Intersection(), _:
                return [(part, given) for part in pattern.parts]
            case Foreign(), Foreign():
                return list(zip(pattern.arguments, given.arguments, strict=False))
            case Object() | Foreign(), Object():
                for ancestor in self.ancestry(given):
                    if isinstance(ancestor, Object | Foreign) and _head(ancestor) == _head(pattern):
                        return list(zip(pattern.arguments, ancestor.arguments, strict=False))
            case Callable(), Type():
                return [(self.result_of(pattern), given.instance)]
            case _, Callable() | Overloaded():
                for wanted, offered in zip(self.signatures(pattern), self.signatures(given), strict=False):
                    return [(self.result_of(wanted), self.result_of(offered))]
        return []

    # Context

    def expected(self, callee: Value, site: CallSite, position: int) -> Value:
        """A value of the type that a call declares for one argument."""
        functions = self.signatures(callee)
        fitting = [each for each in functions if self.takes(each.function, site)] or functions
        return union(
            substitute(self.parameter_type(function, parameter), self.solve(function, site, position))
            for function in fitting
            if (parameter := self.parameter_for(function.function, site, position))
        )

    def expected_by_method(self, receiver: Foreign, name: str, site: CallSite, position: int) -> Value | None:
        """As `expected`, for a method of a built-in or a library's type. `function_taking` makes a callback's type."""
        return None

    def function_taking(self, site: CallSite, *parameters: Value) -> Callable:
        """A function type that is written nowhere, such as that of the callback of `forEach`."""
        names = [f"<{position}>" for position in range(len(parameters))]
        signature = Function(tuple(Parameter(name, TypeVariable(name)) for name in names))
        return Callable(site.file, signature, None, tuple(zip(names, parameters, strict=True)))

    def parameter_of(self, function: Value, position: int) -> Value:
        """What a function of this type receives at a position."""
        return union(
            substitute(self.parameter_type(each, parameter), dict(each.bindings))
            for each in self.signatures(function)
            if (parameter := _at_position(each.function.parameters, position))
        )

    def _inferred(self, function: Callable) -> Value:
        return union(self.resolver.value(function.file, each) for each in function.function.results)

    def _accepts_all(self, function: Callable, site: CallSite) -> bool:
        return all(
            self.accepts(self.parameter_type(function, parameter), self.resolver.value(site.file, argument))
            for position, argument in enumerate(site.arguments)
            if (parameter := self.parameter_for(function.function, site, position))
        )


def _at_position(parameters: Sequence[Parameter], position: int) -> Parameter | None:
    return next((each for index, each in enumerate(parameters) if index == position or each.variadic), None)


def _head(value: Object | Foreign) -> object:
    return value.symbol if isinstance(value, Object) else value.name
