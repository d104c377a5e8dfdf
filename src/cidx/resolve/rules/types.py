"""Hooks for types: their arguments, their ancestors and their members."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from cidx.facts.expressions import Expr, Member, Name, TypeVariable
from cidx.facts.model import CALLABLE_KINDS, TYPE_KINDS, Flag
from cidx.resolve.rules.names import NameRules
from cidx.semantics.generics import bind, substitute
from cidx.semantics.values import (
    SELF,
    UNKNOWN,
    UNSURE,
    Bindings,
    Callable,
    Foreign,
    Generic,
    Intersection,
    Library,
    Meaning,
    Module,
    Object,
    Overloaded,
    Referent,
    Symbol,
    Text,
    Type,
    Union,
    Value,
    Variable,
    meaning_of,
    options_of,
    union,
)

if TYPE_CHECKING:
    from cidx.facts.files import File

_MOST_ANCESTORS = 200


class TypeRules(NameRules):
    null_types: frozenset[str] = frozenset()  # names of `Foreign` values that have no members to speak of
    top_types: frozenset[str] = frozenset()  # names of types that say nothing about a value, such as `any`
    string_type = "string"
    has_inheritance = True  # False spares the search for overrides
    members_anywhere = False  # a definition with an `owner` may be in any file, not only in its type's

    # From types to values

    def instance_of(self, kind: Value) -> Value:
        """A value of a type."""
        match kind:
            case Type(instance=Foreign(name=name)) | Library(name=name) if name in self.top_types:
                return UNKNOWN
            case Type():
                return kind.instance
            case Library():
                return Foreign(kind.name)
            case Generic():
                return self.instance_of(self.apply(kind, ()))
            case Union():  # a name may be a type and a variable at once
                types = [each for each in kind.options if not isinstance(each, Object) or each.is_self]
                return union(map(self.instance_of, types))
            case Intersection():
                return Intersection(tuple(map(self.instance_of, kind.parts)))
            case Callable() | Overloaded() | Text() | Object(is_self=True):
                return kind
        return UNKNOWN

    def apply(self, generic: Value, arguments: tuple[Value, ...]) -> Value:
        """A generic type or function with its arguments, which have been through `instance_of`."""
        match generic:
            case Type(instance=Object(symbol=symbol)):
                return Type(Object(symbol, arguments))
            case Type(instance=Foreign(name=name)) | Library(name=name):
                return Type(Foreign(name, arguments))
            case Generic():
                return substitute(generic.type, bind(generic.parameters, arguments))
            case Callable():
                names = (variable.name for variable in generic.function.type_variables)
                bindings = (*generic.bindings, *zip(names, arguments, strict=False))
                return Callable(generic.file, generic.function, generic.symbol, bindings)
            case Union():
                return union(self.apply(each, arguments) for each in generic.options)
        return generic

    def variable(self, file: File, declared: TypeVariable) -> Variable:
        resolver = self.resolver
        return Variable(declared.name, resolver.typed(file, declared.bound), resolver.typed(file, declared.default))

    def find_type_parameters(self, symbol: Symbol) -> tuple[Variable, ...]:
        return tuple(self.variable(symbol.file, each) for each in self.resolver.shape(symbol).type_variables)

    def bindings_of(self, value: Object) -> Bindings:
        return bind(self.resolver.type_parameters(value.symbol), value.arguments)

    # Ancestors

    def find_bases(self, symbol: Symbol) -> tuple[Value, ...]:
        """A base that is a union or an intersection counts as all of its parts."""
        resolver = self.resolver
        parts = (each for each in resolver.declarations(symbol) if each.definition.kind in TYPE_KINDS or each == symbol)
        written = (resolver.typed(part.file, base) for part in parts for base in resolver.shape(part).bases)
        return tuple(each for base in written for each in _flattened(base))

    def linearize(self, symbol: Symbol) -> tuple[Value, ...]:
        """Depth first and left to right, with a shared ancestor after all that derive from it."""
        found: dict[Symbol | Value, Value] = {}
        for base in self.resolver.bases(symbol):
            for ancestor in self.ancestry(base) if isinstance(base, Object) else (base,):
                key = ancestor.symbol if isinstance(ancestor, Object) else ancestor
                found[key] = found.pop(key, ancestor)
        found.pop(symbol, None)
        lineage = tuple(found.values())
        return lineage if len(lineage) <= _MOST_ANCESTORS else (*lineage[:_MOST_ANCESTORS], UNKNOWN)

    def ancestry(self, value: Object) -> Iterator[Value]:
        """The value as each of its types, its own first."""
        yield value
        if lineage := self.resolver.lineage(value.symbol):
            bindings = self.bindings_of(value)
            for ancestor in lineage:
                yield substitute(ancestor, bindings)

    def derives_from(self, symbol: Symbol, base: Symbol) -> bool:
        same = self.resolver.declarations(base)
        if symbol in same:
            return False
        if any(isinstance(each, Object) and each.symbol in same for each in self.resolver.lineage(symbol)):
            return True
        return self.resolver.rules(base.file).is_structural(base) and self.implements(symbol, base)

    def is_structural(self, symbol: Symbol) -> bool:
        """Whether a type implements this interface just by having its members."""
        return False

    def implements(self, symbol: Symbol, interface: Symbol) -> bool:
        """Whether a type has every member of a structural interface. An empty one says nothing about a type."""
        required = self.required_members(interface)
        return bool(required) and all(
            any(each.symbol and self.fits(each.symbol, wanted) for each in self.member(Object(symbol), wanted.name))
            for wanted in required
        )

    def required_members(self, interface: Symbol) -> list[Symbol]:
        holders = (each.symbol for each in self.ancestry(Object(interface)) if isinstance(each, Object))
        return [member for holder in holders for member in self.members_of(holder)]

    def members_of(self, symbol: Symbol) -> list[Symbol]:
        """What a type defines in its own file, inside its body or attached to it."""
        outline = self.resolver.outline(symbol.file)
        attached = (each.index for each in self.resolver.owned(symbol.file, symbol.name))
        indexes = dict.fromkeys((*outline.children(symbol.index), *attached))
        return [Symbol(symbol.file, index, outline.definitions[index]) for index in indexes]

    def fits(self, member: Symbol, wanted: Symbol) -> bool:
        """Whether a member can override or implement another of its name."""
        if not self.overloads_are_distinct:
            return True
        own, other = self.resolver.shape(member).function, self.resolver.shape(wanted).function
        return own is not None and other is not None and len(own.parameters) == len(other.parameters)

    # Members

    def member(self, receiver: Value, name: str) -> Meaning:
        """`receiver.name`. A null among several options is passed over."""
        match receiver:
            case Object():
                return self.inherited(receiver, self.ancestry(receiver), name) or self.missing_member(receiver, name)
            case Module():
                return self.module_member(receiver, name)
            case Type():
                return self.static_member(receiver, name)
            case Union():
                options = (each for each in receiver.options if not self.is_null(each))
                return tuple(dict.fromkeys(found for each in options for found in self.member(each, name) or UNSURE))
            case Intersection():
                found = tuple(each for part in receiver.parts for each in self.member(part, name))
                return tuple(each for each in found if each.symbol) or found
            case Variable():
                return tuple(_read_from(each, receiver) for each in self.member(receiver.bound, name))
            case Library():
                return meaning_of(Library(f"{receiver.name}.{name}"))
            case Text():
                return self.foreign_member(Foreign(self.string_type), name)
            case Foreign() if not self.is_null(receiver):
                return self.foreign_member(receiver, name)
            case Callable(symbol=Symbol() as function):
                own = self.resolver.own_members(function, name)
                return tuple(Referent(each, None, "typed") for each in own if each.definition.owner) or UNSURE
        return UNSURE

    def static_member(self, kind: Type, name: str) -> Meaning:
        return self.member(kind.instance, name)

    def inherited(self, receiver: Value, ancestry: Iterable[Value], name: str) -> Meaning:
        """The members of the first ancestor that has any. An unknown ancestor before it leaves room for others."""
        doubt: Meaning = ()
        for ancestor in ancestry:
            if isinstance(ancestor, Object):
                if own := self.resolver.own_members(ancestor.symbol, name):
                    return (*(Referent(each, None, "typed", receiver, ancestor) for each in own), *doubt)
            elif not isinstance(ancestor, Foreign):
                doubt = UNSURE
        return ()

    def missing_member(self, receiver: Object, name: str) -> Meaning:
        """A member that no ancestor in the repository defines: a library's if a library gives all the others."""
        others = [each for each in self.ancestry(receiver) if not isinstance(each, Object)]
        foreign = [each for each in others if isinstance(each, Foreign)]
        if not foreign or len(foreign) < len(others):
            return (Referent(value=UNKNOWN, receiver=receiver),)
        return tuple(
            Referent(each.symbol, each.value, "typed", receiver) for each in self.foreign_member(foreign[0], name)
        )

    def foreign_member(self, receiver: Foreign, name: str) -> Meaning:
        """A member of a built-in or a library's value. `call_method` says what calling it gives."""
        return (Referent(value=Library(f"{receiver.name}.{name}"), receiver=receiver),)

    def is_null(self, value: Value) -> bool:
        return isinstance(value, Foreign) and value.name in self.null_types

    def find_own_members(self, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
        resolver = self.resolver
        parts = resolver.declarations(symbol)
        inside = [each for part in parts for each in resolver.children(part.file, part.index, name)]
        outside = [
            each
            for each in self.possible_members(symbol, name)
            if each.definition.owner.rpartition(".")[2] == symbol.name != "" and resolver.owner(each) in parts
        ]
        return (*inside, *outside)

    def possible_members(self, symbol: Symbol, name: str) -> Iterable[Symbol]:
        """The definitions among which to look for those written outside their type."""
        return self.resolver.attached(symbol.file, symbol.name, name, self.members_anywhere)

    def find_owner(self, symbol: Symbol) -> Symbol | None:
        resolver, definition = self.resolver, symbol.definition
        if not definition.owner:
            parent = resolver.parent(symbol)
            holds_members = parent and (
                parent.definition.kind in TYPE_KINDS or parent.definition.flags & Flag.ANONYMOUS
            )
            return parent if holds_members else None
        first, *rest = definition.owner.split(".")
        written: Expr = Name(first, definition.parent)
        for part in rest:
            written = Member(written, part)
        found = [each.symbol for each in resolver.meaning(symbol.file, written) if each.symbol]
        return min(found, key=lambda each: each.definition.kind not in TYPE_KINDS, default=None)

    def constructors(self, symbol: Symbol) -> list[Symbol]:
        """Its own, or else those of the nearest ancestor that has any."""
        for holder in (each.symbol for each in self.ancestry(Object(symbol)) if isinstance(each, Object)):
            if found := [each for each in self.members_of(holder) if each.definition.flags & Flag.CONSTRUCTOR]:
                return found
        return []

    # From referents to values

    def value_of_meaning(self, meaning: Meaning) -> Value:
        """Functions that one look-up finds together are overloads, and anything else is a union."""
        if len(meaning) == 1:
            return self.value_of_referent(meaning[0])
        values: list[Value] = []
        overloads: dict[Value | None, list[Callable]] = {}
        for referent in meaning:
            value = self.value_of_referent(referent)
            if isinstance(value, Callable) and referent.symbol and referent.symbol.definition.kind in CALLABLE_KINDS:
                overloads.setdefault(referent.receiver, []).append(value)
            else:
                values.append(value)
        return union(
            [*(each[0] if len(each) == 1 else Overloaded(tuple(each)) for each in overloads.values()), *values]
        )

    def value_of_referent(self, referent: Referent) -> Value:
        """A member's type is told in terms of its receiver."""
        if referent.value is not None or referent.symbol is None:
            return referent.value or UNKNOWN
        value = self.resolver.value_of(referent.symbol)
        if referent.holder is None or referent.symbol.definition.kind in TYPE_KINDS:
            return value
        return substitute(value, {**self.bindings_of(referent.holder), SELF: referent.receiver or referent.holder})


def _flattened(value: Value) -> Iterator[Value]:
    for option in options_of(value):
        if isinstance(option, Intersection):
            for part in option.parts:
                yield from _flattened(part)
        else:
            yield option


def _read_from(referent: Referent, receiver: Value) -> Referent:
    if referent.symbol is None:
        return referent
    return Referent(referent.symbol, referent.value, referent.confidence, receiver, referent.holder)
