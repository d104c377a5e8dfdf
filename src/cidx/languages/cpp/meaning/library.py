"""Names from outside the repository, and what the standard containers and their imitators hand back."""

from __future__ import annotations

import re
from typing import Final

from cidx.facts.files import File
from cidx.languages.c.meaning.includes import includes_of
from cidx.languages.c.words import POINTER, USING
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.inference import type_arguments
from cidx.semantics.opaque import Lent, may_hold_ours
from cidx.semantics.values import (
    UNKNOWN,
    Access,
    CallSite,
    Foreign,
    Library,
    Meaning,
    Object,
    Referent,
    Type,
    Value,
    nth,
)

STANDARD: Final = "std"
ITERATOR, PAIR = "std.iterator", "std.pair"

# By a type's last name, in any library: `absl::flat_hash_map` is a map, and `boost::optional` a holder.
_HOLDER = re.compile(
    r"\*|(?:unique|shared|weak|scoped|intrusive|auto)_ptr|optional|iterator|expected|StatusOr"
).fullmatch
_MAP = re.compile(r"(?:\w+_)?(?:multi)?map|\w+Map").fullmatch
_SEQUENCE = re.compile(
    r"\*|(?:\w+_)?(?:vector|array|deque|list|(?:multi)?set|span|queue|stack)|\w*(?:Vector|Array|Span)"
).fullmatch
_TUPLE = re.compile(r"pair|tuple").fullmatch
_TEXT = re.compile(r"w?string|string_view|[io]?(?:string|f)?stream").fullmatch

_MAKERS = {"make_unique": "unique_ptr", "make_shared": "shared_ptr", "make_optional": "optional"}
_POINTER_CASTS = frozenset({"static_pointer_cast", "dynamic_pointer_cast", "const_pointer_cast"})
_PASSING_ON = frozenset({"move", "forward", "next", "prev", "as_const", "min", "max", "exchange"})
_SEARCHES = frozenset({"find", "find_if", "find_if_not", "lower_bound", "upper_bound", "min_element", "max_element"})
_POSITIONS = frozenset({"begin", "end", "cbegin", "cend", "rbegin", "rend", "crbegin", "crend", "erase"}) | _SEARCHES
_ITEMS = frozenset({"front", "back", "top", "emplace_back", "emplace_front"})
_ITERATOR_TYPES = frozenset({"iterator", "const_iterator", "reverse_iterator", "const_reverse_iterator"})
_LENT: Final = Lent()


def last_name(value: Value) -> str:
    return value.name.rpartition(".")[2] if isinstance(value, Foreign | Library) else ""


def is_library(db: Db, file: File, namespace: str) -> bool:
    """`std`, or one that is named as the folder of a header which the repository lacks: `<boost/any.hpp>`."""
    return namespace == STANDARD or namespace in includes_of(db).outside_folders(file)


def is_standard(db: Db, file: File, name: str) -> bool:
    """Whether a bare name that nothing here defines is one of those that this module knows."""
    entries = (entry for entry in db.interface(file).imports if entry.flags & USING)
    if not any(entry.module.lstrip(":") == STANDARD and entry.name in ("*", name) for entry in entries):
        return False
    return name in _MAKERS or (name.islower() and any(fits(name) for fits in (_HOLDER, _MAP, _SEQUENCE, _TUPLE, _TEXT)))


# What they hold


def pointee(value: Value) -> Value:
    return nth(value.arguments, 0) if isinstance(value, Foreign) and _HOLDER(last_name(value)) else UNKNOWN


def element(value: Value) -> Value:
    name = last_name(value)
    if isinstance(value, Foreign) and _MAP(name):
        return Foreign(PAIR, (nth(value.arguments, 0), nth(value.arguments, 1)))
    return nth(value.arguments, 0) if isinstance(value, Foreign) and _SEQUENCE(name) else UNKNOWN


def item(value: Value) -> Value:
    """What `[]` and `at` give."""
    if isinstance(value, Foreign) and _MAP(last_name(value)):
        return nth(value.arguments, 1)
    return element(value) if _SEQUENCE(last_name(value)) else pointee(value)


def part(value: Value, position: int) -> Value:
    return nth(value.arguments, position) if isinstance(value, Foreign) and _TUPLE(last_name(value)) else UNKNOWN


# Hooks


def member(db: Db, receiver: Value, access: Access) -> Meaning:
    """A member of a library's type. An unknown template may be an alias of its argument, as `std::decay_t` is."""
    name = last_name(receiver)
    if not isinstance(receiver, Foreign) or "." not in receiver.name:
        return ()
    is_known = any(fits(name) for fits in (_HOLDER, _MAP, _SEQUENCE, _TUPLE))
    is_class = receiver.name.startswith(f"{STANDARD}.") and not name.endswith("_t")
    if may_hold_ours(receiver) and not (is_known or is_class):
        return ()
    value: Value = _LENT
    if access.name in _ITERATOR_TYPES:
        value = Type(Foreign(ITERATOR, (element(receiver),)))
    elif access.name == "value_type":
        value = Type(element(receiver))
    elif access.name in ("first", "second") and (held := part(receiver, access.name == "second")) != UNKNOWN:
        value = held
    return (Referent(value=value, receiver=receiver, declared_by=receiver.name),)


def inherited(db: Db, receiver: Value, access: Access) -> Meaning:
    """A receiver step: what a class gets from its one base outside the repository."""
    outside = [each for each in ancestry(db, receiver) if not isinstance(each, Object)]
    return member(db, outside[0], access) if len(outside) == 1 else ()


def call_method(db: Db, receiver: Foreign, name: str, site: CallSite) -> Value | None:
    kind = last_name(receiver)
    if _HOLDER(kind):
        held = pointee(receiver)
        results = {"get": Foreign(POINTER.name, (held,)), "lock": Foreign("std.shared_ptr", (held,)), "value": held}
        return results.get({"release": "get", "value_or": "value"}.get(name, name))
    if not (_MAP(kind) or _SEQUENCE(kind)):
        return receiver if _TEXT(kind) and name in ("substr", "append", "assign") else None
    position = Foreign(ITERATOR, (element(receiver),))
    if name in _POSITIONS:
        return position
    if name in ("insert", "emplace", "try_emplace") and kind.endswith(("map", "set")) and "multi" not in kind:
        return Foreign(PAIR, (position, Foreign("bool")))
    if name == "data":
        return Foreign(POINTER.name, (element(receiver),))
    return item(receiver) if name == "at" else element(receiver) if name in _ITEMS else None


def call(db: Db, callee: Value, site: CallSite) -> Value | None:
    if not isinstance(callee, Library):
        return None
    name, first = last_name(callee), site.arguments[0] if site.arguments else None
    if name in _MAKERS or name in _POINTER_CASTS:
        return Foreign(f"{STANDARD}.{_MAKERS.get(name, 'shared_ptr')}", type_arguments(db, site)[:1])
    if any(fits(name) for fits in (_HOLDER, _MAP, _SEQUENCE, _TUPLE, _TEXT)) and not name.startswith(("make_", "to_")):
        return Foreign(callee.name, type_arguments(db, site))
    if callee.name != f"{STANDARD}.{name}":
        return None
    if name == "make_pair":
        return Foreign(PAIR, tuple(db.value(site.file, each) for each in site.arguments))
    return db.value(site.file, first) if name in _PASSING_ON or name in _SEARCHES else None
