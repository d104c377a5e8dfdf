"""Paths of keys through parsed settings. Edits to a file's text are checked against these plain versions."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

Keys = tuple[str, ...]


class Setting(Struct, frozen=True):
    """A value at a place, or with `in_list` an item of the list there."""

    keys: Keys
    value: Any
    in_list: bool = False


def find(settings: Any, keys: Sequence[str]) -> Any:
    """The value at `keys`, or None."""
    for key in keys:
        settings = settings.get(key) if isinstance(settings, Mapping) else None
    return settings


def with_value(settings: dict[str, Any], keys: Sequence[str], value: object) -> dict[str, Any]:
    first, *rest = keys
    return settings | {first: with_value(settings.get(first) or {}, rest, value) if rest else value}


def without(settings: dict[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    """The settings less the value at `keys`, and less any parent that this leaves empty."""
    first, *rest = keys
    if rest and (remainder := without(settings.get(first) or {}, rest)):
        return settings | {first: remainder}
    return {key: value for key, value in settings.items() if key != first}
