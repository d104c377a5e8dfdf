"""Small tables of library types, for platforms whose declarations are not at hand as source.

A type is `Name<Variables> : Bases`, after `final` if nothing extends it. A listed type names every listed type that it
directly extends. Its members are indented below it: methods as `Result name|name(Parameters)`, with `*` before the one
that a lambda implements, and properties as `Type name|name`. A single capital is a type variable, `_` is any type,
and `(...)` takes any arguments. `Fn<A,B,R>` is a function from an `A` and a `B` to an `R`, and `On<A,R>` one whose
receiver is an `A`. Lines that start with `#` are comments.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from importlib.resources import files

from cidx.facts.expressions import (
    ANY_PARAMETERS,
    Applied,
    Builtin,
    Expr,
    Function,
    Name,
    Parameter,
    Space,
    TypeVariable,
)
from cidx.facts.files import File
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.generics import substitute
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Access,
    Bindings,
    Callable,
    Foreign,
    Library,
    Meaning,
    Referent,
    Value,
    meaning_of,
)

_ARRAY = Builtin("array")


class Entry:
    """One type. Its members are parsed when they are first asked for."""

    def __init__(self, header: str, members: list[str]) -> None:
        declared, _, bases = header.partition(":")
        self.is_final = declared.startswith("final ")
        self.name, *self.variables = re.findall(r"\w+", declared.removeprefix("final "))
        self._bases = bases
        self._members = members

    @cached_property
    def bases(self) -> list[Expr | None]:
        return [each.type for each in _types(self._bases)]

    @cached_property
    def methods(self) -> dict[str, list[Function]]:
        """By name. The method that a lambda implements is also under the empty name."""
        found: dict[str, list[Function]] = {}
        for line in (each for each in self._members if "(" in each):
            result, names, parameters = re.split(r"[ (]", line.strip().removesuffix(")"))
            own = [name for name in dict.fromkeys(re.findall(r"\b[A-Z]\b", line)) if name not in self.variables]
            taken = ANY_PARAMETERS if parameters == "..." else _types(parameters)
            function = Function(taken, _types(result)[0].type, (), tuple(map(TypeVariable, own)))
            for name in re.split(r"[|*]", names):
                found.setdefault(name, []).append(function)
        return found

    @cached_property
    def properties(self) -> dict[str, Expr | None]:
        lines = (each.split() for each in self._members if "(" not in each)
        return {name: _types(written)[0].type for written, names in lines for name in names.split("|")}

    def bindings(self, value: Foreign) -> Bindings:
        return dict.fromkeys(self.variables, UNKNOWN) | dict(zip(self.variables, value.arguments, strict=False))


class Catalog:
    """The tables in some text files of a package, as the same expressions that the repository's own types have."""

    def __init__(self, language: str, package: str, *names: str) -> None:
        self.file = File(-1, "", language, "vendored", 0, 0, 0, b"", "")  # in which the expressions are read
        self._package, self._names = package, names

    @cached_property
    def types(self) -> dict[str, Entry]:
        """By simple name."""
        text = "".join(files(self._package).joinpath(name).read_text(encoding="utf-8") for name in self._names)
        blocks = (block.splitlines() for block in re.findall(r"(?m)^\w.*(?:\n .*)*", text))
        return {each.name: each for each in (Entry(header, members) for header, *members in blocks)}

    def supertypes(self, db: Db, value: Value) -> Iterator[Value]:
        """The value as each of its types, those listed here included."""
        for each in ancestry(db, value):
            yield each
            if isinstance(each, Foreign) and (known := self.types.get(each.name)):
                for base in known.bases:
                    yield from self.supertypes(db, substitute(db.typed(self.file, base), known.bindings(each)))

    def methods(self, holder: Foreign, name: str) -> list[Callable]:
        """Those that one type declares itself."""
        known = self.types.get(holder.name)
        bindings = tuple(known.bindings(holder).items()) if known else ()
        return [Callable(self.file, each, None, bindings) for each in known.methods.get(name, ())] if known else []

    def property(self, db: Db, holder: Foreign, name: str) -> Value | None:
        known = self.types.get(holder.name)
        if known is None or name not in known.properties:
            return None
        return substitute(db.typed(self.file, known.properties[name]), known.bindings(holder))

    def step(self, db: Db, receiver: Value, access: Access) -> Meaning:
        """A receiver step. Where the repository adds a member of the name to some type, that may be meant instead."""
        for holder in self.supertypes(db, receiver):
            if isinstance(holder, Foreign):
                held = self.property(db, holder, access.name)
                found = [held] if held else self.methods(holder, access.name)
                if found:
                    is_added = any(each.definition.owner for each in db.definitions(access.name))
                    listed = tuple(Referent(None, each, "typed", receiver, declared_by=holder.name) for each in found)
                    return (*listed, *UNSURE) if is_added else listed
        return ()

    def arguments(self, db: Db, value: Value, name: str) -> tuple[Value, ...]:
        """The type arguments that a value has as one of a listed type."""
        holders = (each for each in self.supertypes(db, value) if isinstance(each, Foreign))
        return next((each.arguments for each in holders if each.name == name), ())

    def like_parts(self, db: Db, pattern: Value, given: Value) -> list[tuple[Value, Value]] | None:
        """`Profile.like_parts`, through the bases that are listed here."""
        if isinstance(pattern, Foreign) and isinstance(given, Foreign):
            return list(zip(pattern.arguments, self.arguments(db, given, pattern.name), strict=False))
        return None

    def names(self, db: Db, file: File, name: Name) -> Meaning:
        """A last step of a look-up: the listed types, and the members of the one called `Top`."""
        top = self.methods(Foreign("Top"), name.name) if name.space != Space.TYPE else ()
        if name.name in self.types and not top:
            return meaning_of(Library(name.name))
        return tuple(Referent(None, each, declared_by=self.file.language) for each in top)


def _types(text: str) -> tuple[Parameter, ...]:
    return tuple(_list(iter(re.findall(r"\w+|\.\.\.|\[]|[<>,]", text))))


def _applied(generic: Expr | None, arguments: list[Expr | None]) -> Expr:
    if generic == Builtin("Fn"):
        return Function(tuple(Parameter("", each) for each in arguments[:-1]), arguments[-1])
    if generic == Builtin("On"):
        return Function((), arguments[-1], receiver=arguments[0])
    return Applied(generic, tuple(arguments))


def _list(tokens: Iterator[str]) -> list[Parameter]:
    """Reads types up to the end, or to the `>` that closes the list."""
    found: list[Parameter] = []
    for token in tokens:
        if token == ">":
            break
        if token == "<":
            found[-1] = Parameter("", _applied(found[-1].type, [each.type for each in _list(tokens)]))
        elif token == "[]":
            found[-1] = Parameter("", Applied(_ARRAY, (found[-1].type,)))
        elif token == "...":
            found[-1] = Parameter("", found[-1].type, optional=True, variadic=True)
        elif token != ",":
            found.append(Parameter("", None if token == "_" else Builtin(token) if token[1:] else TypeVariable(token)))
    return found
