"""The flags, names and special expressions on which the extractor and the rules agree."""

from __future__ import annotations

from typing import Final

from cidx.facts.expressions import Builtin, Instance
from cidx.facts.model import Flag, ImportFlag

EXPORTED: Final = Flag.FIRST_FREE
UNBOUND: Final = Flag.FIRST_FREE << 1  # not found by name in its parent: block-scoped, or a key of `exports`
OPTIONAL: Final = Flag.FIRST_FREE << 2
ASSIGNED: Final = Flag.FIRST_FREE << 3  # declared only by `this.name = ...`, so a base class may have it too

REQUIRED: Final = ImportFlag.FIRST_FREE  # by `require`, which gives `module.exports` rather than the namespace

DEFAULT_EXPORT: Final = "default"
WHOLE_EXPORT: Final = "export="  # `export = x` and `module.exports = x`
GLOBAL: Final = "global"  # the namespace of `declare global`

# The names of the anonymous members of an object type.
CALL_SIGNATURE: Final = "()"
CONSTRUCT_SIGNATURE: Final = "new()"
INDEX_SIGNATURE: Final = "[]"
SIGNATURES: Final = (CALL_SIGNATURE, CONSTRUCT_SIGNATURE, INDEX_SIGNATURE)

ANY: Final = Builtin("any")
ARRAY: Final = Builtin("Array")
INFERRED: Final = Builtin("infer")  # the default of a variable that `infer` declares
NOTHING: Final = Builtin("null")  # also `undefined`, `void` and `never`: none of them has members
PROMISE: Final = Builtin("Promise")
STRING: Final = Builtin("string")
TUPLE: Final = Builtin("tuple")

A_BOOLEAN: Final = Instance(Builtin("boolean"))
A_NULL: Final = Instance(NOTHING)
A_NUMBER: Final = Instance(Builtin("number"))
A_STRING: Final = Instance(STRING)


class Form:
    """The names of `Special` expressions, each with its operands."""

    # Values.
    ARRAY: Final = "array"  # the elements
    OBJECT: Final = "object"  # key, value, key, value...; a spread has no key
    NEW: Final = "new"  # the call
    BASE: Final = "base"  # `super`; gives the class that `super(...)` constructs
    IN_CONTEXT: Final = "in context"  # a call, what its result is expected to be
    KEY: Final = "key"  # what the literal is expected to be, the key, the literal
    CARRIED: Final = "carried"  # a local that was taken from a member of its own name, and that name
    PASSED_ON: Final = "passed on"  # a name that a literal holds under the same key
    PROPS: Final = "props"  # the component; gives what its attributes are expected to be
    RETURNED: Final = "returned"  # what a function is expected to be; gives what it is expected to return
    RECEIVER: Final = "receiver"  # what a literal is expected to be; gives `this` in its methods
    NARROWED: Final = "narrowed"  # a value, a value of the type that it was found to have
    EXCLUDED: Final = "excluded"  # a value, a value of the type that it was found not to have
    GUARDED: Final = "guarded"  # a value, the function that approved it
    TAGGED: Final = "tagged"  # a value, the property that was compared, the literals that it may equal
    NOT_TAGGED: Final = "not tagged"

    # Types.
    TYPEOF: Final = "typeof"  # a value
    KEYOF: Final = "keyof"  # a type
    LOOKUP: Final = "lookup"  # a type, a key
    CONDITIONAL: Final = "conditional"  # the checked type, the pattern, the two branches
    MAPPED: Final = "mapped"  # a type variable, the keys, the type of each value
    PREDICATE: Final = "predicate"  # what `x is T` proves
    CONSTRUCTOR: Final = "constructor"  # a function type written with `new`
    DOCUMENTED: Final = "documented"  # a name in a JSDoc tag, its type arguments
    THIS: Final = "this"  # the class or interface
