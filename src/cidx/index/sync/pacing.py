"""Keeps a large file that changes all the time, such as a log, from being indexed over and over for nobody."""

from __future__ import annotations

import time
from collections.abc import Iterable

from cidx.index.source import disk, names

_SMALL = 64 << 10  # bytes; so small a file is always indexed at once
_BYTES_PER_SECOND = 100_000  # of one file: about a hundredth of a core for plain text


class Pacing:
    """After a large file is let through, it rests in proportion to its size. Not thread-safe."""

    def __init__(self, root: str) -> None:
        self._root = root
        self._rests_until: dict[str, float] = {}
        self._held: set[str] = set()

    def let_through(self, changed: Iterable[str]) -> set[str]:
        """Those that are due, of these files and of those held back before. The others are held back."""
        now = time.monotonic()
        self._rests_until = {path: end for path, end in self._rests_until.items() if end > now}
        self._held.update(changed)
        due = self._held - self._rests_until.keys()
        self._held -= due
        for path in due:
            if (size := self._size(path)) > _SMALL:
                self._rests_until[path] = now + size / _BYTES_PER_SECOND
        return due

    def release(self) -> set[str]:
        """All that is held back, for a call, which must see every write."""
        held, self._held = self._held, set()
        return held

    def _size(self, path: str) -> int:
        try:
            return disk.lstat(names.absolute(self._root, path)).st_size
        except OSError:
            return 0
