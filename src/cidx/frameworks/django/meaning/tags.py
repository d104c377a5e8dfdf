"""Template tags and filters, by the names under which a `Library` registers them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.expressions import Call, Literal, Member
from cidx.facts.files import File
from cidx.frameworks.django.meaning import names
from cidx.languages.html.vocabulary import FILTER, TAG
from cidx.semantics.db import Db
from cidx.semantics.sites import argument, calls_named
from cidx.semantics.values import Meaning, Symbol, defined_by, symbols_in

_LIBRARY = re.compile(r"django\.template\.(?:\w+\.)?Library")
_KINDS = {"filter": FILTER, "tag": TAG, "simple_tag": TAG, "inclusion_tag": TAG, "simple_block_tag": TAG}
_LOAD = re.compile(rb"\{%\s*load\s([^%]*)%\}")

Registered = list[tuple[str, str, Symbol]]


def registered_in(db: Db, file: File) -> Registered:
    """The kind, the name and the function of each."""
    if file.language != "python" or "register" not in db.body(file).names:
        return []
    return db.memo.get(("django tags", file), Registered(), lambda: list(_registered(db.of(file), file)))


def _registered(db: Db, file: File) -> Iterator[tuple[str, str, Symbol]]:
    for index, definition in enumerate(db.outline(file).definitions):
        if definition.start_line < definition.line and definition.parent < 0:
            symbol = db.symbol(file, index)
            for _, call in names.decorators(db, symbol):
                if kind := _kind(db, file, call):
                    yield kind, _given_name(call) or symbol.name, symbol
    for _, call in calls_named(db, file, *_KINDS):
        functions = (each for given in call.arguments[:2] for each in symbols_in(db.meaning(file, given)))
        if (kind := _kind(db, file, call)) and (function := next(functions, None)):
            yield kind, _given_name(call) or function.name, function


def _kind(db: Db, file: File, call: Call) -> str:
    callee = call.callee
    if isinstance(callee, Member) and callee.name in _KINDS and names.is_a(db, db.value(file, callee.of), _LIBRARY):
        return _KINDS[callee.name]
    return ""


def _given_name(call: Call) -> str:
    given = argument(call, 0 if getattr(call.callee, "name", "") in ("filter", "tag") else None, "name")
    return given.text if isinstance(given, Literal) else ""


def named(db: Db, template: File, kind: str, name: str) -> Meaning:
    """Of several, those in the libraries that the template loads."""
    libraries = db.store.shared("django libraries", lambda: frozenset(names.python_files(db, "register")))
    files = (each for each in db.store.mentioning(name) if each in libraries)
    found = [(file, each[2]) for file in files for each in registered_in(db, file) if each[:2] == (kind, name)]
    if len(found) > 1:
        loaded = b" ".join(_LOAD.findall(db.store.text(template))).decode(errors="replace").split()
        found = [each for each in found if each[0].path.rpartition("/")[2][:-3] in loaded] or found
    symbols = names.nearest(template, found)
    return defined_by(symbols, "convention" if len(symbols) == 1 else "name-only")


def library(db: Db, template: File, name: str) -> Meaning:
    """The module that `{% load %}` names."""
    files = (db.store.by_path[each] for each in db.store.layout.ending_in(f"templatetags/{name.replace('.', '/')}.py"))
    return defined_by(names.nearest(template, ((each, db.symbol(each, -1)) for each in files)), "convention")


def spellings(db: Db, function: Symbol) -> list[str]:
    return [name for _, name, each in registered_in(db, function.file) if each == function]
