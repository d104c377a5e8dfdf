"""The keys of what a function returns or takes. They are no change of their own, yet its callers use them."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator

from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.query.impact.trees import Trees
from cidx.semantics.ancestry import is_open
from cidx.semantics.containers import awaited
from cidx.semantics.db import Db
from cidx.semantics.signatures import result_of
from cidx.semantics.values import Object, Symbol, Value, symbols_in

_KINDS = ("field", "method")


def lost_keys(trees: Trees, old: Symbol, new: Symbol) -> Iterator[Symbol]:
    """Only where all the keys are still known: a spread of something unknown may bring any."""
    before, after = trees.before.of(old.file), trees.after.of(new.file)
    kept = {each.name for each in _keys_in(after, new)}
    for key in (each for each in _keys_in(before, old) if each.name not in kept):
        trees.allow()
        for was, now in zip(_exchanged(before, old), _exchanged(after, new), strict=False):
            if key in symbols_in(before.member(was, key.name)) and _lacks(after, now, key.name):
                yield key


def _keys_in(db: Db, function: Symbol) -> Iterator[Symbol]:
    file, span = function.file, function.definition
    keys = db.store.shared((__name__, file), lambda: _local_members(db, file))
    inside = keys[bisect_left(keys, (span.start_line,)) : bisect_left(keys, (span.end_line + 1,))]
    return (db.symbol(file, index) for _, index in inside)


def _local_members(db: Db, file: File) -> list[tuple[int, int]]:
    """The line and the index of each, by line."""
    members = ((each, index) for index, each in enumerate(db.outline(file).definitions))
    return sorted((each.line, index) for each, index in members if each.kind in _KINDS and each.flags & Flag.LOCAL)


def _exchanged(db: Db, function: Symbol) -> Iterator[Value]:
    """Its result, and then its parameters."""
    for signature in db.signatures(db.value_of(function))[:1]:
        result = result_of(db, signature)
        yield awaited(db, result) if signature.function.is_async else result
        yield from (db.typed(signature.file, each.type) for each in signature.function.parameters)


def _lacks(db: Db, value: Value, name: str) -> bool:
    found = db.member(value, name)
    return not found or (not symbols_in(found) and isinstance(value, Object) and not is_open(db, value.symbol))
