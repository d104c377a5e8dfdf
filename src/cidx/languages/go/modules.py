"""From an import path to a folder, by the go.mod and go.work files of the repository."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from cidx.index.store.snapshot import Snapshot

_MODULE = r'(?m)^\s*module\s*\(?\s*"?([^\s"()]+)'
_LOCAL_REPLACEMENT = r'(?m)^\s*(?:replace\s*\(?\s*)?"?([^\s"()]+)"?(?:[ \t]+v\S+)?[ \t]*=>[ \t]*"?(\.[^\s")]*)'
_USED_FOLDER = r'(?m)^\s*(?:use\s*\(?\s*)?"?(\.[^\s")]*)'
_STANDARD_LIBRARY = "std"  # its packages are imported with no prefix


class _Root(Struct, frozen=True):
    """The packages under an import path are in the folders under this one."""

    path: str
    folder: str


class Modules:
    """Depends on the files alone, so that queries can share it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._folders = snapshot.layout.by_folder
        self._modules: dict[str, _Root] = {}
        self._nearby: dict[str, list[_Root]] = {}  # what the manifests in a folder say, for all that is below it
        for folder, text in _manifests(snapshot, "go.mod"):
            if declared := re.search(_MODULE, text):
                self._modules[folder] = _Root("" if declared[1] == _STANDARD_LIBRARY else declared[1], folder)
                self._nearby[folder] = [self._modules[folder], *_replacements(folder, text)]
        for folder, text in _manifests(snapshot, "go.work"):
            used = (self._modules.get(_joined(folder, each)) for each in re.findall(_USED_FOLDER, text))
            self._nearby.setdefault(folder, []).extend([*filter(None, used), *_replacements(folder, text)])

    def folder_of(self, path: str, importer: str) -> str | None:
        """The folder that an import path names when it is written in the folder `importer`."""
        return next((each for each in self._candidates(path, importer) if self._has_package(each)), None)

    def covers(self, folder: str) -> bool:
        """Whether a folder lies in a module, so that its import path is known."""
        return any(each in self._modules for each in _upwards(folder))

    def import_path(self, folder: str) -> str:
        root = next((self._modules[each] for each in _upwards(folder) if each in self._modules), _Root("", ""))
        return _joined(root.path, folder[len(root.folder) :].lstrip("/"))

    def _candidates(self, path: str, importer: str) -> Iterator[str]:
        if path.startswith("."):
            yield _joined(importer, path)
            return
        around = list(_upwards(importer))
        yield from _under([root for folder in around for root in self._nearby.get(folder, ())], path)
        yield from (posixpath.join(folder, "vendor", path) for folder in around)
        if is_standard(path) and self.covers(importer):
            yield from _under([root for root in self._modules.values() if root.path and "/" in path], path)
            return
        yield from _under(list(self._modules.values()), path)
        if not self.covers(importer):
            # With no go.mod, the root's own import path is unknown, and any prefix of this one may be it.
            parts = path.split("/")
            yield from (posixpath.join(folder, path) for folder in around if folder.rpartition("/")[2] == "src")
            yield from ("/".join(parts[start:]) for start in range(len(parts)) if not is_standard(path))

    def _has_package(self, folder: str) -> bool:
        return any(path.endswith(".go") for path in self._folders.get(folder, ()))


def is_standard(path: str) -> bool:
    """Whether an import path looks like the standard library's, which names no host."""
    return "." not in path.partition("/")[0]


def _manifests(snapshot: Snapshot, name: str) -> Iterator[tuple[str, str]]:
    for path in snapshot.layout.by_name.get(name, ()):
        yield posixpath.dirname(path), re.sub(r"//.*", "", snapshot.text(snapshot.by_path[path]).decode())


def _replacements(folder: str, text: str) -> list[_Root]:
    return [_Root(path, _joined(folder, target)) for path, target in re.findall(_LOCAL_REPLACEMENT, text)]


def _under(roots: list[_Root], path: str) -> Iterator[str]:
    """The folders that a path may name, by the longest root first."""
    for root in sorted(roots, key=lambda each: -len(each.path)):
        if not root.path or f"{path}/".startswith(f"{root.path}/"):
            yield _joined(root.folder, path[len(root.path) :].lstrip("/"))


def _joined(folder: str, relative: str) -> str:
    joined = posixpath.normpath(posixpath.join(folder, relative))
    return "" if joined == "." else joined


def _upwards(folder: str) -> Iterator[str]:
    while folder:
        yield folder
        folder = posixpath.dirname(folder)
    yield ""
