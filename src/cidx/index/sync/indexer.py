"""Works off the backlog: one thread and one worker process per core, started when needed and ended when idle."""

from __future__ import annotations

import contextlib
import logging
import threading
import time
from collections import Counter
from collections.abc import Collection, Iterator

from cidx.index.children import cores
from cidx.index.extract.process import Worker
from cidx.index.source.content import Source
from cidx.index.store.index import STORE_ERRORS, Index
from cidx.index.sync.backlog import Backlog
from cidx.index.sync.batch import Batch
from cidx.index.sync.health import Health
from cidx.index.sync.ledger import Ledger

IDLE_SECONDS = 120.0

_MOST_LANES = 16  # one process does all the writing, and cannot keep up with more
_FILES_PER_LANE = 12  # fewer are done before another worker has started
_BATCH_FILES = 500
_BATCH_BYTES = 4 << 20
_TRIES = 3  # for a file that keeps changing while it is parsed
_WORTH_ORDERING = 200
_SECONDS_GIVING_WAY = 5.0  # before each batch, so that a stream of calls cannot stop the build

_log = logging.getLogger(__name__)


class Indexer:
    def __init__(self, index: Index, source: Source, health: Health, idle_seconds: float = IDLE_SECONDS) -> None:
        self.backlog = Backlog()
        self._index = index
        self._source = source
        self._health = health
        self._idle_seconds = idle_seconds
        self._ledger: Ledger | None = None
        self._lanes: dict[Worker, threading.Thread] = {}
        self._giving_way: set[Worker] = set()
        self._has_the_way = threading.Event()
        self._has_the_way.set()
        self._tries: Counter[str] = Counter()
        self._lock = threading.RLock()

    def ledger(self) -> Ledger:
        """Of the current index file. When that file is new to this process, every path is looked at again."""
        with self._lock:
            while True:
                database = self._index.current()
                if self._ledger and self._ledger.database is database:
                    return self._ledger
                try:
                    before, self._ledger = self._ledger, Ledger(database)
                except STORE_ERRORS as error:
                    self._index.recover(database, error)
                    continue
                if before:
                    self.queue({*self._source.paths(), *self._ledger.stamps}, for_everyone=True)

    def compare(self, listed: dict[str, int]) -> None:
        """Queues what differs from a full listing."""
        # A new file that was deleted while its batch commits is in neither the ledger nor the listing.
        vanished = [path for path in self.backlog.in_hand() if path not in listed]
        self.queue(self.ledger().differing(listed) + vanished)

    def written_by_others(self) -> Collection[str]:
        """The paths that other processes have changed since the last call."""
        ledger = self.ledger()
        try:
            paths = ledger.written_by_others()
            return self._every_path(ledger) if paths is None else paths
        except STORE_ERRORS as error:
            self._index.recover(ledger.database, error)
            return ()

    def queue(self, paths: Collection[str], for_everyone: bool = False) -> None:
        if paths:
            self.backlog.add(_most_useful_first(paths), for_everyone)
            self._start_lanes()

    @contextlib.contextmanager
    def giving_way(self) -> Iterator[None]:
        """Holds back new batches for a while, and lowers the priority of the present workers.

        Those end with the backlog, so that saves get new ones.
        """
        with self._lock:
            for worker in self._lanes.keys() - self._giving_way:
                worker.give_way()
                self._giving_way.add(worker)
        self._has_the_way.clear()
        try:
            yield
        finally:
            self._has_the_way.set()

    def close(self) -> None:
        self.backlog.close()
        with self._lock:
            lanes = dict(self._lanes)
        for worker in lanes:
            worker.kill()
        for thread in lanes.values():
            thread.join(1)

    def _every_path(self, ledger: Ledger) -> set[str]:
        return {*self._source.paths(), *ledger.database.stamps()[0]}

    def _start_lanes(self) -> None:
        with self._lock:
            wanted = min(cores(), _MOST_LANES, 1 + len(self.backlog) // _FILES_PER_LANE)
            while len(self._lanes) < wanted and not self.backlog.closed:
                worker = Worker()
                self._lanes[worker] = threading.Thread(target=self._run_lane, args=(worker,), daemon=True)
                self._lanes[worker].start()

    def _run_lane(self, worker: Worker) -> None:
        try:
            while not self.backlog.closed:
                self._has_the_way.wait(_SECONDS_GIVING_WAY)
                if (path := self.backlog.take(0 if worker in self._giving_way else self._idle_seconds)) is not None:
                    self._do_batch(worker, path)
                    continue
                with self._lock:
                    if not self.backlog or len(self._lanes) > 1:
                        del self._lanes[worker]
                        self._giving_way.discard(worker)
                        return
        finally:
            worker.close()

    def _do_batch(self, worker: Worker, first: str) -> None:
        paths = [first]
        again, pause = paths, 0.0
        try:
            ledger = self.ledger()
            try:
                again = self._fill_and_commit(Batch(self._source, ledger), worker, paths)
            except STORE_ERRORS as error:
                if not self.backlog.closed:
                    self._index.recover(ledger.database, error)
                    self.ledger()
            else:
                self._health.recovered("indexing")
        except Exception as error:
            if not self.backlog.closed:
                pause = self._health.failed("indexing", error)
        self.backlog.finish(paths, again)
        time.sleep(pause)

    def _fill_and_commit(self, batch: Batch, worker: Worker, paths: list[str]) -> list[str]:
        """Batches start small, to give way soon, and end small, so that the lanes finish together."""
        most = min(_BATCH_FILES, _FILES_PER_LANE + min(self.backlog.done, len(self.backlog) // (2 * cores())))
        batch.look_at(paths[0])
        while len(paths) < most and batch.size < _BATCH_BYTES and (path := self.backlog.take()) is not None:
            paths.append(path)
            batch.look_at(path)
        again = batch.commit(worker, restless={path for path in paths if self._tries[path] >= _TRIES - 1})
        for path in set(paths).difference(again):
            del self._tries[path]
        self._tries.update(again)
        _log.debug("looked at %d files, %d to go", len(paths), len(self.backlog) - len(paths))
        return again


def _most_useful_first(paths: Collection[str]) -> list[str]:
    """Source before tests and docs, so that answers during a build are already useful."""
    if len(paths) < _WORTH_ORDERING:
        return sorted(paths)
    from cidx.facts.model import ROLE_ORDER
    from cidx.index.roles import role_of
    from cidx.languages import detect

    ranks: dict[tuple[str, str], int] = {}

    def rank(path: str) -> tuple[int, str]:
        kind = (path.rpartition("/")[0], path.rpartition(".")[2])
        if kind not in ranks:
            ranks[kind] = ROLE_ORDER[role_of(path, b"", detect(path))]
        return ranks[kind], path

    return sorted(paths, key=rank)
