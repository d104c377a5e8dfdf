"""Results that are built only when a page shows them, and answers that are kept for their later pages."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, TypeVar, overload

from cidx.facts.stores import Footprint
from cidx.index.store.snapshot import Snapshot

S = TypeVar("S")
T = TypeVar("T")

_MOST_KEPT = 8


class Mapped(Sequence[T], Generic[S, T]):
    """`make(source)` for each source, on demand."""

    def __init__(self, sources: Sequence[S], make: Callable[[S], T]) -> None:
        self._sources = sources
        self._make = make

    def __len__(self) -> int:
        return len(self._sources)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self._make(each) for each in self._sources[index]]
        return self._make(self._sources[index])


def kept(snapshot: Snapshot, key: Hashable, make: Callable[[], T]) -> T:
    """One of the last few values made since a file or a library changed. It depends on those and the key alone."""
    recent: dict[Hashable, Any] = snapshot.shared(__name__, dict)
    libraries = snapshot.libraries
    entry: tuple[T, tuple[str, ...], Footprint] | None = recent.pop(key, None)
    if entry is None or (libraries and not libraries.is_unchanged(entry[2])):
        entry = (*snapshot.with_gaps(make), libraries.footprint() if libraries else None)
    value, gaps, _ = recent[key] = entry
    snapshot.note_gap(*gaps)
    for old in list(recent)[:-_MOST_KEPT]:
        recent.pop(old, None)
    return value
