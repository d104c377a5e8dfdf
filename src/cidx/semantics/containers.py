"""What is taken out of a container, one option of a union at a time."""

from __future__ import annotations

from cidx.semantics.ancestry import as_foreign
from cidx.semantics.db import Db
from cidx.semantics.types import present
from cidx.semantics.values import UNKNOWN, Foreign, Text, Value, options_of, union


def items_of(db: Db, iterable: Value) -> Value:
    """What iterating over any option of a value yields."""
    return union(element(db, each) for each in present(db, iterable))


def element(db: Db, container: Value) -> Value:
    for plugin in db.plugins:
        if told := plugin.element(db, container):
            return told
    return db.profile.element(db, container) or plain_element(db, container)


def plain_element(db: Db, container: Value) -> Value:
    """For a mapping, that is its keys."""
    profile = db.profile
    if found := as_foreign(db, container, profile.tuple_types):
        return union(found.arguments)
    found = as_foreign(db, container, profile.sequence_types) or as_foreign(db, container, profile.mapping_types)
    return found.arguments[0] if found else UNKNOWN


def index(db: Db, container: Value, key: Value) -> Value:
    return db.profile.index(db, container, key) or plain_index(db, container, key)


def plain_index(db: Db, container: Value, key: Value) -> Value:
    if found := as_foreign(db, container, db.profile.mapping_types):
        return found.arguments[-1]
    if isinstance(key, Text) and key.text.isdecimal():
        return unpack(db, container, int(key.text))
    return element(db, container)


def unpack(db: Db, container: Value, position: int) -> Value:
    return db.profile.unpack(db, container, position) or plain_unpack(db, container, position)


def plain_unpack(db: Db, container: Value, position: int) -> Value:
    if found := as_foreign(db, container, db.profile.tuple_types):
        return found.arguments[position] if -len(found.arguments) <= position < len(found.arguments) else UNKNOWN
    return element(db, container)


def awaited(db: Db, value: Value) -> Value:
    return db.profile.awaited(db, value) or plain_awaited(db, value)


def plain_awaited(db: Db, value: Value) -> Value:
    if isinstance(value, Foreign) and (
        value.name in db.profile.awaitable_types or value.name == db.profile.promise_type
    ):
        return union(awaited(db, each) for each in options_of(value.arguments[-1])) if value.arguments else UNKNOWN
    return value
