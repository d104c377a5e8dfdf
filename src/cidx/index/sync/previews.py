"""Keeps a preview for as long as a build lasts."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterator

from cidx.errors import NeedsIndex
from cidx.index.source.content import Source
from cidx.index.store.snapshot import Snapshot
from cidx.index.sync.indexer import Indexer
from cidx.index.sync.preview import Preview

_SECONDS_FOR_ANOTHER_CALL = 3.0


class Previews:
    def __init__(self, source: Source, indexer: Indexer) -> None:
        self._source = source
        self._indexer = indexer
        self._preview: Preview | None = None
        self._lock = threading.Lock()

    @contextlib.contextmanager
    def snapshot(self, cancelled: threading.Event | None) -> Iterator[Snapshot]:
        if not self._lock.acquire(timeout=_SECONDS_FOR_ANOTHER_CALL):
            raise NeedsIndex
        try:
            if self._preview is None:
                self._preview = Preview(self._source)
                threading.Thread(target=self._end_with_build, args=(self._preview,), daemon=True).start()
            with self._indexer.giving_way():
                snapshot = self._preview.snapshot(cancelled or threading.Event())
                with snapshot.closing:
                    yield snapshot
        finally:
            self._lock.release()

    def _end_with_build(self, preview: Preview) -> None:
        self._indexer.backlog.wait(self._indexer.backlog.ticket, threading.TIMEOUT_MAX)
        with self._lock:
            self._preview = None
            preview.close()
