"""Results that are built only when a page shows them, and answers that are kept for their later pages."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, TypeVar, overload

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
    """One of the last few values made since a file changed. It must depend on the key and the files alone."""
    recent: dict[Hashable, Any] = snapshot.shared(__name__, dict)
    entry: tuple[T, tuple[str, ...]] = recent.pop(key, None) or snapshot.with_gaps(make)
    value, gaps = recent[key] = entry
    snapshot.note_gap(*gaps)
    for old in list(recent)[:-_MOST_KEPT]:
        recent.pop(old, None)
    return value
