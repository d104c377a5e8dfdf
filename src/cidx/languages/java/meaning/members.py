"""The members of Java's types: inherited, overridden, and those of the JDK.

A member is found in every space at once: the nearest field and type, and all visible methods.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from cidx.facts.expressions import ANY_PARAMETERS, Space
from cidx.facts.model import TYPE_KINDS, Flag
from cidx.languages.java import vocabulary as java
from cidx.languages.java.meaning.accessors import is_property, properties_of
from cidx.semantics import members
from cidx.semantics.ancestry import ancestry
from cidx.semantics.catalog import Catalog
from cidx.semantics.db import Db
from cidx.semantics.opaque import Lent, may_hold_ours, part_of
from cidx.semantics.referents import value_of_meaning, value_of_referent
from cidx.semantics.signatures import function_taking, functional_method
from cidx.semantics.values import (
    UNKNOWN,
    Access,
    Callable,
    Foreign,
    Library,
    Meaning,
    Object,
    Referent,
    Symbol,
    Value,
    defined_by,
    head,
    meaning_of,
    nth,
)

JDK: Final = Catalog("java", "cidx.languages.java.meaning", "jdk.txt", "libraries.txt")
OBJECT: Final = Foreign("Object")
STRING: Final = Foreign("String")


def own_members(db: Db, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
    """A class that an initializer block declares lies directly in its type, but is no member."""
    wanted = symbol.definition.flags & Flag.LOCAL
    found = db.children(symbol.file, symbol.index, name)
    return tuple(each for each in found if each.definition.flags & (Flag.CONSTRUCTOR | Flag.LOCAL) == wanted)


def constructors(db: Db, symbol: Symbol) -> list[Symbol]:
    """They are not inherited."""
    found = db.children(symbol.file, symbol.index, symbol.name)
    return [each for each in found if each.definition.flags & Flag.CONSTRUCTOR]


def supertypes(db: Db, value: Value) -> Iterator[Value]:
    """The value as each of its types, those of the JDK included, and `Object` left out."""
    yield from JDK.supertypes(db, value)
    if isinstance(value, Object) and value.symbol.definition.kind == "enum":
        yield from supertypes(db, Foreign("Enum", (value,)))


def of_an_array(db: Db, receiver: Value, access: Access) -> Meaning:
    if head(receiver) != java.ARRAY.name or access.name not in ("length", "clone"):
        return ()
    return meaning_of(Foreign("int") if access.name == "length" else _giving(receiver))


def visible(db: Db, receiver: Value, access: Access) -> Meaning:
    levels = (_declared_by(db, receiver, each, access.name) for each in (*supertypes(db, receiver), OBJECT))
    found = members.unhidden(db, levels)
    if access.name.startswith("is"):  # a Kotlin property of such a name is its own getter
        found = tuple(
            _as_accessor(db, each, "") if each.symbol and is_property(each.symbol) else each for each in found
        )
    if any(each.symbol and space_of(each) == Space.FUNCTION for each in found):
        return tuple(each for each in found if not _takes_anything(each.value))
    return found


def _declared_by(db: Db, receiver: Value, holder: Value, name: str) -> Meaning:
    """A record's component is a method too, unless the record spells that method out."""
    if isinstance(holder, Foreign):
        return tuple(
            Referent(None, each, "typed", receiver, declared_by=holder.name) for each in JDK.methods(holder, name)
        )
    own = members.own(db, receiver, holder, Access(name)) if isinstance(holder, Object) else ()
    components = (each for each in own if each.symbol and each.symbol.definition.flags & java.COMPONENT)
    implied = tuple(replace(each, value=_giving(value_of_referent(db, each))) for each in components)
    return members.unhidden(db, (own, implied))


