"""The values that this family adds to the resolver's."""

from __future__ import annotations

from typing import Final

from msgspec.structs import replace

from cidx.facts.expressions import Special
from cidx.facts.files import File
from cidx.semantics.db import Db
from cidx.semantics.generics import substitute
from cidx.semantics.values import UNKNOWN, Bindings, Foreign, Library, Meaning, Referent, Unknown, Value, nth

_MOST_LAYERS = 16


class Anything(Unknown, frozen=True):
    """Untyped by declaration, or made by a library. Unlike a plain unknown, it expects no keys of a literal."""


class Opaque(Value, frozen=True):
    """Held by a member that is not a definition of ours. Nothing more is known of it."""


class Constructing(Value, frozen=True):
    """A class or a function as the callee of `new`."""

    of: Value


class Lazy(Value, frozen=True):
    """An expression that is looked into only on demand. Its type variables are replaced then, layer by layer."""

    file: File
    expr: Special
    layers: tuple[tuple[tuple[str, Value], ...], ...] = ()

    def substituted(self, bindings: Bindings) -> Value:
        if len(self.layers) >= _MOST_LAYERS:
            return UNKNOWN
        return replace(self, layers=(*self.layers, tuple(bindings.items())))

    def bound(self, part: Value) -> Value:
        for layer in self.layers:
            part = substitute(part, dict(layer))
        return part

    def operand(self, db: Db, position: int, own: Bindings | None = None) -> Value:
        return self.bound(substitute(db.typed(self.file, self.expr.operands[position]), own or {}))


class Computed(Lazy, frozen=True):
    """A conditional type, `keyof T`, `T[K]` or `typeof x`."""


class Mapped(Lazy, frozen=True):
    """`{[K in Keys]: V}`."""


class Record(Lazy, frozen=True):
    """An object literal."""


ANYTHING: Final = Anything()
OPAQUE: Final = Opaque()
NULL: Final = Foreign("null")
BOOLEAN: Final = Foreign("boolean")
NUMBER: Final = Foreign("number")
STRING: Final = Foreign("string")
PRIMITIVES: Final = frozenset({"string", "number", "boolean", "bigint", "symbol"})


def is_untyped(value: Value) -> bool:
    """Whether no declaration of ours says what the value takes, gives or holds."""
    return isinstance(value, Anything | Library) or (isinstance(value, Foreign) and not value.arguments)


def array_of(element: Value) -> Foreign:
    return Foreign("Array", (element,))


def promise_of(result: Value) -> Foreign:
    return Foreign("Promise", (result,))


def argument(value: Foreign, position: int = 0) -> Value:
    return nth(value.arguments, position)


def elsewhere(value: Value, receiver: Value | None = None, at: tuple[File, int] | None = None) -> Meaning:
    """A member that surely is no definition of ours. `at` is the line that declares it."""
    return (Referent(None, OPAQUE if value == UNKNOWN else value, "typed", receiver, declared_at=at),)
