"""Between Java and Kotlin, a property and its accessors are two spellings of one member."""

from __future__ import annotations

import re

from cidx.facts.model import Flag
from cidx.semantics.db import Db
from cidx.semantics.values import Symbol

_ACCESSOR = re.compile(r"(get|set)([A-Z]+(?![a-z])|[A-Z])(\w*)")
_IS = re.compile(r"is[A-Z]\w*")


def accessors_of(name: str) -> tuple[str, str]:
    """A property's getter and setter."""
    if _IS.fullmatch(name):
        return name, f"set{name[2:]}"
    stem = name[:1].upper() + name[1:]
    return f"get{stem}", f"set{stem}"


def properties_of(name: str) -> tuple[str, ...]:
    """The properties that a method may read or write."""
    if found := _ACCESSOR.fullmatch(name):
        plain = found[2].lower() + found[3]
        return (plain, f"is{name[3:]}") if found[1] == "set" else (plain,)
    return (name,) if _IS.fullmatch(name) else ()


def is_property(symbol: Symbol) -> bool:
    """Whether Java reaches it through accessors."""
    definition = symbol.definition
    is_hidden = definition.flags & Flag.PRIVATE
    return symbol.file.language == "kotlin" and definition.kind in ("field", "variable") and not is_hidden


def spellings(db: Db, symbol: Symbol) -> list[str]:
    """Those that some file of the other language holds."""
    if is_property(symbol):
        names, reader = tuple(accessors_of(symbol.name)), "java"
    elif symbol.file.language == "java" and symbol.definition.kind == "method":
        names, reader = properties_of(symbol.name), "kotlin"
    else:
        return []
    return [name for name in names if any(each.language == reader for each in db.store.mentioning(name))]
