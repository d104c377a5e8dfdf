"""The store of one installed library. A file is read when it is looked up, and parsed when its facts are asked for."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Protocol, TypeVar

from cidx.facts.codec import Body
from cidx.facts.files import File, Layout
from cidx.facts.model import Interface
from cidx.facts.outline import Outline
from cidx.facts.stores import Libraries, Reading
from cidx.index.extract.text import LARGEST_PARSED, Text, read_text
from cidx.index.libraries.cache import NOTHING, Cache, Parsed
from cidx.index.libraries.disk import DiskFolder
from cidx.index.source.names import join
from cidx.index.store.cache import BoundedCache

if TYPE_CHECKING:
    from cidx.index.libraries.archives import ArchiveFolder

T = TypeVar("T")

_MOST_LISTED = 50_000  # files and folders
_MOST_SEARCHED = 3_000  # a library with more files is not searched by name
_WEIGHT_PER_BYTE = 6  # of a text, with its facts decoded


class Host(Libraries, Protocol):
    """What all the stores of one query share."""

    cache: Cache

    def may_open(self, size: int) -> bool: ...
    def may_read(self, file: File) -> bool: ...


class _Source:
    """One version of one file, which queries share."""

    def __init__(self, text: Text) -> None:
        self.text = text.data
        self.line_count = text.line_count
        self.language = text.language.key if text.language else ""
        self.problem = text.unparsable()
        self.parsed: Parsed | None = None


_sources: BoundedCache[_Source] = BoundedCache(120 << 20)
_definers: BoundedCache[dict[str, list[str]]] = BoundedCache(500_000)


class Shelf:
    """See `Snapshot` for what each method does. A flaw in a library leaves its uses unknown, and those are listed."""

    def __init__(self, host: Host, name: str, folder: DiskFolder | ArchiveFolder, reading: Reading) -> None:
        self.libraries = host
        self.by_path: Mapping[str, File] = _Files(self)
        self._name = name
        self.folder = folder
        self._prefix = f"{folder.path}/" if folder.path else ""
        self.reading = reading
        self._is_skipped = re.compile(reading.skipped or "(?!)").search
        self._files: dict[str, File | None] = {}
        self._sources: dict[str, _Source] = {}
        self._facts: dict[str, Parsed] = {}

    @cached_property
    def layout(self) -> Layout:
        paths: list[str] = []
        waiting, seen = [""], 0
        while waiting and seen < _MOST_LISTED:
            self.checkpoint()
            inside = waiting.pop()
            folder = self.folder.child(inside)
            for name, is_folder in folder.listing().items() if folder else ():
                seen += 1
                if is_folder and not self.reading.is_flat and not self._is_skipped(name):
                    waiting.append(join(inside, name))
                elif not is_folder and name.endswith(self.reading.suffixes) and not self._is_skipped(name):
                    paths.append(self._prefix + join(inside, name))
        if waiting:
            self.libraries.project.note_gap(f"{self.folder.path} has too many files, so only some were read.")
        return Layout(sorted(paths))

    def version(self, path: str) -> Hashable:
        """None unless the store has a file at that path."""
        if not path.startswith(self._prefix) or not path.endswith(self.reading.suffixes):
            return None
        parts = path[len(self._prefix) :].split("/")
        if (self.reading.is_flat and parts[1:]) or any(each in ("", ".", "..") for each in parts):
            return None
        return None if any(map(self._is_skipped, parts)) else self.folder.version("/".join(parts))

    def file(self, path: str) -> File | None:
        if path not in self._files:
            self._files[path] = self._open(path)
        return self._files[path]

    def _open(self, path: str) -> File | None:
        if (version := self.version(path)) is None or not self.libraries.may_open(
            self.folder.size(path[len(self._prefix) :])
        ):
            return None
        key = hash(version)
        if (source := _sources.get(key)) is None:
            if (text := self._read(path)) is None:
                return None
            source = _sources.put(key, _Source(text), _WEIGHT_PER_BYTE * len(text.data) + 1000)
        self._sources[path] = source
        size, lines = len(source.text), source.line_count
        return File(key, path, source.language, "dependency", size, lines, 1, b"", source.problem, self._name)

    def _read(self, path: str) -> Text | None:
        data = self.folder.read(path[len(self._prefix) :])
        return None if data is None else read_text(path, data)

    def _source(self, file: File) -> _Source:
        return self._sources[file.path] if self.file(file.path) else _Source(Text(file.path, b"", None))

    def _parsed(self, file: File) -> Parsed:
        if file.path not in self._facts:
            self.checkpoint()
            source = self._source(file)
            is_read = not file.problem and self.libraries.may_read(file)
            if is_read and source.parsed is None:
                source.parsed = self.libraries.cache.facts(file.path.rpartition("/")[2], source.text) or NOTHING
            self._facts[file.path] = (is_read and source.parsed) or NOTHING
        return self._facts[file.path]

    def outline(self, file: File) -> Outline:
        return self._parsed(file).outline

    def interface(self, file: File) -> Interface:
        return self._parsed(file).interface

    def body(self, file: File) -> Body:
        return self._parsed(file).body

    def text(self, file: File) -> bytes:
        return self._source(file).text

    def lines(self, file: File) -> list[str]:
        return self.shared(("lines", file.path), lambda: self.text(file).decode().split("\n")[: file.line_count])

    @cached_property
    def _searched(self) -> list[str]:
        paths = self.layout.paths if self.reading.definitions else []
        return paths if len(paths) <= _MOST_SEARCHED else []

    @cached_property
    def _definers(self) -> dict[str, list[str]]:
        """The paths that may define each name."""
        versions = (self.reading.definitions, self._prefix, *map(self.version, self._searched))
        if (found := _definers.get(hash(versions))) is None:
            kept = self.libraries.cache.kept(repr(versions).encode(), dict[str, list[str]], self._find_definers)
            found = _definers.put(hash(versions), kept or {}, 1 + len(kept or ()))
        return found

    def _find_definers(self) -> dict[str, list[str]] | None:
        found: dict[str, list[str]] = {}
        pattern = re.compile(self.reading.definitions)
        for path in self._searched:
            self.checkpoint()
            matches = pattern.finditer(text.data[:LARGEST_PARSED]) if (text := self._read(path)) else ()
            for name in {each for match in matches for each in match.groups() if each}:
                found.setdefault(name.decode(errors="replace"), []).append(path)
        return found or None

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self.layout.paths if self.reading.is_named_by_file else ():
            found.setdefault(_squashed(path.rpartition("/")[2].partition(".")[0]), []).append(path)
        return found

    def defining(self, name: str) -> list[File]:
        paths = {*self._by_stem.get(_squashed(name), ()), *(self._definers.get(name, ()) if self._searched else ())}
        return list(filter(None, map(self.file, sorted(paths))))

    def mentioning(self, name: str) -> list[File]:
        """Only the files that may define it. Who else uses a name inside a library is never asked."""
        return self.defining(name)

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        return self.libraries.once((self._name, key), make)

    def note_gap(self, *notes: str) -> None:
        pass

    def checkpoint(self) -> None:
        self.libraries.project.checkpoint()


class _Files(Mapping[str, File]):
    """Only iterating lists the library."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    def __getitem__(self, path: str) -> File:
        if (file := self._shelf.file(path)) is None:
            raise KeyError(path)
        return file

    def __iter__(self) -> Iterator[str]:
        return (path for path in self._shelf.layout.paths if self._shelf.file(path))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _squashed(name: str) -> str:
    return name.replace("_", "").lower()
