"""Reading the files of a folder on disk."""

from __future__ import annotations

import errno
import stat
import time
from collections.abc import Collection

from cidx.index.source import disk, head_start, names
from cidx.index.source.content import LARGEST_FILE, TOO_LARGE, Content
from cidx.index.source.exclusions import SECRET
from cidx.index.source.selection import Selection

_GONE = (errno.ENOENT, errno.ENOTDIR, errno.ELOOP, errno.EISDIR, errno.ENXIO)
_SECOND = 1_000_000_000
_FINE_TICK = 25_000_000  # the kernel's clock for timestamps advances every 1 to 16 ms
_COARSE_TICK = 2 * _SECOND  # FAT


def is_settled(status: disk.Status, now: int) -> bool:
    """Whether any change after `now` is sure to change the file's timestamps."""
    changed = status.st_ctime_ns
    return abs(now - changed) > (_FINE_TICK if changed % 10_000_000 else _COARSE_TICK)


class WorkingTree:
    """A `Source`. `members` is what the last listing found, and a `Tracker` keeps it up to date."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.selection = Selection(root)
        self.members: set[str] = set()
        self._not_checked_out = 0
        self._early_listing: head_start.Listing | None = None

    def start_listing(self) -> None:
        """Gets the next `list_files` under way."""
        self._early_listing = head_start.listing(self.root)

    def list_files(self) -> dict[str, int]:
        early, self._early_listing = self._early_listing, None
        stamps, self.selection = (early() if early else None) or (self.selection.files(), self.selection)
        self.members, self._not_checked_out = set(stamps), self.selection.not_checked_out()
        return stamps

    def paths(self) -> Collection[str]:
        return self.members.copy()

    def stamp(self, path: str) -> int | None:
        status = self._status(path) if path in self.members else None
        return self.selection.stamp(path, status) if status else None

    def read(self, path: str, stored_digest: bytes | None = None) -> Content | None:
        return self._content(path) if path in self.members else None

    def confirm(self, path: str, digest: bytes) -> int | None:
        content = self._content(path)  # the files may not have been listed yet
        return content.stamp_to_keep if content and content.digest == digest else None

    def gaps(self) -> tuple[str, ...]:
        if not (count := self._not_checked_out):
            return ()
        files = "1 tracked file is" if count == 1 else f"{count:,} tracked files are"
        return (f"This is a sparse checkout: {files} not on disk, so results may be missing. Try git_ref=HEAD.",)

    def _content(self, path: str) -> Content | None:
        now = time.time_ns()
        status = self._status(path)
        if status is None:
            return None
        stamp, settled = self.selection.stamp(path, status), is_settled(status, now)
        exclusions = self.selection.exclusions
        if exclusions.is_secret(path):
            return Content.skipped(stamp, SECRET)
        if status.st_size > LARGEST_FILE:
            return Content.skipped(stamp, TOO_LARGE)
        try:
            data = self._bytes(path)
        except OSError as error:
            return None if error.errno in _GONE else Content.skipped(stamp, f"unreadable: {error.strerror}", False)
        if data is None:
            return None
        if exclusions.is_secret(path, data):
            return Content.skipped(stamp, SECRET, settled)
        return Content.of(stamp, data, settled)

    def _status(self, path: str) -> disk.Status | None:
        try:
            status = disk.lstat(names.absolute(self.root, path))
        except OSError:
            return None
        return status if stat.S_ISREG(status.st_mode) else None

    def _bytes(self, path: str) -> bytes | None:
        return None if self._is_behind_a_link(path) else disk.read(names.absolute(self.root, path))

    def _is_behind_a_link(self, path: str) -> bool:
        """A link may have taken a folder's place since the files were listed."""
        place = names.absolute(self.root, path)
        return not all(disk.is_folder(place.rsplit("/", up + 1)[0]) for up in range(path.count("/")))
