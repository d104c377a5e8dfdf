"""Classes: their bases and type variables, and what reading a member gives."""

from __future__ import annotations

from cidx.facts.expressions import Applied, Call, Defined, Expr, Member
from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.languages.python import vocabulary
from cidx.languages.python.rules.modules import ModuleRules
from cidx.languages.python.rules.standard import ENUMS, FRAMEWORKS, MARKER_BASES, STANDARD_MODULES
from cidx.semantics.generics import substitute, variables_in
from cidx.semantics.values import (
    UNKNOWN,
    Foreign,
    Library,
    Meaning,
    Module,
    Object,
    Referent,
    Symbol,
    Type,
    Value,
    Variable,
    meaning_of,
    options_of,
    union,
)  # fmt: skip

_IMPLICIT_ATTRIBUTES = {"__dict__": Foreign("dict"), "__name__": Foreign("str"), "__qualname__": Foreign("str")}
_LONGEST_CHAIN = 12


class ClassRules(ModuleRules):
    null_types = frozenset({"None"})
    top_types = frozenset({"Any", "object"})
    string_type = "str"
    call_operator = "__call__"
    implicit_type_variables = True

    def is_standard(self, value: Foreign) -> bool:
        module, dot, _ = value.name.partition(".")
        return not dot or module in STANDARD_MODULES

    def is_familiar(self, value: Foreign) -> bool:
        return self.is_standard(value) or value.name.partition(".")[0] in FRAMEWORKS

    def find_bases(self, symbol: Symbol) -> tuple[Value, ...]:
        bases: list[Value] = []
        for written in self.resolver.shape(symbol).bases:
            value = self.resolver.value(symbol.file, written)
            if not (isinstance(value, Library) and value.name in MARKER_BASES):
                bases += options_of(self.instance_of(value))
        return tuple(
            base
            for base in bases
            if not (isinstance(base, Foreign) and base.name in MARKER_BASES)
            and not (isinstance(base, Object) and base.symbol == symbol)
        )

    def find_type_parameters(self, symbol: Symbol) -> tuple[Variable, ...]:
        """Those in brackets after its name, in `Generic[...]`, or else in its bases in the order of writing."""
        if declared := super().find_type_parameters(symbol):
            return declared
        written = (base for base in self.resolver.shape(symbol).bases if isinstance(base, Applied))
        bases = [self.resolver.typed(symbol.file, base) for base in written]
        ordered = [base for base in bases if isinstance(base, Foreign) and base.name in MARKER_BASES] or bases
        return tuple(dict.fromkeys(variable for base in ordered for variable in variables_in(base)))

    def inherits(self, symbol: Symbol, *names: str) -> bool:
        """Whether one of these library classes is among a class's ancestors."""
        return any(isinstance(each, Foreign) and each.name in names for each in self.resolver.lineage(symbol))

    def is_enum(self, symbol: Symbol) -> bool:
        return self.inherits(symbol, *ENUMS)

    def is_structural(self, symbol: Symbol) -> bool:
        return bool(symbol.definition.flags & vocabulary.PROTOCOL)

    def find_own_members(self, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
        """`self.name = ...` defines nothing new where a base has a property of that name: it calls the setter."""
        own = super().find_own_members(symbol, name)
        if own and own[0].definition.flags & vocabulary.SET_IN_METHOD:
            inherited = self._inherited_members(symbol, name)
            if any(each.definition.flags & vocabulary.ACCESSOR for each in inherited):
                return ()
        return own

    def _inherited_members(self, symbol: Symbol, name: str) -> list[Symbol]:
        found = self.inherited(Object(symbol), self.resolver.lineage(symbol), name)
        return [each.symbol for each in found if each.symbol]

    def member(self, receiver: Value, name: str) -> Meaning:
        if name == "__class__" and isinstance(receiver, Object):
            return meaning_of(Type(receiver))
        if name in _IMPLICIT_ATTRIBUTES and not isinstance(receiver, Module):
            return meaning_of(_IMPLICIT_ATTRIBUTES[name])
        return super().member(receiver, name)

    def static_member(self, kind: Type, name: str) -> Meaning:
        found = super().static_member(kind, name)
        if isinstance(kind.instance, Object) and not any(each.symbol for each in found):
            metaclass = self.metaclass(kind.instance)
            if isinstance(metaclass, Object) and (
                own := [each for each in self.member(metaclass, name) if each.symbol]
            ):
                return tuple(own)
        return found

    def metaclass(self, value: Object) -> Value | None:
        for ancestor in self.ancestry(value):
            if isinstance(ancestor, Object) and (written := self.resolver.shape(ancestor.symbol).values):
                return self.resolver.typed(ancestor.symbol.file, written[0])
        return None

    def missing_member(self, receiver: Object, name: str) -> Meaning:
        """Under a library's base, calling the class may give something else, as a factory's does."""
        bases = (each for each in self.resolver.lineage(receiver.symbol) if isinstance(each, Foreign))
        may_be_another = not receiver.is_self and not all(map(self.is_familiar, bases))
        if may_be_another or self._defines(receiver, "__getattr__"):
            return (Referent(value=UNKNOWN, receiver=receiver),)
        return super().missing_member(receiver, name)

    def has_dynamic_members(self, value: Object) -> bool:
        is_open = not all(isinstance(each, Object | Foreign) for each in self.resolver.lineage(value.symbol))
        return is_open or self._defines(value, "__getattr__") or self._defines(value, "__getattribute__")

    def _defines(self, value: Object, name: str) -> bool:
        return bool(self.inherited(value, self.ancestry(value), name))

    def result_of_method(self, receiver: Object, name: str) -> Value:
        """What one of the methods behind an operator gives."""
        method = self.value_of_meaning(self.inherited(receiver, self.ancestry(receiver), name))
        return union(self.result_of(each) for each in self.signatures(method)[:1])

    def evaluate_definition(self, symbol: Symbol) -> Value:
        definition, resolver = symbol.definition, self.resolver
        if definition.flags & vocabulary.ACCESSOR:
            getters = [
                each for each in resolver.declarations(symbol) if not each.definition.flags & vocabulary.ACCESSOR
            ]
            return union(map(resolver.value_of, getters))
        owner = resolver.owner(symbol) if definition.kind == "field" else None
        if owner is None:
            return super().evaluate_definition(symbol)
        if resolver.shape(symbol).type is not None:
            declared = super().evaluate_definition(symbol)
            is_bare = declared in (Foreign("Final"), Foreign("ClassVar"))
            return self.held(symbol.file, None, resolver.shape(symbol).values) if is_bare else declared
        for inherited in self._inherited_members(owner, symbol.name):
            if resolver.shape(inherited).type is not None and definition.flags & vocabulary.SET_IN_METHOD:
                return resolver.value_of(inherited)
        assigned = [(each, resolver.value(symbol.file, each)) for each in resolver.shape(symbol).values]
        value = union(value for each, value in assigned if value != UNKNOWN or not self._starts_from(symbol, each))
        return value if definition.flags & vocabulary.SET_IN_METHOD else self.class_attribute(symbol, owner, value)

    def _starts_from(self, field: Symbol, value: Expr | None) -> bool:
        """Whether a value is made from the field itself, as in `self.a = self.a.copy()`, and so adds no type."""
        for _ in range(_LONGEST_CHAIN):
            value = self.unshared(field.file, value)
            if isinstance(value, Member) and value.name == field.name:
                return True
            if not isinstance(value, Member | Call):
                break
            value = value.of if isinstance(value, Member) else value.callee
        return False

    def inherited_parameter(self, file: File, method: Expr | None, name: str) -> Value:
        """The type that the nearest base to annotate a parameter gives it."""
        resolver = self.resolver
        symbol = resolver.symbol(file, method.index) if isinstance(method, Defined) else None
        owner = symbol and resolver.owner(symbol)
        if symbol is None or owner is None:
            return UNKNOWN
        for ancestor in (each for each in resolver.lineage(owner) if isinstance(each, Object)):
            for overridden in resolver.own_members(ancestor.symbol, symbol.name)[-1:]:
                function = resolver.shape(overridden).function
                for parameter in function.parameters if function else ():
                    if parameter.name == name and parameter.type is not None:
                        return substitute(resolver.typed(overridden.file, parameter.type), self.bindings_of(ancestor))
        return UNKNOWN

    def class_attribute(self, symbol: Symbol, owner: Symbol, value: Value) -> Value:
        """An object in a class body may be a descriptor, or be replaced by a metaclass, as a model's fields are."""
        if self.is_enum(owner):
            return Object(owner)
        if isinstance(value, Object):
            if self._defines(value, "__get__"):
                result = self.result_of_method(value, "__get__")
                return result if self._declares_result(value, "__get__") else UNKNOWN
            return UNKNOWN if isinstance(self.metaclass(Object(owner)), Object) else value
        return UNKNOWN if isinstance(value, Foreign) and not self.is_standard(value) else value

    def _declares_result(self, value: Object, name: str) -> bool:
        methods = [each.symbol for each in self.member(value, name) if each.symbol]
        return len(methods) == 1 and bool(
            (function := self.resolver.shape(methods[0]).function) and function.returns is not None
        )

    def constructors(self, symbol: Symbol) -> list[Symbol]:
        """A decorated class, such as a dataclass, may get a constructor that hides its bases'."""
        found = self.inherited(Object(symbol), self.ancestry(Object(symbol)), "__init__")
        symbols = [each.symbol for each in found if each.symbol and each.symbol.definition.flags & Flag.CONSTRUCTOR]
        is_inherited = symbols and self.resolver.owner(symbols[0]) != symbol
        return [] if is_inherited and self.resolver.shape(symbol).decorators else symbols
