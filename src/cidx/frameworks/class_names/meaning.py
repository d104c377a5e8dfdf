"""A string such as `com.shop.Cart` names a class if the repository has one of that full name."""

from __future__ import annotations

import re

from msgspec.structs import replace

from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS, Link
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.qualified import qualified_name
from cidx.semantics.values import Meaning, Object, Symbol, defined_by

_CLASS = re.compile(r"(?:[a-z]\w*)?(?:\.[a-z]\w*)*\.[A-Z]\w*(?:[.$][A-Z]\w*)*")


def classes_named(db: Db, file: File, text: str) -> list[Symbol]:
    """One that starts with a dot is relative to a package that Android's build knows."""
    if not _CLASS.fullmatch(text) or (text.startswith(".") and file.language != "xml"):
        return []
    wanted, source = text.replace("$", "."), replace(file, language="java")
    alike = (each for each in db.definitions(wanted.rpartition(".")[2], source) if each.definition.kind in TYPE_KINDS)
    named = ((each, qualified_name(db.of(each.file), Object(each))) for each in alike)
    return [each for each, name in named if name == wanted or (wanted.startswith(".") and name.endswith(wanted))]


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    """The classes around a nested one are named too."""
    found = classes_named(db, file, link.text)
    around = (each for symbol in found for each in db.enclosing(symbol.file, symbol.index))
    named = (each for each in around if each.definition.kind in TYPE_KINDS)
    return defined_by(named, "convention" if len(found) == 1 else "name-only")


PLUGIN = Plugin[Db](name="class names", link=_link)
