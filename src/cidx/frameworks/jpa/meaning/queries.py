"""The fields that a query in Jakarta Persistence's own language names."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.files import File
from cidx.frameworks import serving
from cidx.frameworks.jpa.meaning.entities import along, beyond
from cidx.frameworks.spelt import Spelt, annotations_of
from cidx.semantics.db import Db
from cidx.semantics.values import UNKNOWN, Object, Symbol, Value, implied

_RANGE = re.compile(r"(?i)(?:\b(?:from|join|update)|,)[\s\"+]+(?:fetch\s+)?([\w.]+)\s+(?:as\s+)?(\w+)")
_PATH = re.compile(r"(?<![\w.:#])\w+(?:\.\w+)+")
_NATIVE = re.compile(r"nativeQuery\s*=\s*true")
_TAKING_A_QUERY = ("createQuery", "NamedQuery")
_UP_TO_ITS_END = re.compile(r'\((?:\s|\+|\w+\s*=\s*(?:"[\w.]*"\s*,)?|""".*?"""|"(?:\\.|[^"\\])*")*+', re.DOTALL)
_MOST_LINES = 60


def made_queries(db: Db, field: Symbol) -> Iterator[Symbol]:
    """Those that are given to an entity manager, or named on an entity."""
    holders = set(db.store.mentioning(field.name))
    for file in (each for each in serving.holding(db, "java", _TAKING_A_QUERY) if each in holders):
        for name in _TAKING_A_QUERY:
            for line in dict.fromkeys(use.line for use in db.body(file).uses(name)):
                text = "\n".join(db.store.lines(file)[line - 1 : line + _MOST_LINES])
                if strings := _UP_TO_ITS_END.match(text, text.find(name) + len(name)):
                    yield from lines_naming(db, Spelt(file, line, strings[0]), field)


def lines_naming(db: Db, query: Spelt, field: Symbol, entity: Value = UNKNOWN) -> Iterator[Symbol]:
    """Each path starts from a variable that `from` or `join` declares. `entity` is a repository's own."""
    file, text = query.file, query.text
    if field.name not in text or _NATIVE.search(text):
        return
    variables: dict[str, Value] = {}
    for source, name in _RANGE.findall(text):
        start, *path = source.split(".")
        if start in variables:
            fields = list(along(db, variables[start], path))
            variables.setdefault(name, beyond(db, fields[-1]) if path and len(fields) == len(path) else UNKNOWN)
        elif named := _entity_named(db, file, source.rpartition(".")[2], entity):
            variables[name] = named
    for found in _PATH.finditer(text):
        start, *path = found[0].split(".")
        if any(each.symbol == field for each in along(db, variables.get(start, UNKNOWN), path)):
            yield implied(file, field.name, "query", query.line + text.count("\n", 0, found.start()))


def _entity_named(db: Db, file: File, name: str, own: Value) -> Value | None:
    """A query names an entity without importing it."""
    if isinstance(own, Object) and own.symbol.name == name:
        return own
    classes = (each for each in db.definitions(name, file) if each.definition.kind == "class")
    entities = [each for each in classes if any(mark.name == "Entity" for mark in annotations_of(db, each))]
    return Object(entities[0]) if len(entities) == 1 else None
