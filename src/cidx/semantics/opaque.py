"""What a library can hand back in a statically typed language: only its own types, unless it was given ours."""

from __future__ import annotations

from typing import Final

from cidx.semantics.values import UNKNOWN, Foreign, Library, Text, Type, Union, Value

OPAQUE: Final = Foreign("?")  # a value of some type that is not the repository's


class Lent(Value, frozen=True):
    """A library's member whose type may be one of ours, as in a generic container that holds them."""


def may_hold_ours(value: Value) -> bool:
    """False only if no part of the value's type can be defined in the repository."""
    match value:
        case Foreign(arguments=parts) | Union(options=parts):
            return any(map(may_hold_ours, parts))
        case Type():
            return may_hold_ours(value.instance)
    return not isinstance(value, Library | Text)


def part_of(value: Value) -> Value:
    """What can be taken from a value whose type has no known structure."""
    return UNKNOWN if may_hold_ours(value) else OPAQUE
