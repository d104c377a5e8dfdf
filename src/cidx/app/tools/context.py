"""What a tool is given besides its arguments."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager

from msgspec import Struct

from cidx.errors import UserError
from cidx.index.store.snapshot import Snapshot


class Base(Struct, frozen=True):
    """An earlier state of the tree."""

    commit: str | None  # None before the first commit
    snapshot: Snapshot
    paths: tuple[str, ...]  # of the text files that differ from it, sorted
    notes: tuple[str, ...] = ()
    is_fresh: bool = True  # its index is complete


def _no_base(_: str) -> AbstractContextManager[Base]:
    raise UserError("This tree has no history to compare with. Pass targets.")


class Context(Struct, frozen=True):
    snapshot: Snapshot
    root: str  # absolute, with forward slashes
    recent_commits: Callable[[], Sequence[frozenset[str]]] = tuple  # the paths that each changed, newest first
    skip: tuple[str, ...] = ()  # folders that the caller leaves out of every answer
    exhaustive: bool = False  # the caller is reading past the first page, so counting must not stop early
    base: Callable[[str], AbstractContextManager[Base]] = _no_base  # where the tree left a revision, or "" for HEAD
