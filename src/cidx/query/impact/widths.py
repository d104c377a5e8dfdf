"""How much of a very wide difference one call compares."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from cidx.facts.files import File
from cidx.facts.model import ROLE_ORDER
from cidx.index.store.snapshot import Snapshot
from cidx.query.answers import Cut

_BYTES_COMPARED = 12 << 20
_FILE_OVERHEAD = 2048
_MOST_FOLDERS = 4


def affordable(old: Snapshot, new: Snapshot, paths: Sequence[str], wanted: Callable[[File], bool]) -> tuple[str, ...]:
    """The paths to compare: the wanted ones first, then what existed before, then source. The rest is noted."""
    files = [new.by_path.get(path) or old.by_path[path] for path in paths]
    budget = _BYTES_COMPARED
    if sum(file.size + _FILE_OVERHEAD for file in files) <= budget:
        return tuple(paths)
    files = [file for file in files if not _has_the_same_text(old, new, file)]
    ordered = sorted(files, key=lambda each: (not wanted(each), ROLE_ORDER[each.role], each.path not in old.by_path))
    for count, file in enumerate(ordered):
        budget -= file.size + _FILE_OVERHEAD
        if budget < 0 and count:
            rest = f"{len(ordered) - count:,} of the {len(ordered):,} files that differ were not compared"
            new.note_gap(Cut(f"{rest} ({top_folders(ordered[count:])}); pass one folder as path."))
            ordered = ordered[:count]
            break
    return tuple(sorted(file.path for file in ordered))


def _has_the_same_text(old: Snapshot, new: Snapshot, file: File) -> bool:
    """A checkout may have other line ends than its commit in every file."""
    before, after = old.by_path.get(file.path), new.by_path.get(file.path)
    return bool(before and after and before.size == after.size and old.text(before) == new.text(after))


def top_folders(files: Iterable[File]) -> str:
    """Counts by folder, at the first depth that tells them apart."""
    folders = [file.path.split("/")[:-1] for file in files]
    deepest = max(map(len, folders), default=0)
    depth = next((each for each in range(1, deepest) if len({tuple(f[:each]) for f in folders}) > 1), deepest)
    counts = Counter("/".join(each[:depth]) or "." for each in folders)
    named = [f"{folder}/ {count:,}" for folder, count in counts.most_common(_MOST_FOLDERS)]
    return ", ".join(named) + (", …" if len(counts) > _MOST_FOLDERS else "")
