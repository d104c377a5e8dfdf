"""A zip archive of sources, read in place as a folder. The paths in it are written `archive!/path`."""

from __future__ import annotations

import posixpath
import threading
import zipfile
from collections.abc import Hashable
from functools import lru_cache

from cidx.index.source.content import LARGEST_FILE
from cidx.index.source.selection import MOST_FILES

_OPEN_ARCHIVES = 256


class _Archive:
    """One version of an archive. It holds no file open, so a package manager may replace it."""

    def __init__(self, path: str, version: Hashable) -> None:
        self.version = (path, version)
        self.folders: dict[str, dict[str, bool]] = {"": {}}
        self._path = path
        self._lock = threading.Lock()
        with open(path, "rb") as file:
            self._zip = zipfile.ZipFile(file)
        members = (each for each in self._zip.infolist()[:MOST_FILES] if each.file_size <= LARGEST_FILE)
        for member in sorted(each.filename for each in members if not each.is_dir()):
            if member == posixpath.normpath(member) and not member.startswith(("/", "../")):
                self._enter(member, is_folder=False)

    def _enter(self, path: str, is_folder: bool) -> None:
        while path:
            path, _, name = path.rpartition("/")
            is_known = path in self.folders
            self.folders.setdefault(path, {})[name] = is_folder
            if is_known:
                return
            is_folder = True

    def size(self, member: str) -> int:
        return self._zip.getinfo(member).file_size

    def read(self, member: str) -> bytes | None:
        try:
            with self._lock, open(self._path, "rb") as self._zip.fp, self._zip.open(member) as file:
                return file.read(LARGEST_FILE)
        except Exception:  # each decompressor has errors of its own
            return None


@lru_cache(maxsize=_OPEN_ARCHIVES)
def _archive(path: str, version: Hashable) -> _Archive | None:
    try:
        return _Archive(path, version)
    except (OSError, ValueError, zipfile.BadZipFile, NotImplementedError):
        return None


def open_archive(path: str, version: Hashable, shown: str) -> ArchiveFolder | None:
    archive = _archive(path, version)
    return ArchiveFolder(archive, f"{shown}!", "") if archive else None


class ArchiveFolder:
    """See `Folder` and `DiskFolder`."""

    def __init__(self, archive: _Archive, shown: str, inside: str) -> None:
        self._archive, self._shown, self._inside = archive, shown, inside
        self.path = f"{shown}/{inside}" if inside else shown

    def names(self) -> list[str]:
        return sorted(self.listing())

    def listing(self) -> dict[str, bool]:
        return self._archive.folders[self._inside]

    def child(self, relative: str) -> ArchiveFolder | None:
        inside = self._member(relative)
        return ArchiveFolder(self._archive, self._shown, inside) if inside in self._archive.folders else None

    def has_file(self, relative: str) -> bool:
        folder, _, name = self._member(relative).rpartition("/")
        return self._archive.folders.get(folder, {}).get(name) is False

    def text(self, relative: str) -> str:
        return (self.read(relative) or b"").decode("utf-8-sig", errors="replace")

    def version(self, relative: str) -> Hashable:
        return (self._archive.version, self._member(relative)) if self.has_file(relative) else None

    def size(self, relative: str) -> int:
        return self._archive.size(self._member(relative)) if self.has_file(relative) else 0

    def read(self, relative: str) -> bytes | None:
        return self._archive.read(self._member(relative)) if self.has_file(relative) else None

    def _member(self, relative: str) -> str:
        joined = posixpath.normpath(posixpath.join(self._inside, relative))
        return "" if joined == "." else joined
