"""The name under which a template, a mapper or another language uses an accessor."""

from __future__ import annotations

import re

from cidx.languages.java.meaning import accessors
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.values import Symbol

_ACCESSOR = re.compile(r"(?:get|is|has|set)([A-Z])(\w*)")


def _spellings(db: Db, symbol: Symbol) -> list[str]:
    return [*accessors.spellings(db, symbol), *(_in_templates(db, symbol) or ())]


def _in_templates(db: Db, symbol: Symbol) -> list[str] | None:
    found = _ACCESSOR.fullmatch(symbol.name) if symbol.definition.kind == "method" else None
    if found is None:
        return None
    name = found[1].lower() + found[2]
    readers = ("mybatis",) if symbol.name.startswith("set") else ("html", "mybatis")
    return [name] if any(each.language in readers for each in db.store.mentioning(name)) else None


PLUGIN = Plugin[Db](name="accessors", spellings=_spellings)
