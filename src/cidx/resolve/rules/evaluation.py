"""Hooks that evaluate expressions and definitions, and the containers of a language."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from cidx.facts import expressions as syntax
from cidx.facts.expressions import Expr
from cidx.facts.model import TYPE_KINDS, Flag
from cidx.resolve.rules.calls import CallRules
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Callable,
    CallSite,
    Foreign,
    Generic,
    Intersection,
    Meaning,
    Module,
    Object,
    Symbol,
    Text,
    Type,
    Value,
    Variable,
    defined_by,
    meaning_of,
    options_of,
    union,
)

if TYPE_CHECKING:
    from cidx.facts.files import File

_NAMING = (syntax.Name, syntax.Member, syntax.Imported, syntax.Defined)
_ALREADY_VALUES = (syntax.Instance, syntax.Expected, syntax.ParameterOf)


class EvaluationRules(CallRules):
    sequence_types: frozenset[str] = frozenset()  # `Foreign` names whose first argument is their element
    mapping_types: frozenset[str] = frozenset()  # those whose arguments are the key and the value
    tuple_types: frozenset[str] = frozenset()  # those with one argument for each position
    awaitable_types: frozenset[str] = frozenset()  # those whose last argument is what awaiting gives

    def evaluate(self, file: File, expr: Expr) -> Value:
        """Every expression comes through here, so a language can take over any of them."""
        resolver = self.resolver
        if isinstance(expr, _NAMING):
            return self.value_of_meaning(resolver.meaning(file, expr))
        match expr:
            case syntax.Local():
                binding = resolver.body(file).binding(expr.index)
                return self.held(file, binding.type, binding.values)
            case syntax.This():
                return self.this(file, expr)
            case syntax.Call():
                return self.evaluate_call(file, expr)
            case syntax.Instance():
                return resolver.typed(file, expr.type)
            case syntax.Builtin():
                return Type(Foreign(expr.name))
            case syntax.Literal():
                return Text(expr.text)
            case syntax.Applied():
                arguments = tuple(resolver.typed(file, each) for each in expr.arguments)
                return self.apply(resolver.value(file, expr.generic), arguments)
            case syntax.Either():
                return union(resolver.value(file, each) for each in expr.options)
            case syntax.Both():
                return Intersection(tuple(resolver.value(file, each) for each in expr.parts))
            case syntax.TypeVariable():
                return Type(self.variable(file, expr))
            case syntax.Function():
                return Callable(file, expr)
            case syntax.Super():
                this = self.this(file, syntax.This(expr.owner))
                return next(iter(resolver.lineage(this.symbol)), UNKNOWN) if isinstance(this, Object) else UNKNOWN
            case syntax.Expected():
                return self.evaluate_expected(file, expr)
            case syntax.ParameterOf():
                return self.parameter_of(resolver.value(file, expr.function), expr.position)
            case syntax.Special():
                return self.special(file, expr)
        return union(self._taken_from(each, file, expr) for each in self.present(resolver.value(file, expr.of)))

    def evaluate_type(self, file: File, expr: Expr) -> Value:
        """An expression in a type's place. `Instance`, `Expected` and `ParameterOf` stand for their own type."""
        value = self.resolver.value(file, expr)
        return value if isinstance(expr, _ALREADY_VALUES) else self.instance_of(value)

    def refer(self, file: File, expr: Expr) -> Meaning:
        """What the target of a use refers to. A language whose uses have `Special` targets reads them here."""
        resolver = self.resolver
        match expr:
            case syntax.Name():
                return self.look_up(file, expr.name, expr.scope)
            case syntax.Member(of=syntax.Super() as parent):
                return self.super_member(file, parent, expr.name)
            case syntax.Member():
                return self.member(resolver.value(file, expr.of), expr.name) or UNSURE
            case syntax.Imported():
                return resolver.imported(file, resolver.interface(file).imports[expr.index]) or UNSURE
            case syntax.Defined():
                return defined_by([resolver.symbol(file, expr.index)])
            case syntax.Either():
                return tuple(each for option in expr.options for each in resolver.meaning(file, option))
        return meaning_of(resolver.value(file, expr))

    def special(self, file: File, expr: syntax.Special) -> Value:
        return UNKNOWN

    def evaluate_definition(self, symbol: Symbol) -> Value:
        """Decorators are taken to leave what they decorate as it is."""
        resolver, definition, file = self.resolver, symbol.definition, symbol.file
        if symbol.index < 0:
            return Module(symbol.name, (file,))
        shape = resolver.shape(symbol)
        if self.is_alias(symbol):
            aliased, parameters = Type(resolver.typed(file, shape.type)), resolver.type_parameters(symbol)
            return Generic(parameters, aliased) if parameters else aliased
        if definition.kind in TYPE_KINDS or definition.kind == "module":
            return Type(Object(symbol))
        if shape.function is not None:
            function = Callable(file, shape.function, symbol)
            return self.declared_result(function) if definition.flags & Flag.PROPERTY else function
        return self.held(file, shape.type, shape.values)

    def is_alias(self, symbol: Symbol) -> bool:
        """Whether a definition is just another name for `Shape.type`, with no members of its own."""
        return symbol.definition.kind == "type" and self.resolver.shape(symbol).type is not None

    def held(self, file: File, declared: Expr | None, assigned: tuple[Expr | None, ...]) -> Value:
        """What a variable holds: a value of its declared type, or else any that is assigned to it."""
        if declared is not None:
            return self.resolver.typed(file, declared)
        if len(assigned) == 1:
            return self.resolver.value(file, assigned[0])
        return union(self.resolver.value(file, each) for each in assigned)

    def this(self, file: File, expr: syntax.This) -> Value:
        """`owner` may be the type, or a definition inside it or attached to it."""
        for holder in self.enclosing(file, expr.owner):
            is_type = holder.definition.kind in TYPE_KINDS or holder.definition.kind == "module"
            if owner := holder if is_type else self.resolver.owner(holder):
                this = self.resolver.self_of(owner)
                return Type(this) if expr.static else this
            if holder.definition.owner:
                break
        return UNKNOWN

    def super_member(self, file: File, expr: syntax.Super, name: str) -> Meaning:
        this = self.this(file, syntax.This(expr.owner))
        if not isinstance(this, Object):
            return UNSURE
        found = self.inherited(this, self.resolver.lineage(this.symbol), name) or self.missing_member(this, name)
        return tuple(replace(each, is_fixed=True) for each in found)

    def evaluate_call(self, file: File, expr: syntax.Call) -> Value:
        site = CallSite(file, expr.arguments, expr.keywords, expr.type_arguments)
        if method := self._foreign_method(file, expr):
            receivers, name = method
            results = [self.call_method(each, name, site) for each in receivers]
            if any(each is not None for each in results):
                return union(each or UNKNOWN for each in results)
        return self.call(self.resolver.value(file, expr.callee), site)

    def evaluate_expected(self, file: File, expr: syntax.Expected) -> Value:
        call = self.unshared(file, expr.call)
        if not isinstance(call, syntax.Call):
            return UNKNOWN
        site = CallSite(file, call.arguments, call.keywords, call.type_arguments)
        if method := self._foreign_method(file, call):
            receivers, name = method
            if found := [
                each for one in receivers if (each := self.expected_by_method(one, name, site, expr.position))
            ]:
                return union(found)
        return self.expected(self.resolver.value(file, call.callee), site, expr.position)

    def unshared(self, file: File, expr: Expr | None) -> Expr | None:
        """The expression that a shared sub-expression stands for."""
        if isinstance(expr, syntax.Local):
            binding = self.resolver.body(file).binding(expr.index)
            if binding.type is None and len(binding.values) == 1:
                return binding.values[0]
        return expr

    # Containers. Each hook is given one option of a union at a time.

    def present(self, value: Value) -> list[Value]:
        """The options of a value that are not null, with type variables read as their bounds."""
        bounded = (each.bound if isinstance(each, Variable) else each for each in options_of(value))
        return [each for option in bounded for each in options_of(option) if not self.is_null(each)]

    def element(self, container: Value) -> Value:
        """What iterating yields. For a mapping, that is its keys."""
        if found := self.as_foreign(container, self.tuple_types):
            return union(found.arguments)
        found = self.as_foreign(container, self.sequence_types) or self.as_foreign(container, self.mapping_types)
        return found.arguments[0] if found else UNKNOWN

    def index(self, container: Value, key: Value) -> Value:
        if found := self.as_foreign(container, self.mapping_types):
            return found.arguments[-1]
        if isinstance(key, Text) and key.text.isdecimal():
            return self.unpack(container, int(key.text))
        return self.element(container)

    def unpack(self, container: Value, position: int) -> Value:
        if found := self.as_foreign(container, self.tuple_types):
            return found.arguments[position] if -len(found.arguments) <= position < len(found.arguments) else UNKNOWN
        return self.element(container)

    def awaited(self, value: Value) -> Value:
        if isinstance(value, Foreign) and (value.name in self.awaitable_types or value.name == self.promise_type):
            return union(map(self.awaited, options_of(value.arguments[-1]))) if value.arguments else UNKNOWN
        return value

    def as_foreign(self, value: Value, names: frozenset[str]) -> Foreign | None:
        """The value as one of these library types, if it is one or inherits from one, and has type arguments."""
        for each in self.ancestry(value) if isinstance(value, Object) else (value,):
            if isinstance(each, Foreign) and each.name in names and each.arguments:
                return each
        return None

    def _taken_from(self, container: Value, file: File, expr: Expr) -> Value:
        match expr:
            case syntax.Index():
                return self.index(container, self.resolver.value(file, expr.key))
            case syntax.Unpacked():
                return self.unpack(container, expr.position)
            case syntax.Awaited():
                return self.awaited(container)
        return self.element(container)

    def _foreign_method(self, file: File, call: syntax.Call) -> tuple[list[Foreign], str] | None:
        """The library values whose method a call runs, and the method's name."""
        callee = self.unshared(file, call.callee)
        if not isinstance(callee, syntax.Member):
            return None
        receivers: list[Foreign] = []
        for referent in self.resolver.meaning(file, callee):
            if referent.symbol is None and (receiver := referent.receiver) is not None:
                kinds = self.ancestry(receiver) if isinstance(receiver, Object) else (receiver,)
                receivers += [each for each in kinds if isinstance(each, Foreign)][:1]
        return (receivers, callee.name) if receivers else None
