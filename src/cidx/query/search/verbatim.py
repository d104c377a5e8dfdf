"""Lines that hold a phrase word for word, found through the word posting."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.files import File
from cidx.facts.model import ROLE_ORDER
from cidx.index.store.snapshot import Snapshot
from cidx.index.terms.words import LONGEST_KEY, word_keys
from cidx.query.search.hits import Admits

_MOST_BYTES_READ = 4 << 20
_MOST_KEYS = 12


def lines_holding(snapshot: Snapshot, phrase: str, admits: Admits) -> Iterator[tuple[File, int]]:
    """Source comes first. It stops early in a tree where very many files hold all of the phrase's words."""
    keys = sorted({key for key in word_keys(phrase) if len(key) < LONGEST_KEY}, key=lambda key: (-len(key), key))
    if not keys:
        return
    files = filter(admits, map(snapshot.by_id.__getitem__, snapshot.posted("words", keys[:_MOST_KEYS])))
    needle = phrase.encode(errors="replace")
    read = 0
    for file in sorted(files, key=lambda file: (ROLE_ORDER[file.role], file.path)):
        if read > _MOST_BYTES_READ:
            return
        read += file.size
        yield from ((file, line) for line in line_numbers(snapshot.text(file), needle))


def line_numbers(text: bytes, needle: bytes) -> Iterator[int]:
    line, counted = 1, 0
    while (start := text.find(needle, counted)) >= 0:
        line += text.count(b"\n", counted, start)
        yield line
        counted = text.find(b"\n", start)
        if counted < 0:
            return
