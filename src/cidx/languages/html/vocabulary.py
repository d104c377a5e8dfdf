"""What the extractor writes for a template, and its meaning reads."""

from typing import Final

# The names of `Special` expressions, each with its operands. A name is a literal.
VARIABLE: Final = "template variable"  # a name that whatever renders the template gives to it
STEP: Final = "template step"  # a value, and the name after its dot
ITEM: Final = "template item"  # a value that is looped over or indexed
CALLED: Final = "template call"  # a value that is called
TEMPLATE: Final = "template"  # the name of one whose macros are imported
REGISTERED: Final = "registered"  # the kind of link that a framework knows it as, and the name of a filter or a tag
BOUND: Final = "bound"  # an element's name, and that of its input or output
FORMS: Final = frozenset({VARIABLE, STEP, ITEM, CALLED, TEMPLATE, REGISTERED, BOUND})

# The kinds of `Link`.
ROUTE, TRANSLATION, FILTER, TAG, ELEMENT = "route", "translation", "filter", "tag", "element"
TEST: Final = "test"  # what follows `is`
INPUT: Final = "input"  # an attribute; its place is a literal with the names that may select the element's components
FILE: Final = "file"  # a script or a style sheet
GLOBAL: Final = "global"  # a variable that no code gives to this template in particular
LIBRARY: Final = "library"  # of tags and filters
PASSED: Final = "passed"  # a variable that an included template gets, with its value
