"""Stamps, which change whenever a file or a folder does."""

from __future__ import annotations

import stat
from collections.abc import Callable, Iterable, Sequence

from cidx.index.source import disk

Stamper = Callable[[str, Sequence[str], bool], dict[str, int]]
"""Does what `stamps_in` does."""


def stamp_of(status: disk.Status) -> int:
    return hash((status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)) >> 2 << 1 or 2


def stamps_in(root: str, paths: Iterable[str], are_folders: bool) -> dict[str, int]:
    """Of those that are there as regular files, or else as folders."""
    is_wanted = stat.S_ISDIR if are_folders else stat.S_ISREG
    return {path: stamp_of(status) for path, status in disk.statuses(root, paths) if is_wanted(status.st_mode)}
