"""What Java's extractor and its rules agree on.

Java lets a variable, a method and a type share a name, so each name has its `Space`.
"""

from typing import Final

from cidx.facts.expressions import Builtin
from cidx.facts.model import Flag, ImportFlag

ARRAY: Final = Builtin("array")
VOID: Final = Builtin("void")
NULL: Final = Builtin("null")

COMPONENT: Final = Flag.FIRST_FREE  # of a record: a field that is also its own accessor
STATIC_IMPORT: Final = ImportFlag.FIRST_FREE

# The names of `Special` expressions, each with its operands.
CAPTURED: Final = "captured"  # a local, its name inside a local class, and the outermost class between the two
QUALIFIED: Final = "qualified"  # the full name of a type, as a literal
ARITHMETIC: Final = "arithmetic"  # the operands
CASE_LABEL: Final = "case"  # the label as a member of the switch's subject, and the label as a variable
REFERENCED: Final = "referenced"  # the member that `A::b` names, and a value of the type that its place expects
METHOD_REFERENCE: Final = "method reference"  # what is referenced
COMPONENT_OF: Final = "component"  # a record's type, and the component's position as a literal
