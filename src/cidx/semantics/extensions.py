"""Functions that are called like members of a type that does not define them."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from cidx.facts.expressions import Name
from cidx.facts.files import File
from cidx.semantics import values
from cidx.semantics.conversions import fit
from cidx.semantics.db import Db
from cidx.semantics.generics import substitute
from cidx.semantics.inference import match
from cidx.semantics.members import Step
from cidx.semantics.ownership import block_of
from cidx.semantics.types import in_space
from cidx.semantics.values import SELF, UNKNOWN, Access, Bindings, Fit, Meaning, Referent, Symbol, Value, symbols_in


def in_scope(is_visible: Callable[[Db, Symbol, File], bool]) -> Step:
    """A step to the extensions that a file can see and that fit the receiver. One that only may fit is a guess."""

    def step(db: Db, receiver: Value, access: Access) -> Meaning:
        if (file := access.file) is None:
            return ()
        fitting: list[tuple[Symbol, Value, Fit]] = []
        for symbol in db.memo.get(("extensions", db, access.name), list[Symbol](), _named, db, access.name, file):
            wanted = extended_type(db, symbol)
            if wanted and in_space(db, symbol, access.space) and is_visible(db, symbol, file):
                fitting += [(symbol, wanted, how)] if (how := fit(db, wanted, receiver)) is not Fit.NO else []
        sure = [each for each in fitting if each[2] is not Fit.MAYBE]
        return tuple(bound_to(db, receiver, *each) for each in sure or fitting)

    return step


def _named(db: Db, name: str, like: File) -> list[Symbol]:
    """Sorted out once, since a name such as `run` has thousands of definitions and is read from many receivers."""
    functions = ((each, db.shape(each).function) for each in db.definitions(name, like))
    return [each for each, own in functions if (own and own.receiver is not None) or block_of(db, each)]


def extended_type(db: Db, symbol: Symbol) -> Value | None:
    """A value of the type that an extension function, or a member of an extension block, is for."""
    function = db.shape(symbol).function
    if function and function.receiver is not None:
        return db.typed(symbol.file, function.receiver)
    block = block_of(db, symbol)
    return db.typed(block.file, db.shape(block).type) if block else None


def is_named_in(db: Db, symbol: Symbol, file: File) -> bool:
    """Whether the bare name leads to it: for a language whose extensions are imported like any function."""
    steps = db.profile.lookup
    return any(symbol in symbols_in(step(db, file, Name(symbol.name))) for step in steps)


def bound_to(db: Db, receiver: Value, symbol: Symbol, wanted: Value, how: Fit) -> Referent:
    bindings: Bindings = {SELF: receiver}
    match(db, wanted, receiver, bindings)
    value = db.value_of(symbol)
    is_function = isinstance(value, values.Callable)
    value = replace(value, bindings=tuple(bindings.items())) if is_function else substitute(value, bindings)
    is_sure = how is not Fit.MAYBE and wanted != UNKNOWN
    return Referent(symbol, value, "typed" if is_sure else "name-only", receiver, is_fixed=True)
