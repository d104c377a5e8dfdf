"""The qualified names that switch a framework's rules on.

Each works whether the framework is only a name, an installed library, or the repository itself.
"""

from __future__ import annotations

from cidx.facts.files import File
from cidx.facts.model import Import
from cidx.semantics import modules
from cidx.semantics.db import Db
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.values import (
    UNKNOWN,
    Callable,
    Foreign,
    Library,
    Object,
    Overloaded,
    Symbol,
    Type,
    Value,
    options_of,
)


def qualified_name(db: Db, value: Value) -> str:
    """The dotted name of a function, a type or a value's type: where it is defined, or as a library's was imported."""
    match origin := _origin(value):
        case Symbol():
            return ".".join(filter(None, (modules.dotted_name(db, origin.file), db.qualified(origin))))
        case str():
            return origin
    return ""


def named(db: Db, file: File, dotted: str) -> Value:
    """What a file would get by importing a dotted name."""
    module, _, name = dotted.rpartition(".")
    view = db.of(file)
    holder = view.module(file, Import(module, name, name, 0)) if module else UNKNOWN
    return value_of_meaning(view, view.member(holder, name))


def is_named(db: Db, file: File, value: Value, *names: str) -> bool:
    """Whether a value is the function or the type, or is of the type, that has one of these public names."""
    origin = _origin(value)
    if not isinstance(origin, Symbol):
        return origin in names
    alike = (name for name in names if name.rpartition(".")[2] == origin.name)
    return any(origin == _origin(each) for name in alike for each in options_of(named(db, file, name)))


def inherits(db: Db, symbol: Symbol, *names: str) -> bool:
    """Whether a class that has one of these public names is among a type's ancestors."""
    return any(is_named(db, symbol.file, each, *names) for each in db.lineage(symbol))


def _origin(value: Value) -> Symbol | str | None:
    match value:
        case Type():
            return _origin(value.instance)
        case Object(symbol=symbol) | Callable(symbol=symbol):
            return symbol
        case Overloaded():
            return value.options[0].symbol
        case Library(name=name) | Foreign(name=name):
            return name
    return None
