"""The two views that flow works with, and its searches of the index, which count as steps."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable

from msgspec import Struct

from cidx.facts.files import File
from cidx.facts.model import INHERIT, ROLE_ORDER, TYPE_KINDS
from cidx.semantics.db import Db
from cidx.semantics.flow.solver import Solver, Source
from cidx.semantics.values import Symbol, Value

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
    """The likeliest files whose code uses a name: the symbol's own, then source, then those close by."""
    return db.memo.get(("files near", name, home), list[File](), _files_near, db, name, home)


def _files_near(db: Db, name: str, home: File) -> list[File]:
    folders = [home.path[: match.end()] for match in re.finditer("/", home.path)]

    def distance(file: File) -> tuple[bool, int, int]:
        return file != home, ROLE_ORDER[file.role], -sum(map(file.path.startswith, folders))

    holders, family = db.store.mentioning(name), db.family(home)
    kin = sorted((each for each in holders if not each.problem and db.family(each) == family), key=distance)
    db.memo.steps += len(holders) // POSTINGS_PER_STEP + min(len(kin), _MOST_FILES) * _STEPS_PER_FILE
    return [each for each in kin[:_MOST_FILES] if name in db.body(each).names or each == home]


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
