"""The members of C#'s types: declared, inherited, those of .NET, and extensions."""

from __future__ import annotations

from typing import Final

from msgspec.structs import replace

from cidx.facts.expressions import ANY_PARAMETERS, Space
from cidx.facts.model import CALLABLE_KINDS, Flag
from cidx.languages.csharp.meaning import scopes
from cidx.languages.csharp.meaning.spaces import DOTNET, arity, one_part_each
from cidx.languages.csharp.vocabulary import GENERIC, INVOKED
from cidx.semantics import extensions, members
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.names import within_space
from cidx.semantics.opaque import OPAQUE, Lent, may_hold_ours
from cidx.semantics.overrides import plain_fits
from cidx.semantics.signatures import parameter_types, result_of
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Access,
    Callable,
    Foreign,
    Library,
    Meaning,
    Namespace,
    Object,
    Referent,
    Symbol,
    Type,
    Value,
    Variable,
    meaning_of,
    with_confidence,
)

OBJECT: Final = Foreign("object")

_in_reach = extensions.in_scope(scopes.can_reach)
_anywhere = extensions.in_scope(lambda db, symbol, file: True)


def _children(db: Db, symbol: Symbol, name: str) -> list[Symbol]:
    return [each for part in db.declarations(symbol) for each in db.children(part.file, part.index, name)]


