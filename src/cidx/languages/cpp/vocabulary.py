"""The names and flags by which C++'s facts tell its profile what the shared forms cannot."""

from cidx.facts.expressions import Builtin
from cidx.languages.c.words import HEADS_A_FUNCTION, USING

NULL = Builtin("nullptr")
ARROW = "->"  # the `Special` for the object whose member `operand->name` is
DEREFERENCE = "*"  # the `Special` for `*operand`
TYPE_OF = "decltype"

# A plain enum or an inline namespace, whose members are also those of the scope around it.
TRANSPARENT = HEADS_A_FUNCTION << 1
# With `USING`, on an import whose module is a macro that may open or close a namespace.
NAMESPACE_MACRO = USING << 1
