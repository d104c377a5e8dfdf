"""Type variables: finding them in a value, and replacing them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cidx.semantics.values import (
    SELF,
    UNKNOWN,
    Bindings,
    Callable,
    Foreign,
    Intersection,
    Object,
    Overloaded,
    Type,
    Union,
    Value,
    Variable,
    union,
)

_DEEPEST = 8  # a fluent generic API nests its own type once more with each call


def bind(parameters: Sequence[Variable], arguments: Sequence[Value]) -> Bindings:
    """Pairs type variables with arguments. One with no argument takes its default, or else its bound."""
    bindings = {parameter.name: argument for parameter, argument in zip(parameters, arguments, strict=False)}
    for parameter in parameters[len(arguments) :]:
        bindings[parameter.name] = substitute(fallback(parameter), bindings)
    return bindings


def fallback(variable: Variable) -> Value:
    return variable.bound if variable.default == UNKNOWN else variable.default


def substitute(value: Value, bindings: Bindings, depth: int = 0) -> Value:
    """The value with its type variables replaced, and with the receiver in the place of `self`."""
    if not bindings:
        return value
    if depth > _DEEPEST:
        return UNKNOWN
    match value:
        case Variable():
            return bindings.get(value.name, value)
        case Object() if value.is_self and SELF in bindings:
            return bindings[SELF]
        case Object() if value.arguments:
            return Object(value.symbol, _each(value.arguments, bindings, depth), value.is_self)
        case Foreign() if value.arguments:
            return Foreign(value.name, _each(value.arguments, bindings, depth))
        case Type():
            return Type(substitute(value.instance, bindings, depth + 1))
        case Union():
            return union(_each(value.options, bindings, depth))
        case Intersection():
            return Intersection(_each(value.parts, bindings, depth))
        case Callable():
            return _deferred(value, bindings, depth)
        case Overloaded():
            return Overloaded(tuple(_deferred(option, bindings, depth) for option in value.options))
    return value.substituted(bindings)


def variables_in(value: Value) -> Iterator[Variable]:
    """In the order of writing. Those in the signature of a callable are not seen."""
    match value:
        case Variable():
            yield value
        case Type():
            yield from variables_in(value.instance)
        case Object(arguments=parts) | Foreign(arguments=parts) | Union(options=parts) | Intersection(parts=parts):
            for part in parts:
                yield from variables_in(part)


def is_closed(value: Value) -> bool:
    """Whether the value surely holds no type variable."""
    match value:
        case Type():
            return is_closed(value.instance)
        case Object(arguments=parts) | Foreign(arguments=parts) | Union(options=parts) | Intersection(parts=parts):
            return all(map(is_closed, parts))
    return value == UNKNOWN


def _each(values: tuple[Value, ...], bindings: Bindings, depth: int) -> tuple[Value, ...]:
    return tuple([substitute(value, bindings, depth + 1) for value in values])


def _deferred(function: Callable, bindings: Bindings, depth: int) -> Callable:
    """A signature is evaluated only when it is used, so the bindings wait beside it."""
    own = {variable.name for variable in function.function.type_variables}
    merged = {name: value for name, value in bindings.items() if name not in own}
    merged.update((name, substitute(value, bindings, depth + 1)) for name, value in function.bindings)
    return Callable(function.file, function.function, function.symbol, tuple(merged.items()))
