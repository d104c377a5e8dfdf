"""What the extractor writes and the profile reads."""

from cidx.facts.expressions import Builtin
from cidx.facts.model import Flag, ImportFlag

NAMESPACE = "namespace"  # a `Special` whose operand is the namespace before a name, as written
NAMESPACES_APART = "."  # joins the namespaces of a file that has several, as its package

ARRAY = "array"  # a documented one, whose arguments are its key and its value
LIST, MAP = "list", "map"  # literal arrays, which may gain elements of any type

TRAIT = Flag.FIRST_FREE
GLOBAL = Flag.FIRST_FREE << 1  # a constant that `define` makes, in whatever namespace it is called

IMPORTS_FUNCTION = ImportFlag.FIRST_FREE
IMPORTS_CONSTANT = ImportFlag.FIRST_FREE << 1

# More `Special`s, with their operands.
CLASS_STRING = "class-string"  # a type: the name of a class that is, or derives from, the operand
SHAPE = "shape"  # a type: an array with known keys. Each key, as a literal, is followed by its type
CALLABLE = "callable"  # the function or method that a string names
COMPACT = "compact"  # an array of variables: each name, as a literal, is followed by its value
TRAITS = "traits"  # those that a class uses; the operand is its `This`

# Those that a class has among its decorators.
ADAPTED = "adapted"  # a name, as a literal, and the trait's method that the class has under it
MAGIC_METHOD, MAGIC_PROPERTY = "method", "property"  # a name that its comment declares, and the type that it gives
MIXIN = "mixin"  # a type to which it passes on what it lacks

VAGUE = frozenset(map(Builtin, (ARRAY, "iterable", "object", "mixed", "callable")))  # types that a comment refines
