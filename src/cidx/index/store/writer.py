"""Changes to the index, a batch of whole files at a time."""

from __future__ import annotations

from collections.abc import Callable

import apsw
from msgspec import Struct

from cidx.index.store.record import Record
from cidx.index.store.schema import PARTS, POSTINGS

_KEPT_REMOVALS = 5000  # a reader that is further behind loads the table of files afresh

Confirm = Callable[[str, bytes], int | None]
"""Given a path and its stored digest: the stamp to keep, or None if the tree has no such file."""


class Writer:
    """Valid inside one transaction. A file's new version gets a new id, and the old id goes in `removals`."""

    def __init__(self, connection: apsw.Connection) -> None:
        self._connection = connection

    def restamp(self, path: str, digest: bytes, stamp: int) -> bool:
        """Records that the stored content is still the file's. False if other content has been stored since."""
        self._connection.execute("UPDATE files SET stamp = ? WHERE path = ? AND digest = ?", (stamp, path, digest))
        return self._connection.changes() > 0

    def keep_confirmed(self, confirm: Confirm) -> None:
        foreign = []
        for path, digest in list(self._connection.execute("SELECT path, digest FROM files")):
            if (stamp := confirm(path, digest)) is None:
                foreign.append(path)
            else:
                self.restamp(path, digest, stamp)
        self.remove(foreign)

    def stored(self, path: str) -> Stored | None:
        return stored(self._connection, path)

    def remove(self, paths: list[str]) -> None:
        """Takes many paths, since FTS5 writes out a segment whenever row ids go backwards."""
        execute = self._connection.execute
        found = (execute("SELECT id, path, is_text FROM files WHERE path = ?", (path,)).fetchone() for path in paths)
        rows = sorted(row for row in found if row)
        if not rows:
            return
        self._connection.executemany("DELETE FROM files WHERE id = ?", [row[:1] for row in rows])
        self._connection.executemany("INSERT INTO removals (file, path) VALUES (?, ?)", [row[:2] for row in rows])
        execute("DELETE FROM removals WHERE number <= last_insert_rowid() - ?", (_KEPT_REMOVALS,))
        for table in (*PARTS, *POSTINGS):
            self._connection.executemany(f"DELETE FROM {table} WHERE rowid = ?", [row[:1] for row in rows if row[2]])

    def add(self, record: Record, stamp: int) -> int:
        """Stores a file that is not in the index, and returns its id."""
        execute = self._connection.execute
        is_text = record.source is not None
        row = (record.path, record.language, record.role, record.size, record.line_count, record.definition_count)
        execute(
            "INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*row, record.lengths, record.problem, is_text, record.digest, stamp),
        )
        file_id = self._connection.last_insert_rowid()
        if is_text:
            parts = (
                record.source,
                record.signature,
                record.passages,
                record.definitions,
                record.interface,
                record.body,
            )
            for table, data in zip(PARTS, parts, strict=True):
                execute(f"INSERT INTO {table} VALUES (?, ?)", (file_id, data))
            for table, keys in zip(POSTINGS, (record.word_keys, record.name_keys, record.concept_keys), strict=True):
                execute(f"INSERT INTO {table} (rowid, keys) VALUES (?, ?)", (file_id, keys))
        return file_id


class Stored(Struct, frozen=True):
    stamp: int
    digest: bytes


def stored(connection: apsw.Connection, path: str) -> Stored | None:
    row = connection.execute("SELECT stamp, digest FROM files WHERE path = ?", (path,)).fetchone()
    return Stored(*row) if row else None
