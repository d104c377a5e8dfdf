"""What reading a file gives, and the interface of everything that files are read from."""

from __future__ import annotations

import hashlib
from collections.abc import Collection
from typing import Protocol

from msgspec import Struct

LARGEST_FILE = 32 << 20
TOO_LARGE = f"larger than {LARGEST_FILE >> 20} MiB"

UNSETTLED = 0
"""A stamp that equals no other: the file changed so lately that another change might leave no trace."""


class Content(Struct, frozen=True):
    """A file's bytes, or the reason why it is skipped."""

    stamp: int
    digest: bytes
    data: bytes = b""
    problem: str = ""
    settled: bool = True

    @classmethod
    def of(cls, stamp: int, data: bytes, settled: bool = True) -> Content:
        """The digest is git's object id, so a revision's unchanged files are known without reading them."""
        digest = hashlib.sha1(b"blob %d\0" % len(data), usedforsecurity=False)
        digest.update(data)
        return cls(stamp, digest.digest(), data, settled=settled)

    @classmethod
    def skipped(cls, stamp: int, problem: str, settled: bool = True) -> Content:
        return cls(stamp, problem.encode(), problem=problem, settled=settled)

    @property
    def stamp_to_keep(self) -> int:
        return self.stamp if self.settled else UNSETTLED


class Source(Protocol):
    """A stamp is a number that changes whenever the file may have."""

    def paths(self) -> Collection[str]:
        """The files that were in when last listed."""

    def stamp(self, path: str) -> int | None:
        """None if the file is gone, or is not in."""

    def read(self, path: str, stored_digest: bytes | None) -> Content | None:
        """The data may be left out if its digest is the stored one."""

    def confirm(self, path: str, digest: bytes) -> int | None:
        """The stamp to keep for a file that another tree's index holds. None unless it is the same here."""

    def gaps(self) -> tuple[str, ...]:
        """Notes on the files that belong to the tree and cannot be had."""
