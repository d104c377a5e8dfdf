"""Many encoded values in one block, which opens without making an object for each."""

from __future__ import annotations

from array import array
from collections.abc import Collection, Iterable, Iterator, Set
from functools import cached_property
from itertools import accumulate, pairwise
from typing import TypeVar

from msgspec import msgpack

T = TypeVar("T")

_GAP = "\0"


def pack_items(items: Collection[bytes]) -> tuple[bytes, bytes]:
    """Their lengths, and themselves."""
    return msgpack.encode(list(map(len, items))), b"".join(items)


class Items:
    def __init__(self, lengths: memoryview, data: memoryview) -> None:
        self._lengths, self._data = lengths, data

    @cached_property
    def _starts(self) -> array[int]:
        return array("I", accumulate(msgpack.decode(self._lengths), initial=0))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: int) -> memoryview:
        starts = self._starts
        return self._data[starts[index] : starts[index + 1]]

    def __iter__(self) -> Iterator[bytes]:
        data = self._data.tobytes()
        return (data[start:end] for start, end in pairwise(self._starts))


def pack_names(names: Collection[str]) -> str:
    joined = _GAP.join(("", *names, ""))
    if joined.count(_GAP) > len(names) + 1:  # only an escape in a string can put one in a name
        return pack_names([name.replace(_GAP, " ") for name in names])
    return joined


class Names(Set[str]):
    """In the order in which they were packed. Searching one string is quicker than first making a set of it."""

    def __init__(self, joined: str) -> None:
        self._joined = joined

    def position(self, name: str) -> int:
        """-1 for one that is not here."""
        at = -1 if _GAP in name else self._joined.find(f"{_GAP}{name}{_GAP}")
        return at if at < 0 else self._joined.count(_GAP, 0, at)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and f"{_GAP}{name}{_GAP}" in self._joined and _GAP not in name

    def __iter__(self) -> Iterator[str]:
        return iter(self._joined.split(_GAP)[1:-1])

    def __len__(self) -> int:
        return self._joined.count(_GAP) - 1

    @classmethod
    def _from_iterable(cls, names: Iterable[T]) -> frozenset[T]:
        return frozenset(names)
