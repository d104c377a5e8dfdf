"""From an import path to a folder, by the go.mod and go.work files of the repository."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from msgspec import Struct

from cidx.facts.stores import Store
from cidx.languages.go.meaning.manifests import Manifest, parse
from cidx.languages.go.meaning.standard import TOP_FOLDERS

_STANDARD_LIBRARY = "std"  # its packages are imported with no prefix


class _Root(Struct, frozen=True):
    """The packages under an import path are in the folders under this one."""

    path: str
    folder: str


class Modules:
    """Depends on the files alone, so that queries can share it."""

    def __init__(self, store: Store) -> None:
        self._folders = store.layout.by_folder
        self._modules: dict[str, _Root] = {}
        self._nearby: dict[str, list[_Root]] = {}  # what the manifests in a folder say, for all that is below it
        self._required: set[str] = set()
        for folder, manifest in _manifests(store, "go.mod"):
            self._required.update(manifest.named_by("require"))
            for declared in manifest.named_by("module")[:1]:
                self._modules[folder] = _Root("" if declared == _STANDARD_LIBRARY else declared, folder)
                self._nearby[folder] = [self._modules[folder], *_replacements(folder, manifest)]
        for folder, manifest in _manifests(store, "go.work"):
            used = (self._modules.get(_joined(folder, each)) for each in manifest.named_by("use"))
            self._nearby.setdefault(folder, []).extend([*filter(None, used), *_replacements(folder, manifest)])

    def is_library(self, path: str) -> bool:
        """Whether an import path is the standard library's, or lies in a module that a go.mod requires."""
        return is_standard(path) or any(each in self._required for each in _upwards(path.lstrip("/")))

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
    return path.partition("/")[0] in TOP_FOLDERS


def _manifests(store: Store, name: str) -> Iterator[tuple[str, Manifest]]:
    for path in store.layout.by_name.get(name, ()):
        file = store.by_path[path]
        manifest = parse(store.text(file).decode())
        is_nameless = name == "go.mod" and manifest.directives and not manifest.named_by("module")
        if (fault := manifest.fault or (is_nameless and "it names no module")) and file.role != "test":
            store.note_gap(f"{path} cannot be read ({fault}), so Go imports that depend on it may not be followed.")
        yield posixpath.dirname(path), manifest


def _replacements(folder: str, manifest: Manifest) -> list[_Root]:
    return [_Root(path, _joined(folder, target)) for path, target in manifest.local_replacements()]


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
        folder = folder.rpartition("/")[0]
    yield ""
