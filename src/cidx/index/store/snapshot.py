"""The read side's whole view of the index: one generation, inside one read transaction."""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any, Literal, TypeVar

import apsw
from msgspec import json

from cidx.errors import Cancelled, IndexDamaged
from cidx.facts import codec
from cidx.facts.files import File, FileTable, Layout
from cidx.facts.model import Interface
from cidx.facts.outline import Outline
from cidx.facts.stores import Libraries, Store
from cidx.index.store.cache import BoundedCache
from cidx.index.terms.words import name_key, word_keys

T = TypeVar("T")
Posting = Literal["words", "names", "concepts"]

_LAST_CHARACTER = "\U0010ffff"
_SEPARATORS = dict.fromkeys([*range(33), 127], " ")  # a key that held one would be a phrase, which FTS5 refuses
_MEGABYTE = 1 << 20
_BODY_WEIGHT = 2500  # bytes, besides those that grow with it
_DEFINITION_WEIGHT = 450  # bytes, decoded and with the outline's tables


class Caches:
    """What outlives a generation, because it is keyed by file id."""

    def __init__(self) -> None:
        self.outlines: BoundedCache[Outline] = BoundedCache(80 * _MEGABYTE)
        self.interfaces: BoundedCache[Interface] = BoundedCache(30 * _MEGABYTE)
        self.bodies: BoundedCache[codec.Body] = BoundedCache(34 * _MEGABYTE)
        self.lines: BoundedCache[list[str]] = BoundedCache(6 * _MEGABYTE)
        self.lasting: dict[Hashable, Any] = {}

    def forget(self, file_id: int) -> None:
        for cache in (self.outlines, self.interfaces, self.bodies, self.lines):
            cache.discard(file_id)


