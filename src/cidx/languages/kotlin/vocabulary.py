"""The flags and special expressions that Kotlin's facts hold."""

from typing import Final

from cidx.facts.model import Flag

PER_PLATFORM: Final = Flag.FIRST_FREE  # `expect` or `actual`
OBJECT: Final = Flag.FIRST_FREE << 1  # a class that is its own only instance
COMPANION: Final = Flag.FIRST_FREE << 2  # its members are recorded as static ones of the class around it
IN_CONSTRUCTOR: Final = Flag.FIRST_FREE << 3  # a property that is also a parameter of the primary constructor

ROOT: Final = "root"  # the package in which the path of an import starts
OPERATOR: Final = "operator"  # the name of the function that an operator calls, as a literal; then its operands
CLASS_OF: Final = "class of"  # `::class`
REFERENCE: Final = "reference"  # `::name`
DELEGATED: Final = "delegated"  # what a property gets from its delegate
INVOKED: Final = "invoked"  # a local variable that is called, then the name of the function that is meant otherwise
RECEIVER: Final = "receiver"  # `this`: the receivers of the lambdas around it, innermost first, then the definition's
