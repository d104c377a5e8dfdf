"""What expressions evaluate to, and what names refer to.

A value stands for a thing at run time: `Object(cart)` is some cart, and `Type(Object(cart))` is the class.
Type arguments are run-time things too, so a `list[Cart]` is `Foreign("list", (Object(cart),))`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from cidx.facts.expressions import Call, Expr, Function, Space
from cidx.facts.files import File
from cidx.facts.model import Definition

Confidence = Literal["exact", "import", "typed", "convention", "name-only"]

SELF: Final = "<self>"  # the key of the receiver among type bindings
IMPLIED: Final = -2  # the index of a symbol that is not among its file's definitions
_MOST_OPTIONS = 48


class Symbol(Struct, frozen=True, cache_hash=True):
    """One definition in one file. The index -1 stands for the file itself, as a module."""

    file: File
    index: int
    definition: Definition

    @property
    def name(self) -> str:
        return self.definition.name


class Value(Struct, frozen=True, cache_hash=True):
    """A language may add subclasses. The engine reads them as unknown, and leaves them to that language's hooks."""

    def substituted(self, bindings: Bindings) -> Value:
        """A subclass that holds type variables replaces them here, with `generics.substitute`."""
        return self


Bindings = dict[str, Value]
"""What each type variable stands for, by name."""


class Unknown(Value, frozen=True):
    """Could be anything, so a member of it is name-only."""


UNKNOWN: Final[Value] = Unknown()


class Type(Value, frozen=True):
    """A class or any other type, as a value of its own."""

    instance: Value


class Object(Value, frozen=True):
    """A value of a type that the repository defines."""

    symbol: Symbol
    arguments: tuple[Value, ...] = ()
    is_self: bool = False  # `self`, `this` or `Self`: gives way to the receiver when a member is read


class Foreign(Value, frozen=True):
    """A value of a built-in or a library's type. Its members are not ours."""

    name: str
    arguments: tuple[Value, ...] = ()


class Library(Value, frozen=True):
    """A module, type, function or variable from outside the repository, by its dotted name."""

    name: str


class Module(Value, frozen=True):
    """A module, package or namespace, whose members are at the top level of these files."""

    name: str
    files: tuple[File, ...] = ()


class Callable(Value, frozen=True):
    """A function, a method read from its receiver, a lambda, or a value of a function type."""

    file: File  # in which `function` is read
    function: Function
    symbol: Symbol | None = None
    bindings: tuple[tuple[str, Value], ...] = ()  # still to be applied to the types in `function`


class Overloaded(Value, frozen=True):
    options: tuple[Callable, ...]


class Variable(Value, frozen=True):
    """A value of a type variable that nothing has bound yet."""

    name: str
    bound: Value = UNKNOWN
    default: Value = UNKNOWN


class Generic(Value, frozen=True):
    """A type alias that waits for its type arguments."""

    parameters: tuple[Variable, ...]
    type: Value


class Text(Value, frozen=True):
    """A string whose text is known, or the literal type of one."""

    text: str


class Union(Value, frozen=True):
    """One of several. Make it with `union`."""

    options: tuple[Value, ...]


class Intersection(Value, frozen=True):
    parts: tuple[Value, ...]


class Namespace(Unknown, frozen=True):
    """A full name, as seen from a file. Until a definition is found under it, it could be anything."""

    path: tuple[str, ...]
    file: File


class Referent(Struct, frozen=True, cache_hash=True):
    """One thing that a name may refer to: a definition, or else a bare value such as a module or a library's name."""

    symbol: Symbol | None = None
    value: Value | None = None  # with a symbol, this replaces the value that its definition would give
    confidence: Confidence = "exact"
    receiver: Value | None = None  # what a member was read from
    holder: Object | None = None  # the type that defines the member, with its type arguments as the receiver has them
    is_fixed: bool = False  # as with `super`: no override can take its place
    declared_at: tuple[File, int] | None = None  # the line that declares it, if it has no definition: a literal's key
    declared_by: str = ""  # the type from a catalog that has it as a member


