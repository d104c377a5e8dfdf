"""What reading an attribute gives, where no class of ours declares it."""

from __future__ import annotations

from cidx.languages.python.meaning import classes, imports, locator, standard
from cidx.semantics.ancestry import is_open
from cidx.semantics.db import Db
from cidx.semantics.opaque import Lent, may_hold_ours
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Access,
    Foreign,
    Library,
    Meaning,
    Module,
    Object,
    Referent,
    Type,
    Value,
    meaning_of,
)

_IMPLICIT = {"__dict__": Foreign("dict"), "__name__": Foreign("str"), "__qualname__": Foreign("str")}
_CONTAINERS = {each.__name__: each for each in (dict, list, set)}


def member(db: Db, receiver: Value, access: Access) -> Meaning | None:
    name = access.name
    match receiver:
        case Module():
            return imports.module_member(db, receiver, name)
        case Library():
            return _of_library(db, receiver.name, name)
        case Object() if name == "__class__":
            return meaning_of(Type(receiver))
        case _ if name in _IMPLICIT:
            return (Referent(value=_IMPLICIT[name], receiver=Foreign("object")),)
        case Type(instance=Object() as made) if not classes.defined(db, made, name):
            metaclass = classes.metaclass(db, made)
            return (isinstance(metaclass, Object) and classes.defined(db, metaclass, name)) or None
    return None


def _of_library(db: Db, holder: str, name: str) -> Meaning:
    whole = f"{holder}.{name}"
    if holder in standard.FLATTENED_MODULES and whole not in standard.FLATTENED_MODULES:
        return meaning_of(Library(standard.SYNONYMS.get(name, name)))
    if standard.is_standard(whole) or holder.partition(".")[0] in standard.BARE_NAMES:
        return meaning_of(Library(whole))
    package, _, last = holder.rpartition(".")
    return UNSURE if package and last in standard.PROXIES else meaning_of(locator.outside(db, whole))


def undeclared(db: Db, receiver: Value, access: Access) -> Meaning:
    """The last receiver step. What it leaves is the member of a library's type, and holds nothing of ours."""
    if isinstance(receiver, Foreign):
        name = receiver.name
        if name in standard.OPEN_TYPES or (may_hold_ours(receiver) and not locator.is_familiar(db, name)):
            return UNSURE
        if name in _CONTAINERS and not hasattr(_CONTAINERS[name], access.name):
            return UNSURE  # the annotation or the default is not what it holds
        return () if standard.is_plain(name) and access.name != "args" else (Referent(value=Lent(), receiver=receiver),)
    if not isinstance(receiver, Object):
        return ()
    # Under a library's base, calling the class may give something else, as a factory's does.
    bases = (each.name for each in db.lineage(receiver.symbol) if isinstance(each, Foreign))
    may_be_another = not receiver.is_self and not all(locator.is_familiar(db, each) for each in bases)
    is_unknown = may_be_another or classes.defined(db, receiver, "__getattr__")
    return (Referent(value=UNKNOWN, receiver=receiver),) if is_unknown else ()


def is_closed(db: Db, value: Value) -> bool:
    """Whether a value has no members but those of its class."""
    if isinstance(value, Foreign):
        return value.name in _CONTAINERS
    return isinstance(value, Object) and not has_dynamic_members(db, value)


def has_dynamic_members(db: Db, value: Object) -> bool:
    hooks = ("__getattr__", "__getattribute__")
    return is_open(db, value.symbol) or any(classes.defined(db, value, each) for each in hooks)
