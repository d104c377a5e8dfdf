"""Components, directives and pipes: the class behind a template, an element, an attribute and a `| name`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.expressions import Call, Literal, Name
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.languages.html.vocabulary import ELEMENT, FILTER, INPUT
from cidx.semantics.db import Db
from cidx.semantics.ownership import members_of
from cidx.semantics.values import Meaning, Object, Symbol, Value, defined_by, symbols_in

PACKAGE = "@angular/core"
_NAMED_BY = {ELEMENT: (("Component", "Directive"), "selector"), FILTER: (("Pipe",), "name")}
_SELECTED = re.compile(r":not\([^)]*\)|\[([\w-]+)\]|(?:^|,)\s*([\w-]+)\s*(?=,|:|$)")
_BINDING = re.compile(
    r"@(?:Input|Output)\(|=\s*(?:input|output|outputFromObservable|(?P<model>model))(?:\.required)?[<(]"
)
_ALIAS = re.compile(r"""(?:@(?:Input|Output)\(|\balias\s*:)\s*["'](\w+)""")
_MOST_FILES = 300


def _decorated(db: Db, file: File, *decorators: str) -> Iterator[Symbol]:
    """The classes of a file that have one of Angular's decorators."""
    taken = [each.alias for each in db.interface(file).imports if each.module == PACKAGE and each.name in decorators]
    for index, definition in enumerate(db.outline(file).definitions if taken else ()):
        symbol = Symbol(file, index, definition)
        for written in db.shape(symbol).decorators if definition.kind == "class" else ():
            call = db.unshared(file, written)
            if isinstance(call, Call) and isinstance(call.callee, Name) and call.callee.name in taken:
                yield symbol


def _written(db: Db, symbol: Symbol, last: int) -> str:
    return "\n".join(db.of(symbol.file).store.lines(symbol.file)[symbol.definition.start_line - 1 : last])


def _names(db: Db, symbol: Symbol, key: str) -> list[str]:
    """A pipe's name, or the elements and attributes in a selector. In `button[save]`, the attribute tells."""
    found = re.search(rf"""\b{key}\s*:\s*(["'`])(.*?)\1""", _written(db, symbol, symbol.definition.line), re.DOTALL)
    return [name for each in _SELECTED.finditer(found[2] if found else "") if (name := each[1] or each[2])]


def _bound_as(db: Db, member: Symbol) -> list[str]:
    """The attributes by which an input or an output is bound."""
    is_data = member.definition.kind == "field" or db.shape(member).decorators
    written = _written(db, member, member.definition.end_line) if is_data else ""
    if (binding := _BINDING.search(written)) is None:
        return []
    name = alias[1] if (alias := _ALIAS.search(written)) else member.name
    return [name, f"{name}Change"] if binding["model"] else [name]


def template_scope(db: Db, file: File, link: Link) -> Value | None:
    for symbol in _decorated(db, file, "Component"):
        if symbol.definition.start_line <= link.line <= symbol.definition.line:
            return db.self_of(symbol)
    return None


def link(db: Db, file: File, link: Link) -> Meaning | None:
    if link.kind == INPUT and isinstance(link.place, Literal):
        selected = (each for name in link.place.text.split() for each in symbols_in(_named(db, ELEMENT, name)))
        kinds = (kind for each in selected for kind in (Object(each), *db.lineage(each)) if isinstance(kind, Object))
        members = (each for kind in kinds for each in members_of(db, kind.symbol))
        return defined_by((each for each in members if link.text in _bound_as(db, each)), "convention") or None
    return _named(db, link.kind, link.text) or None if link.kind in _NAMED_BY else None


def _named(db: Db, kind: str, name: str) -> Meaning:
    return db.memo.get(("angular", kind, name), Meaning(), _find_named, db, kind, name)


def _find_named(db: Db, kind: str, name: str) -> Meaning:
    decorators, key = _NAMED_BY[kind]
    files = [each for each in db.store.mentioning(f"{PACKAGE} {key} {name}") if each.language == "typescript"]
    classes = (each for file in files[:_MOST_FILES] for each in _decorated(db.of(file), file, *decorators))
    found = [symbol for symbol in classes if name in _names(db, symbol, key)]
    methods = [each for symbol in found for each in db.own_members(symbol, "transform")] if kind == FILTER else []
    return defined_by((*found, *methods), "convention" if len(found) == 1 else "name-only")


def spellings(db: Db, symbol: Symbol) -> list[str] | None:
    """A component goes by its selector, a pipe and its `transform` by the pipe's name, and an input by its alias."""
    if not any(each.module == PACKAGE for each in db.interface(symbol.file).imports):
        return None
    holder = db.parent(symbol) if symbol.name == "transform" else symbol
    if holder is None or holder.definition.kind != "class":
        return _bound_as(db, symbol) if symbol.index >= 0 else None
    keys = (key for decorators, key in _NAMED_BY.values() if holder in _decorated(db, symbol.file, *decorators))
    return [name for key in keys for name in _names(db, holder, key)]
