"""The two views that flow works with, and its searches of the index, which count as steps."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable

from msgspec import Struct

from cidx.facts.files import File
from cidx.facts.model import INHERIT, ROLE_ORDER, TYPE_KINDS
from cidx.semantics.db import Db
from cidx.semantics.flow.solver import Solver, Source
from cidx.semantics.values import Object, Symbol, Value

_MOST_FILES = 40  # that are read for one name
_MOST_HEIRS = 48
_STEPS_PER_FILE = 4
POSTINGS_PER_STEP = 16


class View(Struct, frozen=True, eq=False):
    plain: Db  # knows nothing of flow, and so can say where to look
    flowing: Db  # adds what has reached each place
    solver: Solver

    def read(self, find: Callable[..., Iterable[Source]], *about: Hashable) -> Value:
        return self.solver.read(find, *about, using=self)


def files_near(db: Db, name: str, home: File) -> list[File]:
    """The likeliest files whose code uses a name."""
    return [each for each in nearest_holders(db, name, home) if name in db.body(each).names or each == home]


def nearest_holders(db: Db, name: str, home: File) -> list[File]:
    """The likeliest files that hold a name as a word: the symbol's own, then source, then those close by."""
    return db.memo.get(("holders", name, home), list[File](), _nearest_holders, db, name, home)


def _nearest_holders(db: Db, name: str, home: File) -> list[File]:
    folders = [home.path[: match.end()] for match in re.finditer("/", home.path)]

    def distance(file: File) -> tuple[bool, int, int]:
        return file != home, ROLE_ORDER[file.role], -sum(map(file.path.startswith, folders))

    kin = sorted(holders(db, name, home), key=distance)
    db.memo.steps += min(len(kin), _MOST_FILES) * _STEPS_PER_FILE
    return kin[:_MOST_FILES]


def holders(db: Db, name: str, like: File) -> list[File]:
    """The parsed files of a family that may hold a name."""
    return db.memo.get(("all holders", name, db.family(like)), list[File](), _holders, db, name, db.family(like))


def _holders(db: Db, name: str, family: str) -> list[File]:
    files = db.store.mentioning(name)
    db.memo.steps += len(files) // POSTINGS_PER_STEP
    return [each for each in files if not each.problem and db.family(each) == family]


def names_in(db: Db, file: File, symbol: Symbol) -> list[str]:
    """Its own, and those that a file may import it as."""
    aliases = (each.alias for each in db.interface(file).imports if each.name == symbol.name)
    return list(dict.fromkeys((symbol.name, *aliases)))


def heirs(db: Db, base: Symbol) -> list[Symbol]:
    """The nearest types that derive from one."""
    found = [base]
    for each in found:
        if len(found) > _MOST_HEIRS:
            break
        found += [heir for heir in direct_heirs(db, each) if heir not in found]
    return found[1 : _MOST_HEIRS + 1]


def relatives(db: Db, kind: Symbol) -> set[Symbol] | None:
    """Every class that an instance of this one can be an instance of. None if a limit may have hidden some."""
    below = (kind, *heirs(db, kind))
    counts = (len(holders(db, each.name, each.file)) for each in below)
    if len(below) > _MOST_HEIRS or any(not 0 < each <= _MOST_FILES for each in counts):
        return None
    return {*below, *(each.symbol for one in below for each in db.lineage(one) if isinstance(each, Object))}


def direct_heirs(db: Db, base: Symbol) -> list[Symbol]:
    return [] if base.file.store else db.memo.get(("heirs", base), list[Symbol](), _direct_heirs, db, base)


def _direct_heirs(db: Db, base: Symbol) -> list[Symbol]:
    found: dict[Symbol, None] = {}
    for file in files_near(db, base.name, base.file):
        uses = (use for name in names_in(db, file, base) for use in db.body(file).uses(name))
        for line in (use.line for use in uses if use.kind == INHERIT):
            around = db.enclosing(file, db.outline(file).enclosing(line))
            heir = next((each for each in around if each.definition.kind in TYPE_KINDS | {"module"}), None)
            if heir and db.is_subtype(heir, base):
                found[heir] = None
    return list(found)
