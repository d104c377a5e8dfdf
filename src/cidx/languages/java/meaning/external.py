"""Reads `jdk.txt` and `libraries.txt` into the same expressions as the repository's own types have."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, cached_property
from importlib.resources import files
from typing import Final

from cidx.facts.expressions import Applied, Builtin, Expr, Function, Parameter, TypeVariable
from cidx.facts.files import File
from cidx.languages.java.vocabulary import ANY_PARAMETERS, ARRAY

FILE: Final = File(-1, "", "java", "vendored", 0, 0, 0, b"", "")  # in which these expressions are read


class ExternalType:
    """The methods are parsed when they are first asked for."""

    def __init__(self, header: str, methods: list[str]) -> None:
        declared, _, bases = header.partition(":")
        self.is_final = declared.startswith("final ")
        self.name, *self.variables = re.findall(r"\w+", declared.removeprefix("final "))
        self._bases = bases
        self._methods = methods

    @cached_property
    def bases(self) -> list[Expr | None]:
        return [each.type for each in _types(self._bases)]

    @cached_property
    def methods(self) -> dict[str, list[Function]]:
        """By name. The method that a lambda implements is also under the empty name."""
        found: dict[str, list[Function]] = {}
        for line in self._methods:
            result, names, parameters = re.split(r"[ (]", line.strip().removesuffix(")"))
            own = [name for name in dict.fromkeys(re.findall(r"\b[A-Z]\b", line)) if name not in self.variables]
            taken = ANY_PARAMETERS if parameters == "..." else _types(parameters)
            function = Function(taken, _types(result)[0].type, (), tuple(map(TypeVariable, own)))
            for name in re.split(r"[|*]", names):
                found.setdefault(name, []).append(function)
        return found


@cache
def types() -> dict[str, ExternalType]:
    """By simple name."""
    text = "".join(
        files(__package__).joinpath(name).read_text(encoding="utf-8") for name in ("jdk.txt", "libraries.txt")
    )
    blocks = (block.splitlines() for block in re.findall(r"(?m)^\w.*(?:\n .*)*", text))
    return {each.name: each for each in (ExternalType(header, methods) for header, *methods in blocks)}


def _types(text: str) -> tuple[Parameter, ...]:
    return tuple(_list(iter(re.findall(r"\w+|\.\.\.|\[]|[<>,]", text))))


def _list(tokens: Iterator[str]) -> list[Parameter]:
    """Reads types up to the end, or to the `>` that closes the list."""
    found: list[Parameter] = []
    for token in tokens:
        if token == ">":
            break
        if token == "<":
            found[-1] = Parameter("", Applied(found[-1].type, tuple(each.type for each in _list(tokens))))
        elif token == "[]":
            found[-1] = Parameter("", Applied(ARRAY, (found[-1].type,)))
        elif token == "...":
            found[-1] = Parameter("", found[-1].type, optional=True, variadic=True)
        elif token != ",":
            found.append(Parameter("", None if token == "_" else Builtin(token) if token[1:] else TypeVariable(token)))
    return found