def undeclared(db: Db, receiver: Value, access: Access) -> Meaning:
    """A library's, if a class from a library is among the ancestors. Otherwise it is generated, or a mistake."""
    name = access.name
    if not isinstance(receiver, Object):
        return (Referent(None, Lent() if may_hold_ours(receiver) else Library(f"?.{name}"), "typed", receiver),)
    if name == receiver.symbol.name and (made := constructors(db, receiver.symbol)):
        return defined_by(made)
    if made_up := _made_by_kotlin(db, receiver, name):
        return made_up
    if field := _field_behind(db, receiver, name):
        return meaning_of(_giving(value_of_meaning(db, field)))
    outside = [each for each in ancestry(db, receiver) if not isinstance(each, Object)]
    is_lent = outside and all(isinstance(each, Foreign) for each in outside)
    return (Referent(value=Lent() if is_lent else UNKNOWN, receiver=receiver),)


def _made_by_kotlin(db: Db, receiver: Object, name: str) -> Meaning:
    """A property's accessor, an object's instance or a class's companion."""
    if name in ("INSTANCE", "Companion") and receiver.symbol.file.language == "kotlin":
        return meaning_of(receiver)
    found = (each for one in properties_of(name) for each in visible(db, receiver, Access(one)))
    return tuple(_as_accessor(db, each, name) for each in found if each.symbol and is_property(each.symbol))


def _as_accessor(db: Db, member: Referent, name: str) -> Referent:
    held = value_of_referent(db, member)
    return replace(member, value=function_taking(JDK.file, held) if name.startswith("set") else _giving(held))


def _field_behind(db: Db, receiver: Object, getter: str) -> Meaning:
    """The field that a getter which is written nowhere must return, as a generated one does."""
    if not getter.startswith("get") or not getter[3:4].isupper():
        return ()
    found = visible(db, receiver, Access(getter[3].lower() + getter[4:]))
    return tuple(each for each in found if space_of(each) == Space.VALUE)


def of_a_library_type(db: Db, library: Library, name: str) -> Meaning:
    """A nested type goes by its simple name, like every type of a library."""
    if name[:1].isupper() and not name.isupper() and name != "NaN":
        return meaning_of(Library(name))
    known = visible(db, Foreign(library.name), Access(name)) if library.name in JDK.types else ()
    return tuple(replace(each, receiver=library) for each in known) or meaning_of(Library(f"{library.name}.{name}"))


def fits(db: Db, member: Symbol, wanted: Symbol) -> bool | None:
    if member.definition.flags & java.COMPONENT:
        function = db.shape(wanted).function
        return function is not None and not function.parameters
    return None if member.definition.kind == wanted.definition.kind == "method" else False


def signatures(db: Db, value: Value) -> list[Callable] | None:
    """The method that a lambda of this type implements, if it has just one."""
    if not isinstance(value, Object | Foreign):
        return None
    if isinstance(value, Object):
        own = functional_method(db, value, frozenset(JDK.types[OBJECT.name].methods))
        if own or value.symbol.definition.kind != "interface":
            return own
    elif (known := JDK.types.get(value.name)) and known.is_final:
        return []
    inherited = (JDK.methods(each, "") for each in supertypes(db, value) if isinstance(each, Foreign))
    return next(filter(None, inherited), [])


def element(db: Db, container: Value) -> Value:
    for each in supertypes(db, container):
        if isinstance(each, Foreign) and each.name in (java.ARRAY.name, "Iterable"):
            return nth(each.arguments, 0)
    if isinstance(container, Foreign) and len(container.arguments) == 1:
        return container.arguments[0]  # a library's collection
    return part_of(container)


def space_of(referent: Referent) -> int:
    if referent.symbol is None or referent.value is not None:
        return Space.FUNCTION if isinstance(referent.value, Callable) else Space.VALUE
    kind = referent.symbol.definition.kind
    return Space.TYPE if kind in TYPE_KINDS else Space.FUNCTION if kind in ("method", "function") else Space.VALUE


def _giving(result: Value) -> Callable:
    return function_taking(JDK.file, giving=result)


def _takes_anything(value: Value | None) -> bool:
    return isinstance(value, Callable) and value.function.parameters == ANY_PARAMETERS
