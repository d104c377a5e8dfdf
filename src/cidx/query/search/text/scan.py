"""Counts a pattern's lines in every file, and finds the lines themselves only in the files that are shown."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator

from msgspec import Struct

from cidx.facts.files import File
from cidx.facts.model import ROLE_ORDER
from cidx.index.store.snapshot import Snapshot
from cidx.query.search.text.matchers import Matcher
from cidx.query.search.text.prefilter import candidates

# Counting is cut short once it has found a flood of lines and done much work, measured in bytes scanned.
_FLOOD = 1000
_MUCH_WORK = 160_000_000
_WORK_PER_FILE = 15_000


class Tally(Struct, frozen=True):
    counts: list[tuple[File, int]]
    total: int
    candidates: int
    is_flood: bool = False
    at_least: bool = False


def tally(
    snapshot: Snapshot,
    matcher: Matcher,
    admits: Callable[[File], bool],
    *,
    exhaustive: bool = False,
    narrowed: bool = True,
    first: Container[int] = (),
) -> Tally:
    """The files with the ids in `first` come first, and then the others by role and path."""
    ids = candidates(snapshot, matcher.required) if narrowed else None
    files = list(filter(admits, snapshot.files_of(snapshot.by_id if ids is None else ids)))
    files.sort(key=lambda file: -1 if file.id in first else ROLE_ORDER[file.role])
    counts, total, work, is_flood = list[tuple[File, int]](), 0, 0, False
    for file, text in snapshot.texts(files):
        is_flood = total >= _FLOOD and work >= _MUCH_WORK
        if is_flood and not exhaustive:
            return Tally(counts, total, len(files), is_flood, at_least=True)
        count = matcher.count(text)
        work += _WORK_PER_FILE + file.size + count * matcher.work_per_line
        if count:
            counts.append((file, count))
            total += count
    return Tally(counts, total, len(files), is_flood)


def matching_lines(snapshot: Snapshot, matcher: Matcher, file: File) -> Iterator[tuple[int, int]]:
    """Each line's number, and the column of its first match, in characters from 0."""
    text = snapshot.text(file)
    line, counted = 1, 0
    for offset in matcher.offsets(text):
        line, counted = line + text.count(b"\n", counted, offset), offset
        yield line, len(text[text.rfind(b"\n", 0, offset) + 1 : offset].decode(errors="ignore"))
