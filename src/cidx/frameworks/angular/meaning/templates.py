"""Components and pipes: the class behind a template, an element and a `| name`."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.expressions import Call, Name
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.semantics.db import Db
from cidx.semantics.values import Meaning, Symbol, Value, defined_by

PACKAGE = "@angular/core"
_NAMED_BY = {"element": ("Component", "selector"), "filter": ("Pipe", "name")}
_MOST_FILES = 300


def _decorated(db: Db, file: File, decorator: str) -> Iterator[tuple[Symbol, Call]]:
    """The classes of a file that have one of Angular's decorators, each with that call."""
    taken = [entry for entry in db.interface(file).imports if entry.module == PACKAGE and entry.name == decorator]
    if not taken:
        return
    for index, definition in enumerate(db.outline(file).definitions):
        symbol = Symbol(file, index, definition)
        for written in db.shape(symbol).decorators if definition.kind == "class" else ():
            call = db.unshared(file, written)
            if isinstance(call, Call) and isinstance(call.callee, Name) and call.callee.name == taken[0].alias:
                yield symbol, call


def _names(db: Db, symbol: Symbol, call: Call, key: str) -> list[str]:
    """The strings of a decorator that stand under a key."""
    definition = symbol.definition
    links = (link for link in db.body(symbol.file).links if definition.start_line <= link.line <= definition.line)
    return [link.text for link in links if getattr(db.unshared(symbol.file, link.place), "name", "") == key]


def template_scope(db: Db, file: File, link: Link) -> Value | None:
    for symbol, _ in _decorated(db, file, "Component"):
        if symbol.definition.start_line <= link.line <= symbol.definition.line:
            return db.self_of(symbol)
    return None


def link(db: Db, file: File, link: Link) -> Meaning | None:
    if link.kind not in _NAMED_BY:
        return None
    decorator, key = _NAMED_BY[link.kind]
    return db.memo.get(("angular", decorator, link.text), Meaning(), _named, db, decorator, key, link.text) or None


def _named(db: Db, decorator: str, key: str, name: str) -> Meaning:
    files = [each for each in db.store.mentioning(f"{decorator} {key} {name}") if each.language == "typescript"]
    classes = (each for file in files[:_MOST_FILES] for each in _decorated(db.of(file), file, decorator))
    found = [symbol for symbol, call in classes if name in _names(db, symbol, call, key)]
    methods = [each for symbol in found for each in db.own_members(symbol, "transform")] if decorator == "Pipe" else []
    return defined_by((*found, *methods), "convention" if len(found) == 1 else "name-only")


def spellings(db: Db, symbol: Symbol) -> list[str] | None:
    """A component goes by its selector, and a pipe and its `transform` by the pipe's name."""
    holder = db.parent(symbol) if symbol.name == "transform" else symbol
    if holder is None or holder.definition.kind != "class":
        return None
    found = ((each, key) for decorator, key in _NAMED_BY.values() for each in _decorated(db, symbol.file, decorator))
    return [name for (each, call), key in found if each == holder for name in _names(db, each, call, key)]
