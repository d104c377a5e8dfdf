"""The disk as one query sees it, and folders that no path or link leads out of."""

from __future__ import annotations

import os
import posixpath
import stat
from collections.abc import Hashable
from typing import TYPE_CHECKING, NamedTuple

from cidx.index.source import names
from cidx.index.source.content import LARGEST_FILE

if TYPE_CHECKING:
    from cidx.index.libraries.archives import ArchiveFolder

_ARCHIVES = (".jar", ".zip")
_OPENING = os.O_RDONLY | sum(getattr(os, flag, 0) for flag in ("O_BINARY", "O_NONBLOCK", "O_NOFOLLOW"))


class Entry(NamedTuple):
    """Equal for as long as what is at a path stays the same."""

    kind: int  # as `stat.S_IFMT` gives it
    size: int
    version: tuple[int, int, int]  # package managers set old times, so the inode and its change count too


class Disk:
    """Looks at each path once."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.seen: dict[str, Entry | None] = {}
        self._listings: dict[str, dict[str, bool]] = {}

    def entry(self, path: str) -> Entry | None:
        if path not in self.seen:
            self.seen[path] = _entry(path)
        return self.seen[path]

    def listing(self, folder: str) -> dict[str, bool]:
        """Each name in a folder, sorted, and whether it is a folder that is no link."""
        if folder not in self._listings:
            self.entry(folder)
            try:
                with os.scandir(folder) as entries:
                    found = sorted((names.from_disk(each.name), each.is_dir(follow_symlinks=False)) for each in entries)
            except OSError:
                found = []
            self._listings[folder] = dict(found)
        return self._listings[folder]

    def footprint(self) -> dict[str, Hashable]:
        """A folder that was only passed through may gain and lose other entries."""
        return {
            path: entry.kind if entry and entry.kind == stat.S_IFDIR and path not in self._listings else entry
            for path, entry in self.seen.items()
        }

    def is_still(self, path: str, state: Hashable) -> bool:
        entry = self.entry(path)
        return entry == state or (entry is not None and entry.kind == state)

    def shown(self, path: str) -> str:
        inside = path[len(self.root) :].lstrip(os.sep) if is_within(path, self.root) else path
        return names.from_disk(inside).replace(os.sep, "/")

    def open(self, real: str, fence: str) -> DiskFolder | ArchiveFolder | None:
        entry = self.entry(real)
        if entry and entry.kind == stat.S_IFREG and real.endswith(_ARCHIVES):
            from cidx.index.libraries.archives import open_archive

            return open_archive(real, entry, self.shown(real))
        return DiskFolder(self, real, fence) if entry and entry.kind == stat.S_IFDIR else None

    def trusted(self, path: str) -> DiskFolder | ArchiveFolder | None:
        """A place inside the root is the repository's, whoever names it, so its links may not lead out."""
        if not os.path.isabs(path) or "\0" in path:
            return None
        path, reached = os.path.normpath(path), ""
        for part in path.split(os.sep):
            reached = os.path.join(reached, part) if reached else part + os.sep
            if (entry := self.entry(reached)) is None:
                return None
            if entry.kind == stat.S_IFLNK:
                if is_within(reached, self.root) and not is_within(os.path.realpath(reached), self.root):
                    return None
                reached = os.path.realpath(reached)
        return self.open(reached, self.root if is_within(reached, self.root) else reached)


class DiskFolder:
    """See `Folder`. `real` holds no link, and all that is reached from it lies within `fence`."""

    def __init__(self, disk: Disk, real: str, fence: str) -> None:
        self._disk, self._real, self._fence = disk, real, fence
        self.path = disk.shown(real)

    def on(self, disk: Disk) -> DiskFolder:
        """The same folder, as another query sees it."""
        return DiskFolder(disk, self._real, self._fence)

    def names(self) -> list[str]:
        return list(self.listing())

    def listing(self) -> dict[str, bool]:
        return self._disk.listing(self._real)

    def child(self, relative: str) -> DiskFolder | ArchiveFolder | None:
        real = self._follow(relative)
        return self._disk.open(real, self._fence) if real else None

    def has_file(self, relative: str) -> bool:
        return self._file(relative) is not None

    def text(self, relative: str) -> str:
        return (self.read(relative) or b"").decode("utf-8-sig", errors="replace")

    def version(self, relative: str) -> Hashable:
        """Differs whenever the file does. None if there is no such file."""
        real = self._file(relative)
        return real and (real, self._disk.entry(real))

    def size(self, relative: str) -> int:
        entry = self._disk.entry(real) if (real := self._file(relative)) else None
        return entry.size if entry else 0

    def read(self, relative: str) -> bytes | None:
        if (real := self._file(relative)) is None:
            return None
        try:
            with open(os.open(real, _OPENING), "rb") as file:
                return file.read(LARGEST_FILE)
        except OSError:
            return None

    def _file(self, relative: str) -> str | None:
        """A link must keep its suffix, so that it cannot pass a secret off as source."""
        real = self._follow(relative)
        entry = self._disk.entry(real) if real else None
        if real is None or entry is None or entry.kind != stat.S_IFREG or entry.size > LARGEST_FILE:
            return None
        return real if os.path.splitext(real)[1] == os.path.splitext(relative)[1] else None

    def _follow(self, relative: str) -> str | None:
        if relative.startswith("/") or any(mark in relative for mark in "\0\\:"):
            return None
        reached = self._real
        for part in posixpath.normpath(names.to_disk(relative)).split("/"):
            if part != ".":
                reached = os.path.dirname(reached) if part == ".." else os.path.join(reached, part)
            if not is_within(reached, self._fence) or (entry := self._disk.entry(reached)) is None:
                return None
            if entry.kind == stat.S_IFLNK and not is_within(reached := os.path.realpath(reached), self._fence):
                return None
        return reached


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def _entry(path: str) -> Entry | None:
    try:
        status = os.lstat(path)
    except (OSError, ValueError):
        return None
    is_junction = getattr(status, "st_reparse_tag", 0) and stat.S_ISDIR(status.st_mode)
    kind = stat.S_IFLNK if is_junction else stat.S_IFMT(status.st_mode)
    return Entry(kind, status.st_size, (status.st_mtime_ns, status.st_ctime_ns, status.st_ino))
