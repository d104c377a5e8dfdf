"""What Rust's extractor writes and its meaning reads."""

from typing import Final

from cidx.facts.expressions import Builtin
from cidx.facts.model import Flag, ImportFlag

FIELD: Final = 5  # one more `Space`: what follows a dot and is not called
VARIANT: Final = Flag.FIRST_FREE  # of an enum. Like a tuple struct, it has its unnamed fields in `Shape.values`
SCOPE_UNIT: Final = ImportFlag.FIRST_FREE  # an import's flags hold its scope, counted from 1 in these units

SLICE: Final = Builtin("slice")
TUPLE: Final = Builtin("tuple")
RANGE: Final = Builtin("Range")
FUTURE: Final = Builtin("Future")

# The names of `Special` expressions, with their operands.
MATCHED: Final = "matched"  # a value; the struct or variant that a pattern takes it for
TRIED: Final = "?"  # a value
AS_TRAIT: Final = "as"  # a type; a trait
COMPUTED: Final = "computed"  # the operands of an arithmetic operator
FILLED: Final = "filled"  # a value of a type with `_` in it; the value that it is given
DEREFERENCED: Final = "*"  # a value; and None, if there are two stars
GATHERED: Final = "gathered"  # an item that is put into a container
