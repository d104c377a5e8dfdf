"""The size of a tree, its languages, and its folders rolled up."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import lru_cache

from cidx.facts.files import File
from cidx.facts.model import FileRole
from cidx.languages import by_key
from cidx.query.answers.repo_map import Folder, Overview
from cidx.query.graph.sampling import is_code

_MOST_FOLDERS = 80
_DOMINANT = 0.3  # a folder with this share of the source is opened
_MOST_OPENED = 12

_Tally = Counter[tuple[FileRole, bool]]
"""Files by their role, and by whether they are code."""


def overview_of(files: Collection[File]) -> Overview:
    groups = Counter([(file.path.rpartition("/")[0], file.role, file.language) for file in files])
    lines = sum([file.line_count for file in files if is_code(file.language)])
    return Overview(len(files), lines, *_rolled_up(frozenset(groups.items())))


@lru_cache(maxsize=2)
def _rolled_up(groups: frozenset[tuple[tuple[str, FileRole, str], int]]) -> tuple[dict[str, int], tuple[Folder, ...]]:
    """The languages and the main folders, which a save seldom changes."""
    languages: Counter[str] = Counter()
    direct: defaultdict[str, _Tally] = defaultdict(Counter)
    for (folder, role, key), count in groups:
        direct[folder][role, is_code(key)] += count
        if is_code(key) and (language := by_key(key)):
            languages[language.name] += count
    return dict(sorted(languages.items(), key=lambda entry: (-entry[1], entry[0]))), _main_folders(direct)


def _main_folders(direct: dict[str, _Tally]) -> tuple[Folder, ...]:
    """The outermost folders. One that holds much of the source is followed by those inside it."""
    found: dict[str, _Tally] = {}
    all_source = sum(map(_source, direct.values()))
    waiting = [""]
    for _ in range(_MOST_OPENED):
        if not waiting:
            break
        inner = _children(direct, waiting.pop(0))
        dominant = [path for path in sorted(inner) if _source(inner[path]) > _DOMINANT * all_source or len(inner) == 1]
        waiting += dominant
        found |= inner
    ranked = sorted(found, key=lambda path: (-_weight(found[path]), path))
    kept = [path for path in ranked if not _is_passage(path, found)]
    return tuple(Folder(path, found[path].total(), _main_role(found[path])) for path in kept[:_MOST_FOLDERS])


def _children(direct: dict[str, _Tally], parent: str) -> dict[str, _Tally]:
    prefix = parent + "/" if parent else ""
    children: defaultdict[str, _Tally] = defaultdict(Counter)
    for folder, tally in direct.items():
        if folder and folder.startswith(prefix):
            child = children[prefix + folder[len(prefix) :].partition("/")[0]]
            for kind, count in tally.items():
                child[kind] += count
    return children


def _is_passage(path: str, found: dict[str, _Tally]) -> bool:
    """Whether a folder holds nothing but one other, as `src/main/java/org` does."""
    return any(other.startswith(path + "/") and tally == found[path] for other, tally in found.items())


def _source(tally: _Tally) -> int:
    return tally["source", True]


def _weight(tally: _Tally) -> float:
    return _source(tally) + tally.total() / 5


def _main_role(tally: _Tally) -> FileRole:
    """Code decides unless there is next to none, since data files and translations easily outnumber it."""
    code = Counter({kind: count for kind, count in tally.items() if kind[1]})
    if 50 * code.total() > tally.total():
        if 6 * _source(tally) >= code.total():
            return "source"
        if 2 * code["test", True] > code.total():
            return "test"
    return min(tally, key=lambda kind: (-tally[kind], kind))[0]
