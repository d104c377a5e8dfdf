"""Which files an `#include` brings in. The compiler's search path is unknown, so paths match by their ends."""

from __future__ import annotations

import posixpath

from msgspec import Struct

from cidx.facts.files import File
from cidx.languages.c.words import USING
from cidx.semantics.db import Db

# Following every include of every file that uses a name would take seconds in a large tree.
_MOST_FOLLOWED = 40


class Reach(Struct, frozen=True):
    ids: frozenset[int]
    is_complete: bool


class Includes:
    """For one query."""

    def __init__(self, db: Db) -> None:
        self._db = db
        self._by_ending: dict[str, list[File]] = {}
        self._direct: dict[int, list[File]] = {}
        self._reach: dict[int, Reach] = {}
        self._outside: dict[int, frozenset[str]] = {}

    def direct(self, file: File) -> list[File]:
        if file.id not in self._direct:
            entries = (entry for entry in self._db.interface(file).imports if not entry.flags & USING)
            self._direct[file.id] = [each for entry in entries for each in self._named(file, entry.module)]
        return self._direct[file.id]

    def reach(self, file: File) -> Reach:
        """The files that it includes, directly or not, the nearest first and up to a limit."""
        if file.id not in self._reach:
            found, ids = [file], {file.id}
            for includer in found:
                if len(found) > _MOST_FOLLOWED:
                    break
                for each in self.direct(includer):
                    if each.id not in ids:
                        ids.add(each.id)
                        found.append(each)
            self._reach[file.id] = Reach(frozenset(ids), len(found) <= _MOST_FOLLOWED)
        return self._reach[file.id]

    def outside_folders(self, file: File) -> frozenset[str]:
        """The first folders in the paths that it includes, itself or through its own headers, and that lead nowhere."""
        if file.id not in self._outside:
            entries = (
                (each, entry) for each in (file, *self.direct(file)) for entry in self._db.interface(each).imports
            )
            missing = (
                entry.module for each, entry in entries if "/" in entry.module and not self._named(each, entry.module)
            )
            self._outside[file.id] = frozenset(path.partition("/")[0] for path in missing)
        return self._outside[file.id]

    def names(self, file: File, other: File) -> bool:
        """Whether one file has an include with the other's file name."""
        name = posixpath.basename(other.path)
        return any(entry.module.endswith(name) for entry in self._db.interface(file).imports)

    def _named(self, file: File, written: str) -> list[File]:
        by_path = self._db.store.by_path
        beside = f"{file.path.rpartition('/')[0]}/{written}".lstrip("/")
        if neighbour := by_path.get(posixpath.normpath(beside) if "./" in written else beside):
            return [neighbour]
        if written not in self._by_ending:
            ending = "/" + written.rpartition("./")[2]
            namesakes = self._db.store.layout.by_name.get(posixpath.basename(written), ())
            self._by_ending[written] = [
                by_path[path] for path in namesakes if f"/{path}".endswith(ending) or ending.endswith(f"/{path}")
            ]
        found = self._by_ending[written]
        return found if len(found) < 2 else _nearest(file, written, found)


def includes_of(db: Db) -> Includes:
    return db.memo.get(("includes", db), None, Includes, db) or Includes(db)


def _nearest(file: File, written: str, headers: list[File]) -> list[File]:
    """Those of the innermost project around a file: `tools/include` serves `tools`, and `include` all the rest."""
    projects = [f"/{each.path}".removesuffix(written).partition("/include/")[0].rstrip("/") + "/" for each in headers]
    innermost = max((each for each in projects if f"/{file.path}".startswith(each)), key=len, default=None)
    return [each for each, project in zip(headers, projects, strict=True) if innermost in (project, None)]
