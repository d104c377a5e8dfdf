"""The kinds of a mapper's links. The `value` of one says what it is read from."""

from typing import Final

TYPE: Final = "type"  # a class, by its full name or its alias
STATEMENT: Final = "statement"  # a method of the mapper
FRAGMENT: Final = "fragment"  # a result map, or a piece of SQL
PROPERTY: Final = "property"  # a dotted path

# A `value` is a class's name as a `Literal`, a `Member` or an `Element` of another, or this `Special`.
PARAMETERS: Final = "parameters"  # its operands: the statement's id, and its `parameterType`