def own_members(db: Db, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
    return tuple(one_part_each(db, _children(db, symbol, name)))


def constructors(db: Db, symbol: Symbol) -> list[Symbol]:
    """They are not inherited, and nothing calls a static one."""
    found = _children(db, symbol, symbol.name)
    return [each for each in found if each.definition.flags & (Flag.CONSTRUCTOR | Flag.STATIC) == Flag.CONSTRUCTOR]


def supertypes(db: Db, value: Value) -> list[Value]:
    """The value as each of its types, with `object` left out."""
    kind = value.symbol.definition.kind if isinstance(value, Object) else ""
    implied = {"enum": "Enum", "struct": "ValueType", "type": "Delegate"}.get(kind)
    return [*DOTNET.supertypes(db, value), *(DOTNET.supertypes(db, Foreign(implied)) if implied else ())]


def _is_called(access: Access) -> bool:
    return access.space == INVOKED or access.space > GENERIC


def declared_or_extended(db: Db, receiver: Value, access: Access) -> Meaning:
    """Extensions are found beside the methods, since the arguments may fit none of those."""
    found = members.unhidden(
        db, (_declared_by(db, receiver, each, access) for each in (*supertypes(db, receiver), OBJECT))
    )
    if any(each.symbol for each in found):
        found = tuple(each for each in found if not _takes_anything(each.value))
    if found and not _is_called(access):  # the property `Count` hides the method of a base
        return found[:1] if found[0].declared_by and not isinstance(found[0].value, Callable) else found
    extended = _extensions(db, receiver, access, may_guess=not found)
    is_certain = found or all(each.confidence != "name-only" for each in extended)
    return (*found, *extended) if is_certain else (*extended, *undeclared(db, receiver, access))


def _declared_by(db: Db, receiver: Value, holder: Value, access: Access) -> Meaning:
    if isinstance(holder, Object):
        return members.own(db, receiver, holder, access)
    if not isinstance(holder, Foreign) or access.space == Space.TYPE:
        return ()
    held = None if _is_called(access) else DOTNET.property(db, holder, access.name)
    found = [held] if held else DOTNET.methods(holder, access.name)
    return tuple(Referent(None, each, "typed", receiver, declared_by=holder.name) for each in found)


def _takes_anything(value: Value | None) -> bool:
    return isinstance(value, Callable) and value.function.parameters == ANY_PARAMETERS


def _extensions(db: Db, receiver: Value, access: Access, *, may_guess: bool = True) -> Meaning:
    """One that no known `using` brings in is a guess: a build can add usings in ways that are not read."""
    if access.space == Space.TYPE:
        return ()
    found = _in_reach(db, receiver, access)
    if not found and may_guess:
        found = with_confidence(_anywhere(db, receiver, access), "name-only")
    return tuple(replace(each, value=_without_receiver(db, each)) for each in found)


def _without_receiver(db: Db, extension: Referent) -> Value | None:
    value = extension.value
    if not isinstance(value, Callable):
        return value
    if extension.symbol and extension.symbol.definition.flags & Flag.PROPERTY:
        return result_of(db, value)
    return replace(value, function=replace(value.function, parameters=value.function.parameters[1:]))


def undeclared(db: Db, receiver: Value, access: Access) -> Meaning:
    """A library's, if a class from a library is among the ancestors. Otherwise it is generated, or a mistake."""
    if access.name == "Invoke" and (called := db.signatures(receiver)):
        return (Referent(None, called[0], "typed", receiver),)
    if isinstance(receiver, Foreign):
        value = Lent() if may_hold_ours(receiver) else Library(f"{receiver.name}.{access.name}")
        return (Referent(None, value, "typed", receiver),)
    may_be_nullable = isinstance(receiver, Object) and receiver.symbol.definition.kind in ("struct", "enum")
    if may_be_nullable and access.name in ("Value", "HasValue"):
        return (Referent(None, receiver if access.name == "Value" else Foreign("bool"), "typed", OBJECT),)
    others = [each for each in ancestry(db, receiver) if not isinstance(each, Object)]
    is_lent = others and all(isinstance(each, Foreign) for each in others)
    return (Referent(value=Lent() if is_lent else UNKNOWN, receiver=receiver),)


def member(db: Db, receiver: Value, access: Access) -> Meaning | None:
    match receiver:
        case Type():
            return members.on(db, receiver.instance, replace(access, file=None))
        case Namespace():
            return _in_namespace(db, receiver, access)
        case Library():
            return _of_a_library(db, receiver, access)
        case Variable() if receiver.bound == UNKNOWN:
            known = members.on(db, OBJECT, access)
            return known if all(each.symbol or isinstance(each.value, Callable) for each in known) else UNSURE
    return None


def _in_namespace(db: Db, namespace: Namespace, access: Access) -> Meaning:
    found = within_space(db, scopes.under(db, namespace, access.name), access.space)
    if found:
        return with_confidence(found, "import")
    library = scopes.outside(db, namespace)
    is_listed = isinstance(library, Library) and any(each in DOTNET.types for each in namespace.path)
    if isinstance(library, Library) and (is_listed or access.space == INVOKED):
        return _of_a_library(db, library, access)
    return meaning_of(replace(namespace, path=(*namespace.path, access.name)))


def _of_a_library(db: Db, library: Library, access: Access) -> Meaning:
    """It may be a type, or a value of some type that an extension is for."""
    kind = db.profile.instance_of(db, library)
    if isinstance(kind, Foreign) and kind.name in DOTNET.types:
        known = declared_or_extended(db, kind, replace(access, file=None))
        return known or meaning_of(Library(f"{library.name}.{access.name}"))
    extended = with_confidence(_extensions(db, OPAQUE, access), "name-only") if _is_called(access) else ()
    return (*extended, *meaning_of(Library(f"{library.name}.{access.name}")))


def fits(db: Db, member: Symbol, wanted: Symbol) -> bool:
    """Types are not erased, and a property implements one of an interface without saying so."""
    own, other = member.definition, wanted.definition
    if own.kind not in CALLABLE_KINDS or own.flags & Flag.PROPERTY:
        return own.kind == other.kind in ("field", "method") and not (own.flags | other.flags) & Flag.PRIVATE
    return (
        arity(db, member) == arity(db, wanted) and plain_fits(db, member, wanted) and _sizes_agree(db, member, wanted)
    )


def _sizes_agree(db: Db, *methods: Symbol) -> bool:
    """`Action<A>` is not `Action<A, B>`."""
    ours, theirs = (parameter_types(db, function) for each in methods for function in db.signatures(db.value_of(each)))
    pairs = zip(ours, theirs, strict=False)
    return all(
        len(a.arguments) == len(b.arguments) for a, b in pairs if isinstance(a, Foreign) and isinstance(b, Foreign)
    )
