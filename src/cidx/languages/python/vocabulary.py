"""What Python's extractor writes and its rules read, beyond the facts that all languages share."""

from __future__ import annotations

from typing import Final

from cidx.facts.expressions import Builtin, Expr, Instance, Member, Name
from cidx.facts.model import Flag

# Bits of `Definition.flags`.
SET_IN_METHOD: Final = Flag.FIRST_FREE  # a field that only `self.name = ...` defines
ACCESSOR: Final = Flag.FIRST_FREE << 1  # the setter or deleter of a property
FIXTURE: Final = Flag.FIRST_FREE << 2
PROTOCOL: Final = Flag.FIRST_FREE << 3

# Names of `Special` expressions, with their operands.
ASSIGNED: Final = "assigned"  # the value by the declared type, the value assigned
NARROWED: Final = "is"  # a value, the classes that `isinstance` found it among
EXCLUDED: Final = "is not"  # a value, the classes that it was found not to be
ENTERED: Final = "with"  # a context manager
ASYNC_ENTERED: Final = "async with"
CAUGHT: Final = "except"  # a class or a tuple of classes
KEYWORD: Final = "keyword"  # a callee, the name of one of its keyword arguments
CARRIED: Final = "carried"  # what a local holds, the name of that local
FIRST_WRITE: Final = "first write"  # the member that a defining `self.name = ...` sets, which a base may own
REQUESTED: Final = "fixture"  # the name of a pytest fixture, the function that asks for it
INHERITED: Final = "inherited"  # the name of a parameter with no annotation, its method
MODULE: Final = "module"  # a module's name as written
UNION: Final = "|"  # two classes, or two values
SLICED: Final = "slice"  # a sequence
COLLECTION: Final = "collection"  # the name of a built-in container, then a value for each of its type arguments

OPEN_EXPORTS: Final = "*"  # among the exports when `__all__` is computed, so that the names listed are not all

NONE_TYPE: Final = Builtin("None")
NONE: Final = Instance(NONE_TYPE)
TEXT: Final = Instance(Builtin("str"))
NUMBER: Final = Instance(Builtin("int"))
ELLIPSIS: Final = Builtin("...")


def last_name(expression: Expr | None) -> str:
    """`c` for `c` or `a.b.c`."""
    return expression.name if isinstance(expression, Name | Member) else ""
