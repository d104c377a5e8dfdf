"""Files that are read, parsed and committed together."""

from __future__ import annotations

from collections.abc import Container

from cidx.index.extract.job import Job
from cidx.index.extract.process import Worker
from cidx.index.source.content import UNSETTLED, Content, Source
from cidx.index.store.record import Record
from cidx.index.store.writer import Stored, Writer
from cidx.index.sync.ledger import Ledger

_COSTLY = 1 << 20  # bytes; a log of this size may well have grown again by the time it is parsed


class Batch:
    def __init__(self, source: Source, ledger: Ledger) -> None:
        self._source = source
        self._ledger = ledger
        self._gone: list[str] = []
        self._same: dict[str, Content] = {}
        self._changed: dict[str, Content] = {}
        self._costly: dict[str, Stored | None] = {}  # with what the index held when each was read
        self.size = 0

    def look_at(self, path: str) -> None:
        """Compares the stamp, and then the content's hash."""
        stored, stamp = self._ledger.database.stored(path), self._source.stamp(path)
        if stored and stored.stamp == stamp:
            self._ledger.stamps[path] = stored.stamp
            return
        content = None if stamp is None else self._source.read(path, stored.digest if stored else None)
        if content is None:
            self._ledger.stamps.pop(path, None)
            if stored:
                self._gone.append(path)
        elif not stored or stored.digest != content.digest:
            self._changed[path] = content
            self.size += len(content.data)
            if len(content.data) >= _COSTLY:
                self._costly[path] = stored
        elif content.settled:
            self._same[path] = Content(content.stamp, content.digest)
        else:
            self._ledger.stamps[path] = UNSETTLED

    def commit(self, worker: Worker, restless: Container[str]) -> list[str]:
        """Returns the paths that changed again meanwhile. The `restless` ones are stored as read all the same."""
        if not (self._gone or self._same or self._changed):
            return []
        records = [Record(path, c.digest, c.problem) for path, c in self._changed.items() if c.problem]
        records += worker.extract([Job(path, c.digest, c.data) for path, c in self._changed.items() if not c.problem])
        with self._ledger.database.transaction() as writer:
            # Checked under the write lock, so that a slow process never puts old content over new.
            expected = {path: content.stamp for path, content in self._changed.items()} | dict.fromkeys(self._gone)
            again = {
                path for path, stamp in expected.items() if path not in restless and self._is_void(writer, path, stamp)
            }
            writer.remove([path for path in self._gone if path not in again])
            self._store(writer, [record for record in records if record.path not in again])
            again.update(path for path, c in self._same.items() if not writer.restamp(path, c.digest, c.stamp))
        stamps = {path: content.stamp_to_keep for path, content in (self._same | self._changed).items()}
        self._ledger.stamps.update((path, stamp) for path, stamp in stamps.items() if path not in again)
        return list(again)

    def _is_void(self, writer: Writer, path: str, stamp: int | None) -> bool:
        """Whether a file has changed since it was read. A costly one stands, unless another process has stored it."""
        if (now := self._source.stamp(path)) == stamp:
            return False
        return now is None or path not in self._costly or writer.stored(path) != self._costly[path]

    def _store(self, writer: Writer, records: list[Record]) -> None:
        stamps = {record.path: self._changed[record.path].stamp_to_keep for record in records}
        # Another process may have stored the same content in the meantime.
        new = [record for record in records if not writer.restamp(record.path, record.digest, stamps[record.path])]
        writer.remove([record.path for record in new])
        self._ledger.own_ids.update([writer.add(record, stamps[record.path]) for record in new])
