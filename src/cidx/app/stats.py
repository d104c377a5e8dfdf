"""What an index holds, and what it leaves out."""

from __future__ import annotations

import contextlib
import os
from collections import Counter

from msgspec import Struct

from cidx import languages
from cidx.app.render.frame import Origin
from cidx.app.tree import Tree
from cidx.index.source.working_tree import WorkingTree
from cidx.index.store.location import LIBRARIES
from cidx.index.store.snapshot import Snapshot
from cidx.index.sync.synchroniser import Progress
from cidx.index.watch import backend_name


class LanguageCount(Struct, frozen=True):
    files: int
    symbols: int


class LeftOut(Struct, frozen=True):
    path: str
    reason: str


class Stats(Struct, frozen=True):
    root: str
    index_path: str | None  # None when the index is held in memory
    index_bytes: int
    text_bytes: int
    files: int
    symbols: int
    languages: dict[str, LanguageCount]
    watcher: str
    libraries_path: str  # the facts of installed dependencies, which all projects share
    libraries_bytes: int
    skipped: list[LeftOut]
    not_parsed: list[LeftOut]
    notes: list[str]


def gather(tree: Tree, progress: Progress | None = None) -> Stats:
    def count(snapshot: Snapshot, origin: Origin) -> Stats:
        files = snapshot.files_of(snapshot.by_id)
        path = tree.index.current().path
        libraries = tree.index.cache / LIBRARIES
        return Stats(
            root=origin.root,
            index_path=str(path) if path else None,
            index_bytes=sum(_size(f"{path}{ending}") for ending in ("", "-wal")),
            text_bytes=sum(file.size for file in files),
            files=len(files),
            symbols=sum(file.definition_count for file in files),
            languages=_by_language(snapshot),
            watcher=backend_name(),
            libraries_path=str(libraries),
            libraries_bytes=sum(_size(str(each)) for each in libraries.glob("*/*/*")),
            skipped=[LeftOut(*entry) for entry in snapshot.skipped().items()],
            not_parsed=[LeftOut(file.path, file.problem) for file in files if file.problem],
            notes=list(dict.fromkeys((*origin.notes, *tree.synchroniser.health.published(), *_git_notes(tree)))),
        )

    return tree.read(count, progress)


def _by_language(snapshot: Snapshot) -> dict[str, LanguageCount]:
    files, symbols = Counter[str](), Counter[str]()
    for file in snapshot.by_id.values():
        language = languages.by_key(file.language)
        name = language.name if language else "text"
        files[name] += 1
        symbols[name] += file.definition_count
    return {name: LanguageCount(files[name], symbols[name]) for name in sorted(files, key=lambda n: (-files[n], n))}


def _git_notes(tree: Tree) -> list[str]:
    problem = tree.source.selection.git_problem if isinstance(tree.source, WorkingTree) else ""
    return [f"Git failed ({problem}), so the ignore files were read without it."] if problem else []


def _size(path: str) -> int:
    with contextlib.suppress(OSError):
        return os.path.getsize(path)
    return 0
