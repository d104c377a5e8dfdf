"""The filters, the tests and the global functions that an application registers for its templates."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.expressions import Literal
from cidx.facts.files import File
from cidx.frameworks import serving, spelt
from cidx.languages.html.vocabulary import FILTER, GLOBAL, TEST
from cidx.semantics.db import Db
from cidx.semantics.sites import argument, calls_named
from cidx.semantics.values import Symbol

_WORDS = {FILTER: "filter", GLOBAL: "global", TEST: "test"}
KINDS = tuple(_WORDS)


def registered(db: Db, kind: str) -> dict[str, list[Symbol]]:
    """Those of one kind, by the name that templates use."""
    word = _WORDS[kind]
    methods = [f"{adds}{scope}template_{word}" for adds in ("", "add_") for scope in ("", "app_")]

    def find() -> dict[str, list[Symbol]]:
        found: dict[str, list[Symbol]] = {}
        for file in serving.holding(db, "python", (*methods, "jinja_env", "Jinja2Templates")):
            for name, function in (*_by_methods(db, file, methods), *_in_the_table(db, file, f"{word}s")):
                found.setdefault(name, []).append(function)
        return found

    return db.memo.get((__name__, kind), dict[str, list[Symbol]](), find)


def _by_methods(db: Db, file: File, methods: list[str]) -> Iterator[tuple[str, Symbol]]:
    outline = db.outline(file)
    for use, call in calls_named(db, file, *methods):
        is_added = getattr(call.callee, "name", "").startswith("add_")
        name, around = argument(call, int(is_added), "name"), outline.enclosing(use.line)
        decorated = db.symbol(file, around) if around >= 0 and use.line < outline.definitions[around].line else None
        if function := serving.handler(db, file, argument(call, 0, "f")) if is_added else decorated:
            yield name.text if isinstance(name, Literal) else function.name, function


def _in_the_table(db: Db, file: File, table: str) -> Iterator[tuple[str, Symbol]]:
    """`filters["name"] = f`, or `filters.update(name=f)`."""
    assigned, lines = re.compile(rf"""\.{table}\[["'](\w+)["']\]\s*=\s*([\w.]+)"""), db.store.lines(file)
    for use in db.body(file).uses(table):
        found = assigned.search(lines[use.line - 1])
        entries = [spelt.Spelt(file, use.line, found[2], found[1])] if found else []
        for entry in entries or spelt.arguments_at(db, file, use.line, f"{table}.update"):
            yield from ((entry.keyword, each) for each in spelt.referred(db, entry) if not each.file.store)
