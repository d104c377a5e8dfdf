"""What a tool is given besides its arguments."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from msgspec import Struct

from cidx.index.store.snapshot import Snapshot


class Context(Struct, frozen=True):
    snapshot: Snapshot
    root: str  # absolute, with forward slashes
    recent_commits: Callable[[], Sequence[frozenset[str]]] = tuple  # the paths that each changed, newest first
    skip: tuple[str, ...] = ()  # folders that the caller leaves out of every answer
    exhaustive: bool = False  # the caller is reading past the first page, so counting must not stop early