class Snapshot:
    """Belongs to one query on one thread. Lists of files come sorted by path, and lists of ids in no stable order."""

    def __init__(
        self,
        connection: apsw.Connection,
        table: FileTable,
        shared: dict[Hashable, Any],
        caches: Caches,
        cancelled: threading.Event,
    ) -> None:
        self._connection = connection
        self._table = table
        self._shared = shared
        self._caches = caches
        self._cancelled = cancelled
        self._gaps: set[str] = set()
        self.by_id = table.by_id
        self.by_path = table.by_path
        self.closing = ExitStack()  # what is to be done when the query ends
        self.libraries: Libraries | None = None  # with these, a library's file is read like any other

    @property
    def layout(self) -> Layout:
        return self._table.layout

    def checkpoint(self) -> None:
        """Long loops call this, so that a cancelled call stops."""
        if self._cancelled.is_set():
            raise Cancelled

    def note_gap(self, *notes: str) -> None:
        """Names what may keep this query's answer from being complete, such as a manifest that cannot be read."""
        self._gaps.update(notes)

    @property
    def gaps(self) -> tuple[str, ...]:
        return tuple(sorted(self._gaps))

    def with_gaps(self, make: Callable[[], T]) -> tuple[T, tuple[str, ...]]:
        """A value and the gaps noted while it was made. Whoever keeps the value notes them again at each use."""
        earlier, self._gaps = self._gaps, set()
        try:
            return make(), self.gaps
        finally:
            earlier |= self._gaps
            self._gaps = earlier

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        """A value that all queries share until any file changes, with its gaps. It must not hold on to a snapshot."""
        value, gaps = _remembered(self._shared, key, lambda: self.with_gaps(make))
        self._gaps.update(gaps)
        return value

    def lasting(self, key: Hashable, make: Callable[[], T]) -> T:
        """A value that lives as long as the index: it brings itself up to date by file id, under its own lock."""
        return _remembered(self._caches.lasting, key, make)

    def text(self, file: File) -> bytes:
        """UTF-8, with `\\n` for CRLF."""
        if file.store:
            return self._library(file).text(file)
        return codec.unpack(self._part("sources", file))

    def texts(self, files: Iterable[File]) -> Iterator[tuple[File, bytes]]:
        """Each file with its text, in the order given. A query for each would take longer than inflating it."""
        query = "SELECT file, data FROM json_each(?) AS wanted CROSS JOIN sources ON file = wanted.value"
        for batch in _batches(files):
            self.checkpoint()
            rows = dict(self._connection.execute(query, (json.encode([file.id for file in batch]).decode(),)))
            for file in batch:
                yield file, codec.unpack(_present(rows.get(file.id), "sources", file))

    def lines(self, file: File) -> list[str]:
        """Line N is at index N - 1."""
        if file.store:
            return self._library(file).lines(file)
        lines = self._caches.lines.get(file.id)
        if lines is None:
            lines = self.text(file).decode().split("\n")[: file.line_count]
            self._caches.lines.put(file.id, lines, file.size + 60 * file.line_count)
        return lines

    def outline(self, file: File) -> Outline:
        if file.store:
            return self._library(file).outline(file)
        outline = self._caches.outlines.get(file.id)
        if outline is None:
            outline = Outline(codec.decode_definitions(self._part("definitions", file)))
            self._caches.outlines.put(file.id, outline, _DEFINITION_WEIGHT * (1 + file.definition_count))
        return outline

    def interface(self, file: File) -> Interface:
        if file.store:
            return self._library(file).interface(file)
        interface = self._caches.interfaces.get(file.id)
        if interface is None:
            data = self._part("interfaces", file)
            interface = self._caches.interfaces.put(file.id, codec.decode_interface(data), 200 + 6 * len(data))
        return interface

    def body(self, file: File) -> codec.Body:
        if file.store:
            return self._library(file).body(file)
        body = self._caches.bodies.get(file.id)
        if body is None:
            body = codec.Body(self._part("bodies", file))
            self._caches.bodies.put(file.id, body, _BODY_WEIGHT + 3 * body.size // 2)
        return body

    def forget_facts(self) -> None:
        """For an index that is seldom asked twice about one file."""
        self._caches.outlines.clear()
        self._caches.bodies.clear()

    def passages(self, file: File) -> bytes:
        """What `concept_keys` kept for this file."""
        return self._part("passages", file)

    def signatures(self, after_id: int = 0) -> Iterator[tuple[int, bytes]]:
        """The id and n-gram signature of each file added since a given one, by id."""
        query = "SELECT file, data FROM signatures WHERE file > ? ORDER BY file"
        return iter(self._connection.execute(query, (after_id,)))

    def defining(self, name: str) -> list[File]:
        """The files that may define a name, in any case."""
        return self.files_of(self.posted("names", [name_key(name)]))

    def mentioning(self, name: str) -> list[File]:
        """The files that may hold a name as a word, in any case, comments and strings included."""
        keys = word_keys(name)
        return self.files_of(self.posted("words", keys) if keys else self.by_id)

    def files_of(self, ids: Iterable[int]) -> list[File]:
        return sorted(map(self.by_id.__getitem__, ids), key=lambda file: file.path)

    def posted(self, table: Posting, keys: Sequence[str]) -> list[int]:
        """The ids of the files that posted all of these keys."""
        query = f"SELECT json_group_array(rowid) FROM {table} WHERE {table} MATCH ?"
        ids: list[int] = json.decode(self._connection.execute(query, (_all_of(keys),)).get)
        return ids

    def count_posted(self, table: Posting, key: str) -> int:
        query = f"SELECT count(*) FROM {table} WHERE {table} MATCH ?"
        count: int = self._connection.execute(query, (_all_of([key]),)).get
        return count

    def posted_by_prefix(self, table: Posting, prefix: str) -> dict[str, list[int]]:
        """Each key that starts so, in order, with the ids of the files that posted it."""
        query = f"SELECT term, json_group_array(doc) FROM {table}_entries WHERE term >= ? AND term < ? GROUP BY term"
        rows = self._connection.execute(query, (prefix, prefix + _LAST_CHARACTER))
        return {key: json.decode(ids) for key, ids in rows}

    def keys(self, table: Posting, prefix: str, limit: int = -1) -> list[tuple[str, int]]:
        """The keys that start so, in order, each with the number of files that posted it."""
        query = f"SELECT term, doc FROM {table}_keys WHERE term >= ? AND term < ? AND doc > 0 LIMIT ?"
        return list(self._connection.execute(query, (prefix, prefix + _LAST_CHARACTER, limit)))

    def digests(self) -> dict[str, str]:
        """The hash of every file's content by its path, those that are not indexed included."""
        query = "SELECT json_group_object(path, hex(digest)) FROM files"
        return self.shared(__name__, lambda: json.decode(self._connection.execute(query).get, type=dict[str, str]))

    def skipped(self) -> dict[str, str]:
        """The files that are not indexed, such as binary ones, with the reason."""
        return dict(self._connection.execute("SELECT path, problem FROM files WHERE NOT is_text ORDER BY path"))

    def withheld(self) -> dict[str, str]:
        """Those of the skipped files that are not binary."""
        query = "SELECT path, problem FROM files WHERE NOT is_text AND problem != 'binary' ORDER BY path"
        return dict(self._connection.execute(query))

    def _library(self, file: File) -> Store:
        assert self.libraries
        return self.libraries.store(file.store)

    def _part(self, table: str, file: File) -> bytes:
        self.checkpoint()
        data = self._connection.execute(f"SELECT data FROM {table} WHERE file = ?", (file.id,)).get
        return _present(data, table, file)


def _present(data: object, table: str, file: File) -> bytes:
    if not isinstance(data, bytes):
        raise IndexDamaged(f"{file.path} is missing from {table}")
    return data


def _batches(files: Iterable[File]) -> Iterator[list[File]]:
    """About a megabyte of text each."""
    batch, size = list[File](), 0
    for file in files:
        batch.append(file)
        if (size := size + file.size) >= _MEGABYTE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _all_of(keys: Sequence[str]) -> str:
    words = filter(None, " ".join(keys).translate(_SEPARATORS).split(" "))
    return " ".join('"' + word.replace('"', '""') + '"' for word in words) or '""'


def _remembered(values: dict[Hashable, Any], key: Hashable, make: Callable[[], T]) -> T:
    if key not in values:
        values.setdefault(key, make())
    value: T = values[key]
    return value
