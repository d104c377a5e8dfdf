"""What Python's lowering writes and its meaning reads, beyond the facts that all languages share."""

from __future__ import annotations

from typing import Final

from cidx.facts.expressions import Builtin, Expr, Instance, Member, Name
from cidx.facts.model import Flag

# Bits of `Definition.flags`.
ACCESSOR: Final = Flag.FIRST_FREE  # the setter or deleter of a property
NO_RECEIVER: Final = Flag.FIRST_FREE << 1  # a static method, as against a class method

# Names of `Special` expressions, with their operands.
ENTERED: Final = "__enter__"  # a context manager
ASYNC_ENTERED: Final = "__aenter__"
CARRIED: Final = "carried"  # what a local holds, the name of that local
MODULE: Final = "module"  # a module's name as written
UNION: Final = "|"  # two classes, or two values
SLICED: Final = "slice"  # a sequence
PAST: Final = "past"  # `super` from another class than its own: that class, and `self`

OPEN_EXPORTS: Final = "*"  # among the exports when `__all__` is computed, so that the names listed are not all

NONE_TYPE: Final = Builtin("None")
NONE: Final = Instance(NONE_TYPE)
TEXT: Final = Instance(Builtin("str"))
NUMBER: Final = Instance(Builtin("int"))
ELLIPSIS: Final = Builtin("...")


def last_name(expression: Expr | None) -> str:
    """`c` for `c` or `a.b.c`."""
    return expression.name if isinstance(expression, Name | Member) else ""
