"""How a shell script finds names: in itself, and in the scripts that it sources."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts.expressions import Name, Space
from cidx.facts.files import File
from cidx.facts.model import Import, Use
from cidx.semantics import modules, presets
from cidx.semantics.db import Db
from cidx.semantics.values import UNKNOWN, Meaning, Module, Symbol, Value, defined_by


def _find_module(db: Db, file: File, entry: Import) -> Value:
    """A path is tried beside the script, then as the end of exactly one path. Bats adds `.bash` to it."""
    for written in (entry.module, f"{entry.module}.bash"):
        neighbour = modules.beside(db, file, written)
        paths = [neighbour.path] if neighbour else db.store.layout.ending_in(written.rpartition("./")[2])
        if len(paths) == 1:
            return Module(written, (db.store.by_path[paths[0]],))
    return UNKNOWN


def _own(db: Db, file: File, name: str) -> Meaning:
    """A function is global wherever it is defined."""
    return defined_by(db.named(file, name))


def _sourced(db: Db, file: File, name: str) -> Meaning:
    """The script that is sourced last wins."""
    return modules.starred(db, file, reversed(db.interface(file).imports), name)


def _could_be(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    """Variables and functions do not share their names."""
    return (symbol.definition.kind == "variable") == (isinstance(use.target, Name) and use.target.space == Space.VALUE)


PROFILE = replace(
    presets.EVIDENT,
    members_anywhere=False,
    has_inheritance=False,
    find_module=_find_module,
    find_export=lambda db, file, name: _own(db, file, name) or _sourced(db, file, name),
    lookup=(lambda db, file, name: _own(db, file, name.name), lambda db, file, name: _sourced(db, file, name.name)),
    could_be=_could_be,
)
