"""Kotlin's standard library, from a catalog, and what is known of any other library's values."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from cidx.facts.expressions import Applied, Builtin, Member, Parameter, Space, TypeVariable
from cidx.facts.files import File
from cidx.languages.java.meaning.members import JDK
from cidx.semantics.ancestry import ancestry
from cidx.semantics.catalog import Catalog
from cidx.semantics.db import Db
from cidx.semantics.generics import substitute
from cidx.semantics.opaque import OPAQUE, Lent, may_hold_ours
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Callable,
    CallSite,
    Foreign,
    Library,
    Meaning,
    Object,
    Referent,
    Text,
    Type,
    Value,
    nth,
)

STANDARD: Final = Catalog("kotlin", "cidx.languages.kotlin.meaning", "kotlin.txt")
ANY: Final = Foreign("Any")

PACKAGE_ROOTS: Final = frozenset(
    {"kotlin", "kotlinx", "java", "javax", "android", "androidx", "com", "org", "net", "io"}
)

_PLATFORM = ("kotlin.", "java.", "kotlinx.coroutines.", "Map.", "MutableMap.")
_FROM_JAVA = {"Object": "Any", "Integer": "Int", "Character": "Char", "array": "Array", "void": "Unit"} | {
    each.lower(): each for each in ("Int", "Long", "Short", "Byte", "Char", "Float", "Double", "Boolean")
}
_OFTEN_CAST = frozenset({"Any", "Throwable", "Exception"})


def is_listed(name: str) -> bool:
    return name in STANDARD.types or name in JDK.types


def by_name(name: str) -> Foreign:
    """A value of a library's type. One that a catalog lists goes by its simple name."""
    simple = name.rpartition(".")[2]
    return Foreign(simple if name.startswith(_PLATFORM) and is_listed(simple) else name)


def in_kotlin(value: Value) -> Value:
    """A string, or a value of a type that Java names otherwise, as Kotlin sees it."""
    if isinstance(value, Text):
        return Foreign("String")
    return (
        replace(value, name=_FROM_JAVA[value.name])
        if isinstance(value, Foreign) and value.name in _FROM_JAVA
        else value
    )


def supertypes(db: Db, value: Value) -> Iterator[Foreign]:
    """The value as each of its types that is a library's."""
    if isinstance(value, Object) and value.symbol.definition.kind == "enum":
        yield from supertypes(db, Foreign("Enum", (Object(value.symbol),)))
    for each in map(in_kotlin, ancestry(db, value)):
        if isinstance(each, Foreign):
            yield each
            catalog = STANDARD if each.name in STANDARD.types else JDK
            if known := catalog.types.get(each.name):
                for base in known.bases:
                    yield from supertypes(db, substitute(db.typed(catalog.file, base), known.bindings(each)))


def members(db: Db, receiver: Value, name: str, space: int) -> Iterator[Meaning]:
    """A level for each type that has such a member or extension."""
    holders = list(supertypes(db, receiver))
    many = "Sequence" if any(each.name == "Sequence" for each in holders) else "List"
    for holder in (*holders, Foreign("Subject", (receiver,)), ANY):
        found: list[Value] = []
        if space != Space.VALUE:
            found += [one for each in STANDARD.methods(holder, name) for one in _spelt_out(db, each, many)]
            found += [] if holder.name in STANDARD.types else JDK.methods(holder, name)
        if space != Space.FUNCTION and (held := STANDARD.property(db, holder, name)):
            found.append(held)
        shown = "kotlin" if holder.name == "Subject" else holders[0].name if holder.name == "Items" else holder.name
        yield tuple(Referent(None, each, "typed", receiver, declared_by=shown) for each in found)


def top_level(db: Db, name: str, holder: str = "Top") -> Meaning:
    functions = (one for each in STANDARD.methods(Foreign(holder), name) for one in _spelt_out(db, each, "List"))
    return tuple(Referent(None, each, declared_by="kotlin") for each in functions)


def imported(db: Db, meaning: Meaning) -> Meaning:
    """An imported function of the coroutines library, as the catalog has it."""
    match meaning:
        case [Referent(symbol=None, value=Library(name))] if name.startswith("kotlinx.coroutines."):
            return top_level(db, name.rpartition(".")[2], "Coroutines") or meaning
    return meaning


