"""What the extractor writes and the profile reads."""

from cidx.facts.expressions import Special
from cidx.facts.model import Definition, Flag

TOP_LEVEL = Special("::")  # the receiver in `::Name`
SYMBOL = "symbol"  # a `Special` for one that is an argument: its text as a literal, and its place
HOLDERS = ("class", "module")

# An instance variable is kept as a field named `@name` with these flags, so that it holds values and is no result.
INSTANCE_VARIABLE = Flag.ASSIGNED | Flag.ANONYMOUS | Flag.LOCAL


def runs_on_class(scope: Definition) -> bool:
    """In a singleton method and in the body of a class, `self` is the class."""
    return scope.kind not in ("method", "test") or bool(scope.flags & Flag.STATIC)
