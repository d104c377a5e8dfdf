"""The observer of a working tree that is being served."""

from __future__ import annotations

import os
import time
from collections.abc import Callable

from cidx.index.children import cores
from cidx.index.source.sweepers import Sweepers
from cidx.index.source.tracker import Tracker
from cidx.index.source.working_tree import WorkingTree
from cidx.index.sync.indexer import Indexer
from cidx.index.sync.observers import RootMissing
from cidx.index.sync.pacing import Pacing
from cidx.index.watch.base import Watcher


class Watching:
    """Trusts events alone only when the watcher is exact. Otherwise each call takes a sweep, or shares one."""

    def __init__(self, tree: WorkingTree, watcher: Watcher) -> None:
        self._tree = tree
        self._watcher = watcher
        self._tracker = Tracker(tree, watcher.watch, watcher.unwatch)
        self._sweepers = Sweepers(cores())
        self._pacing = Pacing(tree.root)
        self._swept_at: float | None = None

    def catch_up(self, indexer: Indexer, since: float) -> None:
        self.take_events(indexer)
        indexer.queue(self._pacing.release())
        if not self._watcher.is_exact and (self._swept_at or 0) <= since:
            self._compare(indexer, lambda: self._tracker.sweep(self._sweepers.stamps_in))

    def take_events(self, indexer: Indexer) -> None:
        hints = self._watcher.drain()
        self._require_root()
        if hints is None or self._swept_at is None:
            self._compare(indexer, self._tracker.relist)
            return
        swept_at, self._swept_at = self._swept_at, None  # should this fail, the drained events are lost
        changed = self._tracker.absorb(hints)
        if changed is None:
            self._compare(indexer, self._tracker.sweep)
            indexer.queue([path for path in hints if path in self._tree.members])
        else:
            indexer.queue(self._pacing.let_through(changed))
            self._swept_at = swept_at

    def reconcile(self, indexer: Indexer) -> None:
        """Lists everything afresh, whatever the events said."""
        self._swept_at = None
        self.take_events(indexer)

    def close(self) -> None:
        self._sweepers.close()

    def _compare(self, indexer: Indexer, listing: Callable[[], dict[str, int]]) -> None:
        started, self._swept_at = time.monotonic(), None
        stamps = listing()
        self._require_root()
        indexer.compare(stamps)
        self._swept_at = started

    def _require_root(self) -> None:
        if not os.path.isdir(self._tree.root):
            self._swept_at = None
            raise RootMissing(f"{self._tree.root} has been moved or deleted; this is its last known state.")
