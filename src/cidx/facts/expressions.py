"""Values and types, lowered so far that they can be evaluated without a syntax tree.

An expression is read in the file that it came from. One vocabulary serves values and types: `Name("Cart")`
evaluates to the class, and `Instance(Name("Cart"))` to a value of it. `None` stands for anything unknown.
"""

from __future__ import annotations

from typing import Final

from msgspec import Struct

KEY_OF: Final = "key of"  # the name of the `Special` that is the place of a key; its operand is the container
BLOCK: Final = -2  # the position, in `ParameterOf`, of a last argument that a function yields to without naming it
TRAILING: Final = "{}"  # among the keywords of a call: a lambda after the parentheses, which is for the last parameter


class Space:
    """What sort of thing a name must be, where a language lets several sorts share one name."""

    ANY: Final = 0
    VALUE: Final = 1  # a variable, a field or a constant
    FUNCTION: Final = 2
    TYPE: Final = 3
    MACRO: Final = 4


class Passing:
    """How a parameter takes its argument. One that is variadic and `BY_NAME` takes all other keywords."""

    EITHER: Final = 0
    BY_POSITION: Final = 1
    BY_NAME: Final = 2


class Test:
    """What a `Narrowed` value has been put to, each with its evidence."""

    INSTANCE: Final = 0  # a value of each type that it was tested for, or of the null type
    CLASSES: Final = 1  # what names those types at run time: a class, or a tuple or union of classes
    GUARD: Final = 2  # the function that was asked about it
    TAG: Final = 3  # the name of the member that was compared, as a literal; then what that member may equal
    ASSIGNED: Final = 4  # the value that was just assigned to it, where it also has a declared type


class _Node(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False, tag_field="tag"):
    pass


class Name(_Node, frozen=True, tag=0):
    """A name that no enclosing function binds. The language's rules look it up, outwards from `scope`."""

    name: str
    scope: int = -1  # the innermost enclosing definition, where that matters to the look-up
    space: int = Space.ANY
    receivers: tuple[Expr | None, ...] = ()  # of the lambdas around it, innermost first: it may be their member


class Local(_Node, frozen=True, tag=1):
    """A parameter, a local variable or a shared sub-expression: an index into the file's bindings."""

    index: int


class Defined(_Node, frozen=True, tag=2):
    """A definition of this file, bound during extraction: a nested function, an anonymous class."""

    index: int


class Imported(_Node, frozen=True, tag=3):
    """What one of this file's imports brings in."""

    index: int


class This(_Node, frozen=True, tag=4):
    """`self` or `this` in the definition `owner`; the class itself (`cls`) if static."""

    owner: int
    static: bool = False


class Super(_Node, frozen=True, tag=5):
    owner: int


class Member(_Node, frozen=True, tag=6):
    of: Expr | None
    name: str
    space: int = Space.ANY


class Call(_Node, frozen=True, tag=7):
    """A call or a construction. `keywords` names the last arguments, with "" for one that goes by position."""

    callee: Expr | None
    arguments: tuple[Expr | None, ...] = ()
    keywords: tuple[str, ...] = ()
    type_arguments: tuple[Expr | None, ...] = ()
    place: Expr | None = None  # a value of the type that its result is expected to have, which may type its arguments


class Index(_Node, frozen=True, tag=8):
    """`of[key]` on a value."""

    of: Expr | None
    key: Expr | None = None


class Element(_Node, frozen=True, tag=9):
    """What iterating over a value yields."""

    of: Expr | None


class Unpacked(_Node, frozen=True, tag=10):
    """One position of a tuple or of several returned values."""

    of: Expr | None
    position: int


class Awaited(_Node, frozen=True, tag=11):
    of: Expr | None


class Instance(_Node, frozen=True, tag=12):
    """A value of a type: a cast, a narrowing, a literal."""

    type: Expr | None


class Builtin(_Node, frozen=True, tag=13):
    """A type that the syntax itself names: `int`, an array, a tuple, null. Each language picks its own names."""

    name: str


class Literal(_Node, frozen=True, tag=14):
    """A short string whose text matters, as a key or as a literal type."""

    text: str


class Applied(_Node, frozen=True, tag=15):
    """A generic type with its arguments."""

    generic: Expr | None
    arguments: tuple[Expr | None, ...] = ()


class Either(_Node, frozen=True, tag=16):
    """A union of types, or a value that is one of several."""

    options: tuple[Expr | None, ...]


class Both(_Node, frozen=True, tag=17):
    """An intersection of types."""

    parts: tuple[Expr | None, ...]


class TypeVariable(_Node, frozen=True, tag=18):
    name: str
    bound: Expr | None = None
    default: Expr | None = None


class Parameter(_Node, frozen=True):
    name: str
    type: Expr | None = None
    optional: bool = False
    variadic: bool = False  # `type` is then that of one argument
    passing: int = Passing.EITHER


ANY_PARAMETERS: Final = (Parameter("", None, optional=True, variadic=True),)


class Function(_Node, frozen=True, tag=19):
    """The signature of a definition, a lambda or a function type. It leaves out `self` and Go's receiver."""

    parameters: tuple[Parameter, ...] = ()
    returns: Expr | None = None  # the declared type
    results: tuple[Expr | None, ...] = ()  # the values returned, when no type is declared
    type_variables: tuple[TypeVariable, ...] = ()
    is_async: bool = False
    receiver: Expr | None = None  # the type of `this` in an extension, or in a lambda of this type


class Expected(_Node, frozen=True, tag=20):
    """A value of the type that a call declares for one argument: the context of a lambda or an object literal.

    `call` is a `Call`, or a `Local` reserved before the arguments were lowered and filled with it afterwards.
    """

    call: Expr | None
    position: int


class ParameterOf(_Node, frozen=True, tag=21):
    """The value that a function of this type receives at a position: a parameter with no declared type.

    `function` is what a lambda's place expects, or the `Defined` function itself. Position -1 is the receiver.
    """

    function: Expr | None
    position: int


class Special(_Node, frozen=True, tag=22):
    """A construct of one language, which that language's rules evaluate: `with`, `keyof`, a channel receive."""

    name: str
    operands: tuple[Expr | None, ...] = ()


class ResultOf(_Node, frozen=True, tag=23):
    """A value of the type that a function of this type returns: the context of a lambda's result."""

    function: Expr | None


class Narrowed(_Node, frozen=True, tag=24):
    """A value, less the types that a test has ruled out."""

    of: Expr | None
    test: int
    evidence: tuple[Expr | None, ...]
    holds: bool = True


class Keyword(_Node, frozen=True, tag=25):
    """What the name of a keyword argument refers to. `call` is as in `Expected`."""

    call: Expr | None
    name: str


class Spread(_Node, frozen=True, tag=26):
    """An argument that stands for any number of them: `*rest`, `...rest`, or `**options` if it goes by name."""

    of: Expr | None
    by_name: bool = False


class Collection(_Node, frozen=True, tag=27):
    """A literal container: a value of the built-in type `name`, given a value of each of its type arguments."""

    name: str
    arguments: tuple[Expr | None, ...] = ()


Expr = (
    Name | Local | Defined | Imported | This | Super | Member | Call | Index | Element | Unpacked | Awaited
    | Instance | Builtin | Literal | Applied | Either | Both | TypeVariable | Function | Expected | ParameterOf
    | Special | ResultOf | Narrowed | Keyword | Spread | Collection
)  # fmt: skip
