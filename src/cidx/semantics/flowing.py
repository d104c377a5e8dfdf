"""Hooks for untyped code, where what flows somewhere is evidence for a use, and never against one."""

from __future__ import annotations

from cidx.semantics import calls, evaluation
from cidx.semantics.db import Db
from cidx.semantics.values import UNKNOWN, Callable, CallSite, Symbol, Value, union


def or_unknown(value: Value) -> Value:
    return union((value, UNKNOWN))


def definition(db: Db, symbol: Symbol) -> Value | None:
    """Code elsewhere may put anything into a field that declares no type."""
    if symbol.definition.kind != "field" or db.shape(symbol).type is not None:
        return None
    return or_unknown(evaluation.plain_definition(db, symbol))


def call(db: Db, callee: Value, site: CallSite) -> Value | None:
    """An override may return anything in place of a result that is only inferred."""
    if isinstance(callee, Callable) and callee.function.returns is None:
        return or_unknown(calls.plain_call(db, callee, site))
    return None
