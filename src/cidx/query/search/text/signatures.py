"""All n-gram signatures in memory, laid out so that one bit of every file's is read in a single C loop."""

from __future__ import annotations

import threading
from itertools import compress

from cidx.index.store.snapshot import Snapshot
from cidx.index.terms.grams import HASH_BITS

_HAS_BIT = [bytes(byte >> bit & 1 for byte in range(256)) for bit in range(8)]
_ROWS_PER_SURVIVOR = 12  # reading so many rows of a column takes as long as looking at one row in Python
_DEAD_ALLOWED = 200


def holding(snapshot: Snapshot, hashes: list[int]) -> set[int]:
    """The ids of the files whose signatures have all these grams."""
    return snapshot.lasting(_Table, _Table).holding(snapshot, hashes)


class _Slab:
    """Signatures of one size, end to end."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._data = bytearray()
        self._ids: list[int] = []

    def add(self, file_id: int, signature: bytes) -> None:
        self._data += signature
        self._ids.append(file_id)

    def holding(self, hashes: list[int]) -> list[int]:
        size, data, count = self._size, self._data, len(self._ids)
        shift = HASH_BITS - (size * 8 - 1).bit_length()
        places = [divmod(value >> shift, 8) for value in reversed(hashes)]
        alive = int.from_bytes(b"\1" * count)  # one byte for each row
        while places and alive.bit_count() * _ROWS_PER_SURVIVOR > count:
            byte, bit = places.pop()
            alive &= int.from_bytes(data[byte::size].translate(_HAS_BIT[bit]))
        starts = list(compress(range(0, len(data), size), alive.to_bytes(count)))
        for byte, bit in places:
            starts = [start for start in starts if data[start + byte] >> bit & 1]
        return [self._ids[start // size] for start in starts]


class _Table:
    """Rows are only added. Once too many belong to files that are gone, it starts afresh."""

    def __init__(self) -> None:
        self._slabs: dict[int, _Slab] = {}
        self._ids: set[int] = set()
        self._complete_for: object = None
        self._lock = threading.Lock()

    def holding(self, snapshot: Snapshot, hashes: list[int]) -> set[int]:
        with self._lock:
            generation = snapshot.shared(_Table, object)
            if self._complete_for is not generation:
                self._complete_for = None
                self._complete(snapshot)
                self._complete_for = generation
            found = [file_id for slab in self._slabs.values() for file_id in slab.holding(hashes)]
        return set(filter(snapshot.by_id.__contains__, found))

    def _complete(self, snapshot: Snapshot) -> None:
        if len(self._ids) > len(snapshot.by_id) * 5 // 4 + _DEAD_ALLOWED:
            self._slabs, self._ids = {}, set()
        if missing := snapshot.by_id.keys() - self._ids:
            for file_id, signature in snapshot.signatures(after_id=min(missing) - 1):
                if file_id in missing:
                    if len(signature) not in self._slabs:
                        self._slabs[len(signature)] = _Slab(len(signature))
                    self._slabs[len(signature)].add(file_id, signature)
                    self._ids.add(file_id)
