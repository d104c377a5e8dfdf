"""What an export wraps, as `connect(state)(memo(Card))` wraps `Card`."""

from __future__ import annotations

from collections.abc import Callable

from cidx.facts.expressions import Call, Defined, Expr, Name

_DEEPEST = 8


def wrapped(value: Expr | None, unshared: Callable[[Expr | None], Expr | None]) -> Name | Defined | None:
    """The name that is the first argument of a call, or of the calls that are."""
    for depth in range(_DEEPEST):
        value = unshared(value)
        if depth and isinstance(value, Name | Defined):
            return value
        if not isinstance(value, Call) or not value.arguments:
            break
        value = value.arguments[0]
    return None