Meaning = tuple[Referent, ...]
"""All that a name may refer to. It is empty when the name is not there, so look-ups chain with `or`."""

UNSURE: Final[Meaning] = (Referent(value=UNKNOWN),)


class CallSite(Struct, frozen=True):
    """The arguments of a call, still unevaluated, since most never matter."""

    file: File
    arguments: tuple[Expr | None, ...] = ()
    keywords: tuple[str, ...] = ()
    type_arguments: tuple[Expr | None, ...] = ()
    callee: Expr | None = None
    context: Expr | None = None  # a value of the type that the call's own place expects

    @classmethod
    def of(cls, file: File, call: Call) -> CallSite:
        return cls(file, call.arguments, call.keywords, call.type_arguments, call.callee, call.place)


class Access(Struct, frozen=True, cache_hash=True):
    """The reading of a member."""

    name: str
    space: int = Space.ANY
    file: File | None = None  # in which it is written, where that decides which extensions are in scope


class Fit(IntEnum):
    """How an argument fits a parameter, the best first."""

    SUBTYPE = 0
    CONVERTED = 1
    MAYBE = 2
    NO = 3


class Invocation(Struct, frozen=True):
    """A call that a framework makes itself: the code at this line, when it runs, leads to the symbol in question."""

    file: File
    line: int
    reason: str


class Target(Struct, frozen=True):
    """One symbol, as all of its declarations. The main one comes first."""

    declarations: tuple[Symbol, ...]

    @property
    def symbol(self) -> Symbol:
        return self.declarations[0]


class Verdict(Struct, frozen=True):
    """How surely a use belongs to a target. A use of another symbol has the verdict None."""

    confidence: Confidence
    through: str = ""  # the base class or interface through which the use may reach the target


NAME_ONLY: Final = Verdict("name-only")


def implied(file: File, name: str, kind: str, line: int, signature: str = "", owner: str = "") -> Symbol:
    """A definition that only a framework sees in a line: a route, a column. `Plugin.defines` must list it too."""
    return Symbol(file, IMPLIED, Definition(name, kind, line, line, line, signature, owner=owner))


def union(values: Iterable[Value]) -> Value:
    """Flat and without repeats. No option at all gives `UNKNOWN`, and so do the options past a limit."""
    options = tuple(dict.fromkeys(option for value in values for option in options_of(value)))
    if len(options) > _MOST_OPTIONS:
        options = tuple(dict.fromkeys((*options[: _MOST_OPTIONS - 1], UNKNOWN)))
    if len(options) > 1:
        return Union(options)
    return options[0] if options else UNKNOWN


def options_of(value: Value) -> tuple[Value, ...]:
    return value.options if isinstance(value, Union) else (value,)


def head(value: Value) -> object:
    """What tells a type from others, whatever its arguments."""
    return value.symbol if isinstance(value, Object) else value.name if isinstance(value, Foreign) else value


def nth(values: Sequence[Value], position: int) -> Value:
    return values[position] if position < len(values) else UNKNOWN


def symbols_in(meaning: Meaning) -> list[Symbol]:
    return [each.symbol for each in meaning if each.symbol]


def meaning_of(value: Value) -> Meaning:
    """The meaning of a name that stands for a value and has no definition."""
    return (Referent(value=value),)


def defined_by(symbols: Iterable[Symbol], confidence: Confidence = "exact") -> Meaning:
    return tuple(Referent(symbol, None, confidence) for symbol in symbols)


def with_confidence(meaning: Meaning, confidence: Confidence) -> Meaning:
    """The same referents, found another way. A guess stays a guess."""
    return tuple(
        each if each.confidence in (confidence, "name-only") else replace(each, confidence=confidence)
        for each in meaning
    )
