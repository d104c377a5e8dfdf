"""What the extractor writes and the profile reads."""

from cidx.facts.model import Flag, ImportFlag

NAMESPACE = "namespace"  # a `Special` whose operand is the namespace before a name, as written
NAMESPACES_APART = "."  # joins the namespaces of a file that has several, as its package

ARRAY = "array"  # a documented one, whose arguments are its key and its value
LIST, MAP = "list", "map"  # literal arrays, which may gain elements of any type

TRAIT = Flag.FIRST_FREE
GLOBAL = Flag.FIRST_FREE << 1  # a constant that `define` makes, in whatever namespace it is called

IMPORTS_FUNCTION = ImportFlag.FIRST_FREE
IMPORTS_CONSTANT = ImportFlag.FIRST_FREE << 1
