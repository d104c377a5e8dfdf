"""Routes, and what else frameworks imply, as outlines and the map show them."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from cidx.facts.files import File
from cidx.facts.model import Definition
from cidx.index.store.snapshot import Snapshot
from cidx.query.references.survey import STEPS_PER_FILE
from cidx.query.resolving import resolver_for
from cidx.semantics import routes
from cidx.semantics.conventions import implied_in
from cidx.semantics.routing import Route
from cidx.semantics.values import Symbol

_MOST_COUNTED_FILES = 400


def implied_definitions(snapshot: Snapshot, file: File) -> list[Definition]:
    """By line. A route's signature has its methods, its name and its handler."""
    db = resolver_for(snapshot)
    db.memo.allow(STEPS_PER_FILE)
    symbols = implied_in(db, file)
    grouped: dict[Symbol, list[Route]] = {}
    for each in routes.declared_in(db, file) if symbols else ():
        if isinstance(each, Route):
            grouped.setdefault(each.symbol, []).append(each)
    found = []
    for symbol in symbols:
        same = grouped.get(symbol, [])
        methods = () if any(not each.methods for each in same) else dict.fromkeys(m for e in same for m in e.methods)
        handlers = ", ".join(dict.fromkeys(db.qualified(each.handler) for each in same if each.handler))
        name = f"as {symbol.name}" if same and same[0].name else ""
        words = (*methods, symbol.definition.signature, name, handlers and f"-> {handlers}")
        found.append(replace(symbol.definition, signature=" ".join(filter(None, words))))
    return sorted(found, key=lambda each: each.line)


def route_counts(snapshot: Snapshot, admits: Callable[[File], bool]) -> list[tuple[File, int]]:
    """The files outside tests that declare routes, those with the most first."""
    db = resolver_for(snapshot)
    counts = []
    possible = [file for file in routes.route_files(db) if file.role in ("source", "config") and admits(file)]
    for file in possible[:_MOST_COUNTED_FILES]:
        db.memo.allow(STEPS_PER_FILE)
        if count := len({each.symbol for each in routes.declared_in(db, file) if isinstance(each, Route)}):
            counts.append((file, count))
    return sorted(counts, key=lambda each: -each[1])
