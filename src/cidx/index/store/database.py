"""One index file, with its connections."""

from __future__ import annotations

import contextlib
import os
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

import apsw

from cidx.index.store import generations, location
from cidx.index.store.generations import Generation, Mark
from cidx.index.store.schema import SCHEMA
from cidx.index.store.snapshot import Caches, Snapshot
from cidx.index.store.writer import Confirm, Stored, Writer, stored

PATIENCE = 15.0  # seconds for which another process may hold the write lock without committing anything

_IDLE_READERS = 4
_FLAGS = apsw.SQLITE_OPEN_READWRITE | apsw.SQLITE_OPEN_URI


class Database:
    """Any thread may read or write. With no path, the index is held in memory, and starts as `seed`."""

    def __init__(self, path: Path | None, patience: float = PATIENCE, seed: Path | None = None) -> None:
        self.path = path
        self._name = _name_of(path) if path else f"file:/cidx-{os.urandom(8).hex()}?vfs=memdb"
        self._patience = patience
        self._readers: list[apsw.Connection] = []
        self._writer: apsw.Connection | None = None
        self._write_lock = threading.Lock()
        self._read_lock = threading.Lock()
        self._generation: Generation | None = None
        self._caches = Caches()
        self._closed = False
        if path is None:
            self._writer = apsw.Connection(self._name, flags=_FLAGS | apsw.SQLITE_OPEN_CREATE)
            self._writer.set_busy_timeout(int(patience * 1000))
            if seed:  # a backup would bring the write-ahead log's mark, which a database in memory cannot have
                with contextlib.closing(apsw.Connection(_name_of(seed), flags=_FLAGS)) as source:
                    source.execute("VACUUM INTO ?", (self._name,))
            else:
                self._writer.execute(SCHEMA)

    @contextlib.contextmanager
    def snapshot(self, cancelled: threading.Event | None = None) -> Iterator[Snapshot]:
        with self._reading() as connection:
            with self._read_lock:  # the transaction's view is fixed by its first read, so generations only advance
                generation = self._generation = generations.advance(connection, self._generation, self._caches.forget)
            snapshot = Snapshot(
                connection, generation.table, generation.shared, self._caches, cancelled or threading.Event()
            )
            with snapshot.closing:
                yield snapshot

    @contextlib.contextmanager
    def transaction(self) -> Iterator[Writer]:
        """Holds SQLite's write lock, which is the only lock between processes."""
        with self._write_lock:
            if self._writer is None:
                self._writer = self._connect()
                self._writer.execute("PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 4194304").fetchall()
            connection = self._writer
            _begin_writing(connection)
            try:
                yield Writer(connection)
                connection.execute("COMMIT")
            finally:
                if connection.in_transaction:
                    connection.execute("ROLLBACK")

    def stamps(self) -> tuple[dict[str, int], Mark]:
        with self._reading() as connection:
            return generations.stamps(connection), generations.current_mark(connection)

    def stored(self, path: str) -> Stored | None:
        with self._reading() as connection:
            return stored(connection, path)

    def changes_since(self, then: Mark) -> tuple[Mark, list[tuple[int, str]], list[tuple[int, str]] | None]:
        """The present moment, and the ids and paths added and removed. None stands for too many to tell."""
        with self._reading() as connection:
            now = generations.current_mark(connection)
            if now == then:
                return now, [], []
            return now, generations.added_since(connection, then), generations.removed_since(connection, then, now)

    def dump(self) -> Iterator[tuple[str, str, object]]:
        """All that is stored, as `(path, part, value)`, free of ids and stamps."""
        from cidx.index.store.dump import dump

        with self._reading() as connection:
            yield from dump(connection)

    def close(self) -> None:
        """Readers in mid-query finish first, and close their own connections."""
        self._closed = True
        with self._write_lock:
            connections, self._readers, self._writer = [self._writer, *self._readers], [], None
        _close_all(connections)

    def _connect(self) -> apsw.Connection:
        connection = apsw.Connection(self._name, flags=_FLAGS)
        connection.set_busy_timeout(int(self._patience * 1000))
        return connection

    @contextlib.contextmanager
    def _reading(self) -> Iterator[apsw.Connection]:
        try:
            connection = self._readers.pop()
        except IndexError:
            connection = self._connect()
        reusable = False
        try:
            connection.execute("BEGIN")
            yield connection
            connection.execute("COMMIT")
            reusable = not self._closed and len(self._readers) < _IDLE_READERS
        finally:
            if reusable:
                self._readers.append(connection)
            else:
                _close_all([connection])


def create(folder: Path, seed: Path | None = None, confirm: Confirm | None = None) -> Path:
    """Adds an index file, empty or a copy of another less the files that are not confirmed.

    It appears under its name only when it is whole, so no reader ever sees another tree's files in it.
    """
    location.make_private(folder)
    partial = folder / f"{os.urandom(8).hex()}.partial"
    partial.touch(mode=0o600)
    try:
        with contextlib.closing(apsw.Connection(str(partial))) as connection:
            connection.execute(
                "PRAGMA page_size = 8192; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF"
            ).fetchall()
            if seed is None:
                connection.execute(f"BEGIN; {SCHEMA} COMMIT")
            else:
                _copy(seed, connection)
                if confirm:
                    connection.execute("BEGIN")
                    Writer(connection).keep_confirmed(confirm)
                    connection.execute("COMMIT")
            connection.execute("PRAGMA journal_mode = WAL").fetchall()
        path = location.next_file(folder)
        partial.replace(path)
    finally:
        location.remove_file(partial)
    return path


def _name_of(path: Path) -> str:
    """In a folder that cannot be written, SQLite can make no log. It needs none where no process has one."""
    if os.access(path.parent, os.W_OK) or os.path.exists(f"{path}-wal"):
        return str(path)
    return f"{path.as_uri()}?immutable=1"


def _copy(seed: Path, target: apsw.Connection) -> None:
    with contextlib.closing(apsw.Connection(_name_of(seed), flags=_FLAGS)) as source:
        source.set_busy_timeout(1000)
        with target.backup("main", source, "main") as backup:
            backup.step()


def _begin_writing(connection: apsw.Connection) -> None:
    """Waits for as long as others make progress."""
    while True:
        version = connection.execute("PRAGMA data_version").get
        try:
            connection.execute("BEGIN IMMEDIATE")
            return
        except apsw.BusyError:
            if version == connection.execute("PRAGMA data_version").get:
                raise


def _close_all(connections: Iterable[apsw.Connection | None]) -> None:
    for connection in connections:
        if connection:
            with contextlib.suppress(apsw.Error):
                connection.close(force=True)
