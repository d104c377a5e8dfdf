"""A value as text, for tests and for explanations."""

from __future__ import annotations

from collections.abc import Iterable

from cidx.semantics import values
from cidx.semantics.values import Value


def describe(value: Value) -> str:
    """Such as `Cart`, `list[Cart] | None`, `type[Cart]`, `fn total` or `unknown`."""
    match value:
        case values.Object():
            return _applied(value.symbol.name or "object", value.arguments)
        case values.Foreign():
            return _applied(value.name, value.arguments)
        case values.Type():
            return _applied("type", [value.instance])
        case values.Union():
            return " | ".join(map(describe, value.options))
        case values.Intersection():
            return " & ".join(map(describe, value.parts))
        case values.Callable():
            return f"fn {value.symbol.name}" if value.symbol else "fn"
        case values.Overloaded():
            return describe(value.options[0])
        case values.Variable():
            return value.name
        case values.Text():
            return repr(value.text)
        case values.Library(name=name) | values.Module(name=name):
            return f"{type(value).__name__.lower()} {name}"
    return type(value).__name__.lower()


def _applied(name: str, arguments: Iterable[Value]) -> str:
    inside = ", ".join(map(describe, arguments))
    return f"{name}[{inside}]" if inside else name
