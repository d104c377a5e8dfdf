"""Follows a value back to the calls that make it, which is how one router is told from another of its type."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cidx.facts import expressions as syntax
from cidx.facts.expressions import Call, Expr, Local
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, Use
from cidx.semantics.db import Db
from cidx.semantics.sites import argument, calls_named
from cidx.semantics.values import Symbol, symbols_in

_MOST_ORIGINS = 64
_MOST_CALLING_FILES = 60


class Origin(NamedTuple):
    """A call, by the binding that holds it; or else a parameter or a field, of which nothing more is known."""

    file: File
    slot: int = -1
    call: Call | None = None
    symbol: Symbol | None = None  # the field, or the function that has the parameter

    @property
    def name(self) -> str:
        """The last name of what is called."""
        return getattr(self.call.callee, "name", "") if self.call else ""


def use_of(db: Db, made: Origin) -> Use | None:
    return next((each for each in db.body(made.file).uses(made.name) if each.call == Local(made.slot)), None)


def made_at(file: File, use: Use, call: Call) -> Origin:
    return Origin(file, use.call.index if use.call else -1, call)


def origins(db: Db, file: File, written: Expr | None) -> list[Origin]:
    """Through variables, imports, the functions of the repository and their callers. A list stands for its items."""
    if written is None:
        return []
    return db.memo.get((__name__, file, written), list[Origin](), lambda: _few(_follow(db, file, written)))


def _few(found: Iterable[Origin]) -> list[Origin]:
    return list(dict.fromkeys(found))[:_MOST_ORIGINS]


def _all(db: Db, file: File, options: Iterable[Expr | None]) -> list[Origin]:
    return [each for option in options for each in origins(db, file, option)]


def _follow(db: Db, file: File, written: Expr) -> Iterable[Origin]:
    match written:
        case Local():
            return _of_local(db, file, written)
        case syntax.Either(options=parts) | syntax.Collection(arguments=parts) | syntax.Special(operands=parts):
            return _all(db, file, parts)
        case syntax.Unpacked(position=at) if isinstance(whole := db.unshared(file, written.of), syntax.Collection):
            return _all(db, file, whole.arguments[at : at + 1])
        case syntax.Element() | syntax.Spread() | syntax.Narrowed() | syntax.Awaited() | syntax.Unpacked():
            return origins(db, file, written.of)
        case syntax.Name() | syntax.Member() | syntax.Imported() | syntax.Defined():
            return (each for symbol in symbols_in(db.meaning(file, written)) for each in _of_symbol(db, symbol))
    return ()


def _of_symbol(db: Db, symbol: Symbol) -> list[Origin]:
    if symbol.file.store or symbol.definition.kind not in ("variable", "field", "constant"):
        return []
    return _all(db, symbol.file, db.shape(symbol).values) or [Origin(symbol.file, symbol=symbol)]


def _of_local(db: Db, file: File, local: Local) -> list[Origin]:
    binding = db.body(file).binding(local.index)
    first = binding.values[0] if binding.values else None
    if isinstance(first, Call):
        shapes = ((each.file, db.shape(each).function) for each in called(db, file, first))
        results = [each for home, function in shapes if function for each in _all(db, home, function.results)]
        return results or [Origin(file, local.index, first)]
    function, position = _parameter(db, file, local)
    if function is not None:
        return list(_passed(db, function, position)) or [Origin(file, local.index, None, function)]
    return _all(db, file, binding.values) or [Origin(file, local.index)]


def called(db: Db, file: File, call: Call) -> list[Symbol]:
    """The functions of the repository that a call runs."""
    found = symbols_in(db.meaning(file, call.callee)) if isinstance(call.callee, syntax.Name | syntax.Member) else []
    return [each for each in found if each.definition.kind in CALLABLE_KINDS and not each.file.store]


def _parameter(db: Db, file: File, local: Local) -> tuple[Symbol | None, int]:
    """One with a declared type is known by that type, and by being the first of its function to have it."""
    body = db.body(file)
    binding = body.binding(local.index)
    match binding.values:
        case (syntax.ParameterOf(function=syntax.Defined(index=index), position=position), *_):
            return db.symbol(file, index), position
    around = db.outline(file).enclosing(binding.line) if binding.line and binding.type is not None else -1
    function = db.symbol(file, around) if around >= 0 else None
    signature = db.shape(function).function if function else None
    if function is None or signature is None:
        return None, 0
    alike = [place for place, each in enumerate(signature.parameters) if each.type == binding.type]
    earlier = (body.binding(index) for index in range(max(0, local.index - _MOST_ORIGINS), local.index))
    count = sum(each.type == binding.type and each.line >= function.definition.line for each in earlier)
    is_in_header = binding.line <= function.definition.line + len(signature.parameters)
    return (function, alike[count]) if count < len(alike) and is_in_header else (None, 0)


def _passed(db: Db, function: Symbol, position: int) -> Iterator[Origin]:
    """What callers outside tests pass. An extension's first parameter is its receiver."""
    signature = db.shape(function).function
    if signature is None or not 0 <= position < len(signature.parameters):
        return
    files = [each for each in db.store.mentioning(function.name) if db.family(each) == db.family(function.file)]
    for file in [each for each in files if each.role != "test" and not each.problem][:_MOST_CALLING_FILES]:
        for _, call in calls_named(db, file, function.name):
            callee, extends = call.callee, signature.receiver is not None and isinstance(call.callee, syntax.Member)
            meant = called(db, file, call)
            if function in meant or (extends and not meant and len(db.definitions(function.name, file)) == 1):
                is_receiver = extends and not position and isinstance(callee, syntax.Member)
                passed = argument(call, max(position - extends, 0), signature.parameters[position].name)
                yield from origins(db, file, getattr(callee, "of", None) if is_receiver else passed)
