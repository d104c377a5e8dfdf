"""Looking at and reading a working tree's files, the same way on every platform. A link is never followed."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from typing import Protocol

from cidx.index.source import names


class Status(Protocol):
    @property
    def st_mode(self) -> int: ...
    @property
    def st_size(self) -> int: ...
    @property
    def st_mtime_ns(self) -> int: ...
    @property
    def st_ctime_ns(self) -> int:
        """When the content or an attribute last changed. No program can set it back."""

    @property
    def st_ino(self) -> int: ...


Entries = dict[str, bool | None]
"""A folder's names: True for a folder, False for a regular file, None for anything else."""

if sys.platform == "win32":
    from cidx.index.source.windows import entries, lstat, read, statuses
else:
    # A FIFO that has just taken a file's place must not block.
    _OPEN_FLAGS = os.O_RDONLY | os.O_NONBLOCK | os.O_NOFOLLOW

    lstat = os.lstat

    def statuses(root: str, paths: Iterable[str]) -> Iterator[tuple[str, Status]]:
        """Of those that exist. This is the loop of every sweep."""
        try:
            folder = os.open(root, os.O_RDONLY | os.O_DIRECTORY)
        except OSError:
            return
        try:
            for path in paths:
                try:
                    status = lstat(path if path.isascii() else names.to_disk(path), dir_fd=folder)
                except (OSError, ValueError):
                    continue
                yield path, status
        finally:
            os.close(folder)

    def entries(folder: str) -> Entries:
        with os.scandir(folder) as listing:
            return {names.from_disk(entry.name): _kind(entry) for entry in listing}

    def read(path: str) -> bytes | None:
        """None unless it is a regular file."""
        with open(os.open(path, _OPEN_FLAGS), "rb", buffering=0) as file:
            return file.readall() if stat.S_ISREG(os.fstat(file.fileno()).st_mode) else None

    def _kind(entry: os.DirEntry[str]) -> bool | None:
        if entry.is_file(follow_symlinks=False):
            return False
        return entry.is_dir(follow_symlinks=False) or None


__all__ = ["Entries", "Status", "entries", "is_folder", "lstat", "read", "statuses"]


def is_folder(path: str) -> bool:
    """Not a link to one."""
    try:
        return stat.S_ISDIR(lstat(path).st_mode)
    except (OSError, ValueError):
        return False
