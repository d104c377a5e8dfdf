"""The flags, names and special expressions on which the extractor and the rules agree."""

from __future__ import annotations

from typing import Final

from cidx.facts.expressions import Builtin, Instance
from cidx.facts.model import Flag, ImportFlag

EXPORTED: Final = Flag.FIRST_FREE
UNBOUND: Final = Flag.FIRST_FREE << 1  # not found by name in its parent: block-scoped, or a key of `exports`
OPTIONAL: Final = Flag.FIRST_FREE << 2
AUGMENTS: Final = Flag.FIRST_FREE << 3  # `declare global` or `declare module "name"`

REQUIRED: Final = ImportFlag.FIRST_FREE  # by `require`, which gives `module.exports` rather than the namespace

DEFAULT_EXPORT: Final = "default"
WHOLE_EXPORT: Final = "export="  # `export = x` and `module.exports = x`
PROPS_EXPORT: Final = "<props>"  # what a component file's attributes are expected to be
VUE_INSTANCE: Final = "vue.Instance"  # the type of `this` in a component, given its options and what `defineProps` gave
VUE_PROPS: Final = "vue.PropsOf"  # the attributes of such an instance
DECLARED_PROPS: Final = "declared props"  # given a literal whose keys are the props, and whose values only check them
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
    OBJECT: Final = "object"  # key, value, key, value...; a spread has no key
    NEW: Final = "new"  # a class or a function; gives the callee that constructs with it
    BASE: Final = "base"  # `super`; gives the class that `super(...)` constructs
    PROPS: Final = "props"  # the component; gives what its attributes are expected to be
    RECEIVER: Final = "receiver"  # what a literal is expected to be; gives `this` in its methods
    COMPONENT: Final = "component"  # none; gives the file as a component
    UNWRAPPED: Final = "unwrapped"  # a name that Vue's markup reads; gives what it holds, if it is a ref
    STORED: Final = "stored"  # the store that Svelte's `$name` reads
    TYPE_NAME: Final = "type name"  # the value that `typeof` is asked about

    # Targets of uses.
    KEY: Final = "key"  # what the literal is expected to be, the key, the literal
    CARRIED: Final = "carried"  # a binding with the member that a local of the same name was taken from
    PASSED_ON: Final = "passed on"  # a name that a literal holds under the same key

    # Types.
    TYPEOF: Final = "typeof"  # a value
    KEYOF: Final = "keyof"  # a type
    LOOKUP: Final = "lookup"  # a type, a key
    CONDITIONAL: Final = "conditional"  # the checked type, the pattern, the two branches
    MAPPED: Final = "mapped"  # a type variable, the keys, the type of each value
    PREDICATE: Final = "predicate"  # what `x is T` proves
    CONSTRUCTOR: Final = "constructor"  # a function type written with `new`
    THIS: Final = "this"  # the class or interface
