"""The thread that applies changes before anyone asks."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Callable

from cidx.errors import UserError
from cidx.index.sync.indexer import Indexer
from cidx.index.sync.observers import RootMissing
from cidx.index.sync.synchroniser import Synchroniser
from cidx.index.sync.watching import Watching
from cidx.index.watch.base import Watcher

_DEBOUNCE = 0.1
_SHORTEST_INTERVAL = 30.0
_REST_PER_SECOND_OF_SWEEP = 400  # keeps the periodic sweep near 0.25% of a core


class Background:
    def __init__(
        self, synchroniser: Synchroniser, observer: Watching, watcher: Watcher, interval: float = _SHORTEST_INTERVAL
    ) -> None:
        self._synchroniser = synchroniser
        self._observer = observer
        self._watcher = watcher
        self._interval = interval
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopped.set()
        self._watcher.interrupt()
        self._thread.join(1)
        self._watcher.close()
        self._observer.close()

    def _run(self) -> None:
        health, next_sweep = self._synchroniser.health, 0.0
        while not self._stopped.is_set():
            try:
                if time.monotonic() >= next_sweep:
                    cost = self._observe(self._observer.reconcile)
                    self._synchroniser.index.mark_used()
                    next_sweep = time.monotonic() + max(self._interval, cost * _REST_PER_SECOND_OF_SWEEP)
                elif self._watcher.wait(next_sweep - time.monotonic()) and not self._stopped.wait(_DEBOUNCE):
                    # A burst, such as a checkout, is taken in few large steps.
                    self._stopped.wait(self._observe(self._observer.take_events))
                health.recovered("watching")
            except Exception as error:
                next_sweep = 0.0
                if not self._stopped.is_set():
                    self._stopped.wait(health.failed("watching", error))

    def _observe(self, step: Callable[[Indexer], None]) -> float:
        """Returns the seconds that it took. A missing or oversized root is for the next call to report."""
        with self._synchroniser.observing:
            started = time.monotonic()
            with contextlib.suppress(RootMissing, UserError):
                self._synchroniser.indexer.ledger()  # read before the tree is, so that it is never the newer
                step(self._synchroniser.indexer)
            return time.monotonic() - started
