"""Brings an index up to date before each answer, and says how far it got."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable

from msgspec import Struct

from cidx.errors import UserError
from cidx.index.source.content import Source
from cidx.index.store.database import Database
from cidx.index.store.index import Index
from cidx.index.sync.health import Health
from cidx.index.sync.indexer import Indexer
from cidx.index.sync.observers import Observer, RootMissing

Progress = Callable[[int, int], None]
"""Called with the number of files done, and their total."""

_PROGRESS_INTERVAL = 0.1
_FAILURES_TO_GIVE_UP = 3


class Freshness(Struct, frozen=True):
    database: Database
    fresh: bool
    equal_at: float  # the monotonic time at which the index was last known to equal its source
    notes: tuple[str, ...] = ()
    is_building: bool = False


class Synchroniser:
    def __init__(self, index: Index, source: Source, observer: Observer) -> None:
        self.index = index
        self.health = Health(index.folder)
        self.indexer = Indexer(index, source, self.health)
        self.observing = threading.Lock()
        self._source = source
        self._observer = observer
        self._equal_at = time.monotonic()

    def refresh(
        self, patience: float | None = None, progress: Progress | None = None, most_files: float = math.inf
    ) -> Freshness:
        """Waits until every write before this call is in the index, or for `patience` seconds at most.

        If that would take more than `most_files` files, it only lists them, and says that it is building.
        """
        arrived = time.monotonic()
        deadline = None if patience is None else arrived + patience
        behind = self._catch_up(arrived, deadline)
        database = self.indexer.ledger().database
        if not behind and len(backlog := self.indexer.backlog) > most_files:
            if progress:
                progress(backlog.done, backlog.done + len(backlog))
            return Freshness(database, False, arrived, self._source.gaps(), is_building=True)
        while not behind:
            behind = self._wait(deadline, progress)
            waited_for, database = database, self.indexer.ledger().database
            if database is waited_for:
                break
        if not behind:
            self._equal_at = max(self._equal_at, arrived)
        notes = (behind, *self._source.gaps(), self.index.note, *self.health.notes())
        return Freshness(database, not behind, self._equal_at, tuple(filter(None, notes)))

    def close(self) -> None:
        self.indexer.close()
        self.index.close()
        self.health.close()

    def _catch_up(self, arrived: float, deadline: float | None) -> str:
        if not self.observing.acquire(timeout=-1 if deadline is None else max(0.0, deadline - arrived)):
            return "Index incomplete: still listing the files. Ask again shortly."
        try:
            # In this order, so that a file which another process has added is known here before it is judged.
            foreign = self.indexer.written_by_others()
            self._observer.catch_up(self.indexer, arrived)
            self.indexer.queue(foreign)
        except RootMissing as missing:
            return str(missing)
        finally:
            self.observing.release()
        return ""

    def _wait(self, deadline: float | None, progress: Progress | None) -> str:
        backlog = self.indexer.backlog
        ticket = backlog.ticket
        while not backlog.wait(ticket, _PROGRESS_INTERVAL):
            done, total = backlog.done, backlog.done + len(backlog)
            if backlog.closed or (deadline is not None and time.monotonic() > deadline):
                return f"Index incomplete: {done:,} of {total:,} files done, so results may be missing. Ask again."
            if deadline is None and (failures := self.health.notes(_FAILURES_TO_GIVE_UP)):
                raise UserError(f"{failures[0]} It keeps failing: run again with -v for details, or reinstall cidx.")
            if progress:
                progress(done, total)
        return ""
