"""What C#'s facts and its meaning agree on.

`T?` lowers to `T`. A name's space also tells how many type arguments it is given, since `A`, `A<T>` and `A<T, U>` are
three things. `Space.VALUE` is for any name with none in an expression, where it may be a type too.
"""

from typing import Final

from cidx.facts.expressions import Builtin, Instance
from cidx.facts.model import Flag, ImportFlag

ARRAY: Final = Builtin("array")
TUPLE: Final = Builtin("tuple")
ITEMS: Final = Instance(Builtin("items"))  # `[a, b]`, which becomes whatever collection its place expects
NULL: Final = Instance(Builtin("null"))
STRING: Final = Instance(Builtin("string"))
BOOL: Final = Instance(Builtin("bool"))

INVOKED: Final = 8  # the space of a name that is called
ATTRIBUTE: Final = 9  # of `[Route]`, which may mean `RouteAttribute`
GENERIC: Final = 16  # plus the number of type arguments

EXPLICIT: Final = Flag.FIRST_FREE  # `void IList.Add()`: only a call through the interface reaches it
ACCESSIBLE: Final = Flag.FIRST_FREE << 1  # declared public, protected or internal
STATIC_USING: Final = ImportFlag.FIRST_FREE
GLOBAL_USING: Final = ImportFlag.FIRST_FREE << 1

# The names of `Special` expressions, each with its operands.
ARITHMETIC: Final = "arithmetic"  # the operands
QUALIFIER: Final = "qualifier"  # a name before a dot, which may be a type or a value; and the name after it
QUERY: Final = "query"  # what it starts from, and its value if that is a collection
TYPE_OF: Final = "type of"  # a value, whose type `new(...)` makes
