"""The table of indexed files, held in memory and advanced by what changed."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct

from cidx.facts.model import FileRole


class File(Struct, frozen=True, gc=False, cache_hash=True):
    """One version of one file. An id is never used again, so whatever is cached under it stays true."""

    id: int
    path: str
    language: str  # a key of `cidx.languages`, or ""
    role: FileRole
    size: int  # of the stored text, in bytes
    line_count: int
    definition_count: int  # 1 in a library, whose files are parsed only on demand
    lengths: bytes  # concept search's field lengths, as unsigned integers
    problem: str  # why it was not parsed, or ""
    store: str = ""  # the library that it is part of, or "" in the repository. Ids are unique within one store


class FileTable:
    """The text files of one generation of the index. Never changed once made; neither dict has a stable order."""

    def __init__(self, by_id: dict[int, File], by_path: dict[str, File]) -> None:
        self.by_id = by_id
        self.by_path = by_path

    @classmethod
    def of(cls, files: Iterable[File]) -> FileTable:
        by_id = {file.id: file for file in files}
        return cls(by_id, {file.path: file for file in by_id.values()})

    def changed(self, removed: Iterable[int], added: Iterable[File]) -> FileTable:
        by_id, by_path = self.by_id.copy(), self.by_path.copy()
        for file_id in removed:
            if file := by_id.pop(file_id, None):
                del by_path[file.path]
        for file in added:
            by_id[file.id] = by_path[file.path] = file
        table = FileTable(by_id, by_path)
        if "layout" in self.__dict__ and by_path.keys() == self.by_path.keys():
            table.layout = self.layout
        return table

    @cached_property
    def layout(self) -> Layout:
        return Layout(sorted(self.by_path))


class Layout:
    """Which paths exist. A save that adds and removes no file keeps the same object."""

    def __init__(self, paths: list[str]) -> None:
        self.paths = paths
        self._by_suffix: dict[str, list[str]] = {}

    @cached_property
    def by_folder(self) -> dict[str, list[str]]:
        """The paths directly in each folder, sorted. The root is "", and a folder of folders has an empty list."""
        found: dict[str, list[str]] = {"": []}
        for path in self.paths:
            found.setdefault(path.rpartition("/")[0], []).append(path)
        for folder in list(found):
            while folder and (folder := folder.rpartition("/")[0]) not in found:
                found[folder] = []
        return found

    def ending_in(self, tail: str) -> list[str]:
        """The paths whose last parts are these, sorted."""
        return [path for path in self.by_name.get(tail.rpartition("/")[2], ()) if f"/{path}".endswith(f"/{tail}")]

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        """The paths with each file name, sorted."""
        found: dict[str, list[str]] = {}
        for path in self.paths:
            found.setdefault(path.rpartition("/")[2], []).append(path)
        return found

    def with_suffix(self, suffix: str) -> list[str]:
        if suffix not in self._by_suffix:
            self._by_suffix[suffix] = [path for path in self.paths if path.endswith(suffix)]
        return self._by_suffix[suffix]

    def under(self, folder: str) -> list[str]:
        """Every path below a folder, sorted."""
        if not folder:
            return self.paths
        return self.paths[bisect_left(self.paths, folder + "/") : bisect_left(self.paths, folder + "0")]
