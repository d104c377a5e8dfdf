"""The one worker process that parses libraries. It starts when a file is not in the cache, and ends when idle."""

from __future__ import annotations

import queue
import threading
from collections.abc import Sequence

from cidx.index.extract.job import Job
from cidx.index.extract.process import Worker, WorkerFailed
from cidx.index.store.record import Record

_IDLE_SECONDS = 60

_Reply = queue.SimpleQueue[list[Record] | None]


class _Parser:
    """A worker ends with the thread that started it, so it has one of its own."""

    def __init__(self) -> None:
        self._requests: queue.SimpleQueue[tuple[Sequence[Job], _Reply]] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._is_running = False

    def parse(self, jobs: Sequence[Job]) -> list[Record] | None:
        """None if no worker can be had."""
        reply: _Reply = queue.SimpleQueue()
        with self._lock:
            self._requests.put((jobs, reply))
            if not self._is_running:
                self._is_running = True
                threading.Thread(target=self._serve, name="cidx-libraries", daemon=True).start()
        return reply.get()

    def _serve(self) -> None:
        worker = Worker()
        while request := self._next():
            records = None
            try:
                records = worker.extract(request[0])
            except (WorkerFailed, OSError):
                continue
            finally:
                request[1].put(records)
        worker.close()

    def _next(self) -> tuple[Sequence[Job], _Reply] | None:
        try:
            return self._requests.get(timeout=_IDLE_SECONDS)
        except queue.Empty:
            with self._lock:
                self._is_running = not self._requests.empty()
                return self._requests.get() if self._is_running else None


parse = _Parser().parse
