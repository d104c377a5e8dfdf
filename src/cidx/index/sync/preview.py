"""Answers during a large build, from the files themselves: all are read, and only those asked about are parsed.

What is parsed here is what the build will store, so an answer equals the finished index's. A question that needs more
than that, such as a concept search, raises `NeedsIndex` and waits for the build.
"""

from __future__ import annotations

import itertools
import threading
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, NoReturn

from msgspec import Struct, structs

from cidx.errors import NeedsIndex
from cidx.facts.files import File, FileTable
from cidx.index.children import cores
from cidx.index.extract.crew import Crew
from cidx.index.extract.job import Job
from cidx.index.extract.text import Text, read_text
from cidx.index.source.content import Source
from cidx.index.store.generations import ATTRIBUTES, role_override
from cidx.index.store.record import Record
from cidx.index.store.snapshot import Caches, Posting, Snapshot
from cidx.index.terms.grams import signature
from cidx.index.terms.words import is_posted, name_key

_MOST_FILES = 20_000  # more take longer to read than a call may wait
_MOST_BYTES = 256 << 20
_MOST_PARSED = 6 << 20  # for one call
_MOST_WORKERS = 4
_PARTS = {"definitions": "definitions", "interfaces": "interface", "bodies": "body"}


class _Entry(Struct):
    stamp: int
    file: File | None = None  # None if it is skipped
    text: Text | None = None
    job: Job | None = None
    folded: bytes = b""  # where its words are sought
    facts: Record | None = None
    problem: str = ""  # why it is skipped, unless it is binary


class Preview:
    """One call at a time uses it."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._crew: Crew | None = None
        self._entries: dict[str, _Entry] = {}
        self._ids = itertools.count(1)
        self._size = 0
        self._table = FileTable.of(())
        self._shared: dict[Hashable, Any] = {}
        self._caches = Caches()

    def snapshot(self, cancelled: threading.Event) -> Snapshot:
        """Of the files as they are now."""
        paths = self._source.paths()
        if self._size > _MOST_BYTES or len(paths) > _MOST_FILES:
            raise NeedsIndex
        self._crew = self._crew or Crew(min(cores(), _MOST_WORKERS))
        before = self._entries
        self._entries = {path: entry for path in paths if (entry := self._look_at(path, before))}
        if len(before) != len(self._entries) or any(before.get(p) is not e for p, e in self._entries.items()):
            self._table, self._shared = FileTable.of(self._files()), {}
        return _PreviewSnapshot(self._entries, self._crew, self._table, self._shared, self._caches, cancelled)

    def close(self) -> None:
        if self._crew:
            self._crew.close()

    def _look_at(self, path: str, before: dict[str, _Entry]) -> _Entry | None:
        if path in before and before[path].stamp == self._source.stamp(path):
            return before[path]
        if (content := self._source.read(path, None)) is None:
            return None
        self._size += len(content.data)
        if self._size > _MOST_BYTES:
            raise NeedsIndex
        if content.problem or (text := read_text(path, content.data)) is None:
            return _Entry(content.stamp_to_keep, problem=content.problem)
        key, size = text.language.key if text.language else "", len(text.data)
        # Whether it defines anything is not known yet, so it may.
        file = File(next(self._ids), path, key, text.role(), size, text.line_count, bool(key), b"", text.unparsable())
        job = Job(path, content.digest, content.data, facts_only=True)
        return _Entry(content.stamp_to_keep, file, text, job, text.worded().lower())

    def _files(self) -> list[File]:
        rules = {path: e.text.data for path, e in self._entries.items() if e.text and path.endswith(ATTRIBUTES)}
        files, override = [entry.file for entry in self._entries.values() if entry.file], role_override(rules)
        return [structs.replace(file, role=override(file.path, file.role)) for file in files] if override else files


class _NoDatabase:
    def __getattr__(self, name: str) -> NoReturn:
        raise NeedsIndex


class _PreviewSnapshot(Snapshot):
    def __init__(
        self,
        entries: dict[str, _Entry],
        crew: Crew,
        table: FileTable,
        shared: dict[Hashable, Any],
        caches: Caches,
        cancelled: threading.Event,
    ) -> None:
        absent: Any = _NoDatabase()
        super().__init__(absent, table, shared, caches, cancelled)
        self._entries = entries
        self._crew = crew
        self._parsed = 0

    def texts(self, files: Iterable[File]) -> Iterator[tuple[File, bytes]]:
        return ((file, self.text(file)) for file in files)

    def text(self, file: File) -> bytes:
        return super().text(file) if file.store else self._text(file).data

    def defining(self, name: str) -> list[File]:
        holders = [file for file in self.mentioning(name) if file.language and not file.problem]
        self._parse(holders)
        key = name_key(name)
        return [file for file in holders if any(name_key(each.name) == key for each in self.outline(file).definitions)]

    def posted(self, table: Posting, keys: Sequence[str]) -> list[int]:
        if table != "words":
            raise NeedsIndex
        import stringzilla

        entries = [entry for entry in self._entries.values() if entry.file]
        words = [key.lower().encode() for key in keys]
        for word in sorted(words, key=len, reverse=True):
            entries = [entry for entry in entries if stringzilla.contains(entry.folded, word)]
        return [e.file.id for e in entries if e.file and all(is_posted(word, e.folded) for word in words)]

    def signatures(self, after_id: int = 0) -> Iterator[tuple[int, bytes]]:
        return ((key, signature(self.text(self.by_id[key]))) for key in sorted(self.by_id) if key > after_id)

    def withheld(self) -> dict[str, str]:
        return dict(sorted((path, entry.problem) for path, entry in self._entries.items() if entry.problem))

    def _part(self, table: str, file: File) -> bytes:
        if table not in _PARTS:
            raise NeedsIndex
        self._parse([file])
        part: bytes = getattr(self._entries[file.path].facts, _PARTS[table])
        return part

    def _text(self, file: File) -> Text:
        text = self._entries[file.path].text
        assert text
        return text

    def _parse(self, files: Sequence[File]) -> None:
        self.checkpoint()
        entries = [self._entries[file.path] for file in files]
        waiting = [entry.job for entry in entries if entry.job and entry.facts is None]
        self._parsed += sum(len(job.data) for job in waiting)
        if self._parsed > _MOST_PARSED:
            raise NeedsIndex
        for path, facts in self._crew.extract(waiting).items():
            self._entries[path].facts = facts
        # A file that turns out to defeat its parser must be named in answers, which only the index can do.
        if any(entry.facts and entry.file and entry.facts.problem != entry.file.problem for entry in entries):
            raise NeedsIndex
