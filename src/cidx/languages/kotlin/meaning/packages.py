"""What a full name means where several modules of one repository define it."""

from __future__ import annotations

from collections.abc import Hashable
from posixpath import commonpath

from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS
from cidx.semantics import extensions, full_names
from cidx.semantics.db import Db
from cidx.semantics.profile import Path
from cidx.semantics.signatures import parameter_types
from cidx.semantics.values import Callable, Meaning, Symbol, symbols_in


def in_namespace(db: Db, file: File, path: Path, name: str) -> Meaning:
    """The copy that shares most folders with the reader is meant."""
    level = full_names.with_overloads(db, file, path, name) or full_names.plain_in_namespace(db, file, path, name)
    if len({each.symbol.file for each in level if each.symbol}) < 2:
        return level
    symbols = symbols_in(level)
    sorts = {each: (each.definition.kind, each.definition.owner, _parameters(db, each)) for each in symbols}
    shared = {each: len(commonpath([file.path, each.file.path])) for each in symbols}
    best = {sorts[each]: shared[each] for each in sorted(symbols, key=shared.__getitem__)}
    return tuple(each for each in level if not each.symbol or shared[each.symbol] == best[sorts[each.symbol]])


def _parameters(db: Db, symbol: Symbol) -> Hashable:
    function = db.value_of(symbol) if symbol.definition.kind in CALLABLE_KINDS else None
    return (
        (*parameter_types(db, function), extensions.extended_type(db, symbol)) if isinstance(function, Callable) else ()
    )
