"""Names mean what they do in C#. A word is a handler if the file's class has such a method for an event."""

from __future__ import annotations

import posixpath

from msgspec.structs import replace

from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.languages.csharp.meaning import PROFILE as CSHARP
from cidx.languages.xaml.vocabulary import ATTACHED, HANDLER, RESOURCE
from cidx.semantics.db import Db
from cidx.semantics.values import Meaning, Symbol, defined_by, symbols_in


def resources(db: Db, file: File, key: str) -> Meaning:
    """The file's own; or else those of every dictionary, as each theme or language has the same keys."""
    found = [each for each in db.definitions(key, file) if each.definition.kind == "key"]
    return defined_by([each for each in found if each.file == file] or found, "convention")


def _declarations(db: Db, symbol: Symbol) -> tuple[Symbol, ...] | None:
    """The dictionaries of one folder are taken to stand in for each other, as themes and translations do."""

    def folder_of(each: Symbol) -> str | None:
        path = each.file.path
        return None if f"{path}.cs" in db.store.by_path else posixpath.dirname(path)

    if symbol.definition.kind != "key" or folder_of(symbol) is None:
        return (symbol,)
    keys = (each for each in db.definitions(symbol.name, symbol.file) if each.definition.kind == "key")
    return tuple(each for each in keys if folder_of(each) == folder_of(symbol))


def _takes_an_event(db: Db, method: Symbol) -> bool:
    function = db.shape(method).function
    return method.definition.kind == "method" and function is not None and len(function.parameters) == 2


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    name = link.text
    if link.kind == RESOURCE:
        return resources(db, file, name)
    if link.kind not in (HANDLER, ATTACHED):
        return None
    holder = db.value(file, link.value)
    names = (name,) if link.kind == HANDLER else (name, f"{name}Property", f"Get{name}", f"Set{name}")
    found = (each for spelt in names for each in symbols_in(db.member(holder, spelt)))
    return defined_by((each for each in found if link.kind == ATTACHED or _takes_an_event(db, each)), "convention")


PROFILE = replace(CSHARP, is_template=True, link=_link, declarations=_declarations)
