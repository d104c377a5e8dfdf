"""The members of Java's types: inherited, overridden, and those of the JDK."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from cidx.facts.model import TYPE_KINDS, Flag
from cidx.languages.java import external
from cidx.languages.java import vocabulary as java
from cidx.resolve import rules
from cidx.resolve.opaque import OPAQUE, Lent, may_hold_ours
from cidx.semantics.generics import substitute
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Bindings,
    Callable,
    Foreign,
    Library,
    Meaning,
    Object,
    Overloaded,
    Referent,
    Symbol,
    Value,
    Variable,
    defined_by,
    meaning_of,
    union,
)

OBJECT = Foreign("Object")


class MemberRules(rules.Rules):
    """`member` finds a name in every namespace at once: the nearest field and type, and all visible methods."""

    overloads_are_distinct = True
    null_types = frozenset({java.NULL.name})
    string_type = "String"

    def find_declarations(self, symbol: Symbol) -> tuple[Symbol, ...]:
        return (symbol,)

    def find_own_members(self, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
        found = self.resolver.children(symbol.file, symbol.index, name)
        return tuple(
            each for each in found if not each.definition.flags & Flag.CONSTRUCTOR and _is_member(each, symbol)
        )

    def constructors(self, symbol: Symbol) -> list[Symbol]:
        """They are not inherited."""
        found = self.resolver.children(symbol.file, symbol.index, symbol.name)
        return [each for each in found if each.definition.flags & Flag.CONSTRUCTOR]

    def supertypes(self, value: Value) -> Iterator[Value]:
        """The value as each of its types, those of the JDK included, and `Object` left out."""
        is_enum = isinstance(value, Object) and value.symbol.definition.kind == "enum"
        for each in self.ancestry(value) if isinstance(value, Object) else (value,):
            yield each
            if isinstance(each, Foreign) and (known := external.types().get(each.name)):
                for base in known.bases:
                    yield from self.supertypes(
                        substitute(self.resolver.typed(external.FILE, base), _external_bindings(each))
                    )
        if is_enum:
            yield from self.supertypes(Foreign("Enum", (value,)))

    def member(self, receiver: Value, name: str) -> Meaning:
        match receiver:
            case Object():
                constructors = self.constructors(receiver.symbol) if name == receiver.symbol.name else ()
                found = self.visible_members(receiver, name) or defined_by(constructors)
                return found or self.missing_member(receiver, name)
            case Variable() if receiver.bound == UNKNOWN:
                return self.foreign_member(OBJECT, name) if name in external.types()["Object"].methods else UNSURE
            case Variable():  # in `T extends Builder<T>`, the inner `T` is written without its bound
                bound = substitute(receiver.bound, {receiver.name: receiver})
                return super().member(Variable(receiver.name, bound), name)
            case Library():
                return self._static_member(receiver, name)
        return super().member(receiver, name)

    def visible_members(self, receiver: Object, name: str) -> Meaning:
        key = ("java members", receiver, name)
        return self.resolver.memo.get(key, (), self.inherited, receiver, self.supertypes(receiver), name)

    def inherited(self, receiver: Value, ancestry: Iterable[Value], name: str) -> Meaning:
        found: list[Referent] = []
        for ancestor in (*ancestry, OBJECT):
            offered: list[Referent] = []
            if isinstance(ancestor, Object):
                own = self.resolver.own_members(ancestor.symbol, name)
                offered = [Referent(each, None, "typed", receiver, ancestor) for each in own]
                offered += self._accessors(offered)
            elif isinstance(ancestor, Foreign):
                offered = [Referent(None, each, "typed", receiver) for each in _external_methods(ancestor, name)]
            found += [each for each in offered if not any(self._hides(nearer, each) for nearer in found)]
        return tuple(found)

    def _accessors(self, members: list[Referent]) -> list[Referent]:
        """A record's component is a method too, unless the record spells that method out."""
        components = (each for each in members if each.symbol and each.symbol.definition.flags & java.COMPONENT)
        implied = [replace(each, value=self.function_giving(self.value_of_referent(each))) for each in components]
        return [each for each in implied if not any(self._hides(written, each) for written in members)]

    def _hides(self, nearer: Referent, farther: Referent) -> bool:
        if namespace(nearer) != namespace(farther):
            return False
        if namespace(nearer) != "method":
            return True
        one, other = self.value_of_referent(nearer), self.value_of_referent(farther)
        if not isinstance(one, Callable) or not isinstance(other, Callable):
            return True
        takes_anything = other.function.parameters == java.ANY_PARAMETERS
        return (takes_anything and one.symbol is not None) or self._same_parameters(one, other)

    def _same_parameters(self, one: Callable, other: Callable) -> bool:
        ours, theirs = self.parameter_types(one), self.parameter_types(other)
        return len(ours) == len(theirs) and all(map(_same_erasure, ours, theirs))

    def parameter_types(self, function: Callable) -> list[Value]:
        """As the receiver has them. A variadic one is an array."""
        bindings = dict(function.bindings)
        types = (
            (each, substitute(self.parameter_type(function, each), bindings)) for each in function.function.parameters
        )
        return [Foreign(java.ARRAY.name, (value,)) if each.variadic else value for each, value in types]

    def fits(self, member: Symbol, wanted: Symbol) -> bool:
        owner, other = self.resolver.owner(member), self.resolver.owner(wanted)
        if owner is None or (member.definition.flags | wanted.definition.flags) & (Flag.STATIC | Flag.PRIVATE):
            return False
        ancestors = self.ancestry(self.resolver.self_of(owner))
        holder = next((each for each in ancestors if isinstance(each, Object) and each.symbol == other), None)
        inherited = Referent(wanted, None, "typed", holder, holder)
        own = [Referent(member), *self._accessors([Referent(member)])]
        return namespace(inherited) == "method" and any(self._hides(each, inherited) for each in own)

    def missing_member(self, receiver: Object, name: str) -> Meaning:
        """A library's, if a class from a library is among the ancestors. Otherwise it is generated, or a mistake."""
        if field := self._field_behind(receiver, name):
            return meaning_of(self.function_giving(self.value_of_meaning(field)))
        outside = [each for each in self.ancestry(receiver) if not isinstance(each, Object)]
        if outside and all(isinstance(each, Foreign) for each in outside):
            return (Referent(value=Lent(), receiver=receiver),)
        return (Referent(value=UNKNOWN, receiver=receiver),)

    def _field_behind(self, receiver: Object, getter: str) -> Meaning:
        """The field that a getter which is written nowhere must return: Lombok generates those."""
        if not getter.startswith("get") or not getter[3:4].isupper():
            return ()
        found = self.visible_members(receiver, getter[3].lower() + getter[4:])
        return tuple(each for each in found if namespace(each) == "variable")

    def foreign_member(self, receiver: Foreign, name: str) -> Meaning:
        if receiver.name == java.ARRAY.name and name in ("length", "clone"):
            return meaning_of(Foreign("int") if name == "length" else self.function_giving(receiver))
        other = Lent() if may_hold_ours(receiver) else Library(f"?.{name}")
        return self.inherited(receiver, self.supertypes(receiver), name) or (Referent(None, other, "typed", receiver),)

    def _static_member(self, library: Library, name: str) -> Meaning:
        """A nested type goes by its simple name, like every type of a library."""
        if name[:1].isupper() and not name.isupper() and name != "NaN":
            return meaning_of(Library(name))
        if library.name in external.types() and (
            found := self.inherited(library, self.supertypes(Foreign(library.name)), name)
        ):
            return found
        return meaning_of(Library(f"{library.name}.{name}"))

    def function_giving(self, result: Value) -> Callable:
        return Callable(external.FILE, external.GETTER, None, (("R", result),))

    def value_of_meaning(self, meaning: Meaning) -> Value:
        """The JDK's methods overload the repository's."""
        if len(meaning) == 1:
            return self.value_of_referent(meaning[0])
        values = [self.value_of_referent(each) for each in meaning]
        functions = tuple(each for each in values if isinstance(each, Callable))
        if len(functions) == len(values) > 0 and len({each.receiver for each in meaning}) == 1:
            return Overloaded(functions)
        return union(values)

    def functional_method(self, value: Value) -> list[Callable]:
        """The method that a lambda of this type implements, if it has just one."""
        for each in self.supertypes(value):
            if isinstance(each, Foreign) and (found := _external_methods(each, "")):
                return found if self._is_interface(value) else []
            if isinstance(each, Object) and each.symbol.definition.kind == "interface":
                outline = self.resolver.outline(each.symbol.file)
                members = (
                    self.resolver.symbol(each.symbol.file, index) for index in outline.children(each.symbol.index)
                )
                abstract = [
                    one
                    for one in members
                    if one.definition.flags & Flag.ABSTRACT and one.name not in external.types()["Object"].methods
                ]
                if abstract:
                    method = self.value_of_referent(Referent(abstract[0], None, "typed", value, each))
                    return [method] if isinstance(method, Callable) and len(abstract) == 1 else []
        return []

    def _is_interface(self, value: Value) -> bool:
        if isinstance(value, Object):
            return value.symbol.definition.kind == "interface"
        return isinstance(value, Foreign) and not (
            value.name in external.types() and external.types()[value.name].is_final
        )

    def element(self, container: Value) -> Value:
        for each in self.supertypes(container):
            if isinstance(each, Foreign) and each.name in (java.ARRAY.name, "Iterable"):
                return each.arguments[0] if each.arguments else UNKNOWN
        if isinstance(container, Foreign) and len(container.arguments) == 1:
            return container.arguments[0]  # a library's collection
        return UNKNOWN if may_hold_ours(container) else OPAQUE


