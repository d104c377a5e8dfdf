"""The keys of what a function returns or takes. They are no change of their own, yet its callers use them."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.model import Flag
from cidx.query.impact.trees import Trees
from cidx.semantics.ancestry import is_open
from cidx.semantics.containers import awaited
from cidx.semantics.db import Db
from cidx.semantics.signatures import result_of
from cidx.semantics.values import Object, Symbol, Value, symbols_in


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
    span = function.definition
    for index, each in enumerate(db.outline(function.file).definitions):
        if (
            each.kind in ("field", "method")
            and each.flags & Flag.LOCAL
            and span.start_line <= each.line <= span.end_line
        ):
            yield Symbol(function.file, index, each)


def _exchanged(db: Db, function: Symbol) -> Iterator[Value]:
    """Its result, and then its parameters."""
    for signature in db.signatures(db.value_of(function))[:1]:
        result = result_of(db, signature)
        yield awaited(db, result) if signature.function.is_async else result
        yield from (db.typed(signature.file, each.type) for each in signature.function.parameters)


def _lacks(db: Db, value: Value, name: str) -> bool:
    found = db.member(value, name)
    return not found or (not symbols_in(found) and isinstance(value, Object) and not is_open(db, value.symbol))
