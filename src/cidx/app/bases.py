"""The revisions that a tree is compared with. Each has an index of its own, which starts as a copy of the tree's."""

from __future__ import annotations

import contextlib
import os
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Protocol

from cidx.app.tools.context import Base
from cidx.index.source.base import HEAD, find_base, in_inner_repositories, not_checked_out
from cidx.index.source.content import Source
from cidx.index.source.exclusions import IGNORE_FILE
from cidx.index.source.names import read_small
from cidx.index.store.database import Database
from cidx.index.store.index import STORE_ERRORS, Index
from cidx.index.store.snapshot import Snapshot
from cidx.index.sync.synchroniser import Synchroniser
from cidx.query.answers import Cut

_KEPT_OPEN = 2


class Indexed(Protocol):
    index: Index
    synchroniser: Synchroniser

    def close(self) -> None: ...


class Bases:
    def __init__(
        self, root: str, source: Source, open_commit: Callable[[str], Indexed], patience: float | None
    ) -> None:
        self._root = root
        self._source = source
        self._open_commit = open_commit
        self._patience = patience
        self._open: dict[str, Indexed] = {}  # the most recently used comes last
        self._readers: Counter[str] = Counter()
        self._lock = threading.Lock()

    @contextlib.contextmanager
    def compare(
        self, snapshot: Snapshot, commit: str | None, name: str, is_fresh: bool, cancelled: threading.Event | None
    ) -> Iterator[Base]:
        """The base of a snapshot, which is that of `commit` or else of the working tree."""
        base, note = find_base(self._root, name or HEAD, commit)
        notes = (note,) if note else ()
        if base is None:
            with contextlib.closing(Database(None)) as database, database.snapshot(cancelled) as nothing:
                yield Base(None, nothing, tuple(snapshot.layout.paths), notes)
            return
        with self._reading(base) as tree:
            state = tree.synchroniser.refresh(self._patience)
            snapshot.note_gap(*(Cut(f"In the base: {each}") for each in state.notes))
            try:
                with state.database.snapshot(cancelled) as old:
                    old.closing.callback(old.forget_facts)  # or a base would hold as much memory as the working tree
                    is_whole = is_fresh and state.fresh
                    paths = self._differing(old, snapshot, is_whole, is_checkout=commit is None)
                    yield Base(base, old, paths, notes, state.fresh)
            except STORE_ERRORS as error:  # either index may be the damaged one, so both are replaced
                tree.index.recover(state.database, error)
                raise

    def close(self) -> None:
        with self._lock:
            trees, self._open = self._open, {}
        for tree in trees.values():
            tree.close()

    def _differing(self, old: Snapshot, new: Snapshot, is_whole: bool, is_checkout: bool) -> tuple[str, ...]:
        """A file that one side lacks is added or removed only if that side is known to have no such file."""
        before, after = old.digests(), new.digests()
        paths = {path for path, _ in before.items() ^ after.items()}
        edited = {path for path in paths if path in old.by_path and path in new.by_path}
        added = {path for path in paths if path in new.by_path and path not in before and is_whole}
        removed = {path for path in paths if path in old.by_path and path not in after and is_whole}
        if added and is_checkout and (inner := in_inner_repositories(self._root, added)):
            added -= inner
            new.note_gap(
                f"Edits inside submodules and nested clones are not seen ({len(inner):,} files); pass targets."
            )
        if removed and is_checkout and self._source.gaps():
            removed -= not_checked_out(self._root)
        return tuple(sorted(edited | added | removed))

    @contextlib.contextmanager
    def _reading(self, commit: str) -> Iterator[Indexed]:
        key = f"{commit} {read_small(os.path.join(self._root, IGNORE_FILE))!r}"  # which decides the commit's files too
        with self._lock:
            tree = self._open[key] = self._open.pop(key) if key in self._open else self._open_commit(commit)
            self._readers[key] += 1
            idle = [self._open.pop(each) for each in list(self._open)[:-_KEPT_OPEN] if not self._readers[each]]
        try:
            for each in idle:
                each.close()
            yield tree
        finally:
            with self._lock:
                self._readers[key] -= 1