def namespace(referent: Referent) -> str:
    """`type`, `method` or `variable`."""
    if referent.symbol is None or referent.value is not None:
        return "method" if isinstance(referent.value, Callable) else "variable"
    kind = referent.symbol.definition.kind
    return "type" if kind in TYPE_KINDS else "method" if kind == "method" else "variable"


def _is_member(symbol: Symbol, owner: Symbol) -> bool:
    """A class that an initializer block declares lies directly in its type, but is no member."""
    return symbol.definition.flags & Flag.LOCAL == owner.definition.flags & Flag.LOCAL


def _external_bindings(value: Foreign) -> Bindings:
    names = external.types()[value.name].variables
    return dict.fromkeys(names, UNKNOWN) | dict(zip(names, value.arguments, strict=False))


def _external_methods(holder: Foreign, name: str) -> list[Callable]:
    known = external.types().get(holder.name)
    functions = known.methods.get(name, ()) if known else ()
    return [Callable(external.FILE, each, None, tuple(_external_bindings(holder).items())) for each in functions]


def _same_erasure(one: Value, other: Value) -> bool:
    one, other = _erased(one), _erased(other)
    if isinstance(one, Foreign) and isinstance(other, Foreign) and one.name == other.name == java.ARRAY.name:
        return all(map(_same_erasure, one.arguments, other.arguments))
    return one == other or UNKNOWN in (one, other)


def _erased(value: Value) -> Value:
    match value:
        case Variable():
            return OBJECT if value.bound == UNKNOWN else _erased(value.bound)
        case Object():
            return Object(value.symbol)
        case Foreign() if value.name != java.ARRAY.name:
            return Foreign(value.name)
    return value