def _spelt_out(db: Db, function: Callable, many: str) -> list[Callable]:
    """`Loose<P>` is any arguments, and then a `P`. `Inner`, `First` and `Second` are parts of an element."""
    written = function.function
    if isinstance(written.returns, Applied):
        item = dict(function.bindings).get("T", UNKNOWN)
        returns, parts = written.returns, {}
        if returns.generic == Builtin("Many"):
            returns = Applied(Builtin(many), returns.arguments)
        for argument in returns.arguments:
            match argument:
                case Applied(Builtin("Inner")):
                    parts["<0>"] = nth(as_type(db, item, "Items"), 0)
                case Applied(Builtin("First" | "Second")):
                    parts[f"<{len(parts)}>"] = nth(as_type(db, item, "Pair"), len(parts))
        returns = Applied(returns.generic, tuple(map(TypeVariable, parts))) if parts else returns
        written = replace(written, returns=returns)
        function = replace(function, function=written, bindings=(*function.bindings, *parts.items()))
    match written.parameters:
        case [Parameter(type=Applied(Builtin("Loose"), [last]))]:
            others = (Parameter("", None, optional=True, variadic=True),)
            return [replace(function, function=replace(written, parameters=(*others, Parameter("<last>", last))))]
    return [function]


def as_type(db: Db, value: Value, name: str) -> tuple[Value, ...]:
    """The type arguments that a value has as one of a listed type."""
    return next((each.arguments for each in supertypes(db, value) if each.name == name), ())


def lambda_of(db: Db, value: Value) -> list[Callable]:
    """The method that a lambda implements, for a listed interface that has just one."""
    if not isinstance(value, Foreign):
        return []
    found = ((STANDARD if each.name in STANDARD.types else JDK).methods(each, "") for each in supertypes(db, value))
    return [] if value.name in ("String", "Enum") or _is_final(value.name) else next(filter(None, found), [])


def _is_final(name: str) -> bool:
    known = STANDARD.types.get(name) or JDK.types.get(name)
    return known is not None and known.is_final


def is_generated(db: Db, file: File, name: str) -> bool:
    """A missing name beside the file's own packages may be generated code, which can hold the repository's types."""
    return name.split(".")[:2] == db.interface(file).package.split(".")[:2]


def unlisted(db: Db, file: File, receiver: Value, name: str) -> Meaning:
    """A member that is neither ours nor listed. On a very wide type, a smart cast may have been missed."""
    if isinstance(receiver, Library):
        return (
            UNSURE if is_generated(db, file, receiver.name) else (Referent(value=Library(f"{receiver.name}.{name}")),)
        )
    outside = [in_kotlin(each) for each in ancestry(db, receiver) if not isinstance(each, Object)]
    holders = [each for each in outside if isinstance(each, Foreign)]
    if not holders or len(holders) < len(outside) or holders[0].name in _OFTEN_CAST:
        return (Referent(value=UNKNOWN, receiver=receiver),)
    is_lent = any(map(may_hold_ours, holders))
    return (Referent(None, Lent() if is_lent else Library(f"{holders[0].name}.{name}"), "typed", receiver),)


def call(db: Db, callee: Value, site: CallSite) -> Value | None:
    """A capital starts a constructor. A free function may make whatever its place expects, as `mock()` does."""
    name = callee.name if isinstance(callee, Library) else ""
    if not name or is_generated(db, site.file, name):
        return None
    arguments = [db.value(site.file, each) for each in site.arguments]
    written = tuple(db.typed(site.file, each) for each in site.type_arguments)
    is_lent = any(map(may_hold_ours, (*arguments, *written)))
    if name.rpartition(".")[2][:1].isupper():
        made = by_name(name)
        copied = (as_type(db, each, "Map") or as_type(db, each, "Collection") for each in arguments[:1])
        generic = STANDARD.types.get(made.name) or JDK.types.get(made.name)
        if generic is not None:
            return replace(made, arguments=written or next(filter(None, copied), (UNKNOWN,))[: len(generic.variables)])
        return replace(made, arguments=written or ((UNKNOWN,) if is_lent else ()))
    is_member = isinstance(db.unshared(site.file, site.callee), Member)
    return OPAQUE if is_member and not is_lent else UNKNOWN


def instance_of(db: Db, kind: Value) -> Value | None:
    return by_name(kind.name) if isinstance(kind, Library) else None


def apply(db: Db, generic: Value, arguments: tuple[Value, ...]) -> Value | None:
    return Type(replace(by_name(generic.name), arguments=arguments)) if isinstance(generic, Library) else None
