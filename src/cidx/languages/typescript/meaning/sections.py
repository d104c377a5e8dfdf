"""For plugins: objects whose members are written in the sections of an options literal, such as `methods`."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from cidx.languages.typescript.meaning.library import returned
from cidx.languages.typescript.meaning.values import OPAQUE
from cidx.semantics.db import Db
from cidx.semantics.referents import value_of_meaning, value_of_referent
from cidx.semantics.values import UNKNOWN, Meaning, Value


def section(db: Db, options: Value, name: str) -> Value | None:
    """A section that is a function stands for what it returns."""
    if not (found := db.member(options, name)):
        return None
    value = value_of_meaning(db, found)
    return returned(db, value) if db.signatures(value) else value


def in_section(db: Db, options: Value, holder: str, name: str) -> Meaning:
    """Only what is known to be there."""
    held = section(db, options, holder)
    return tuple(each for each in db.member(held, name) if each.symbol or each.declared_at) if held else ()


def with_values(db: Db, meaning: Meaning, change: Callable[[Value], Value]) -> Meaning:
    """The same members, with other types."""
    changed = ((each, change(value_of_referent(db, each))) for each in meaning)
    return tuple(
        replace(each, value=OPAQUE if value == UNKNOWN and each.declared_at else value) for each, value in changed
    )
