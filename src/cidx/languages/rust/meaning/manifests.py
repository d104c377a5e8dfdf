"""What the `Cargo.toml` files say: each package's roots, and the crates that it can name."""

from __future__ import annotations

import posixpath
import tomllib
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from cidx.facts.files import File
from cidx.facts.stores import Store
from cidx.semantics.ecosystems import folders_above

_DEPENDENCIES = ("dependencies", "dev-dependencies", "build-dependencies")
_TARGETS = ("bin", "test", "example", "bench")


class Package(NamedTuple):
    name: str
    library: str  # the name by which its own targets, and by default other packages, use it
    library_root: str
    roots: frozenset[str]  # the paths that the manifest gives for its targets
    dependencies: dict[str, str]  # the name of each package, by the key under which it is listed


def packages(store: Store) -> dict[str, Package]:
    """By folder."""
    return store.shared("cargo packages", partial(_read, store))


def around(store: Store, file: File) -> Iterator[Package]:
    """The file's own package, then the workspaces that it lies in."""
    known = packages(store)
    return (known[folder] for folder in folders_above(file.path) if folder in known)


def _read(store: Store) -> dict[str, Package]:
    found: dict[str, Package] = {}
    for path in store.layout.by_name.get("Cargo.toml", ()):
        folder = posixpath.dirname(path)
        try:
            found[folder] = _package(folder, tomllib.loads(store.text(store.by_path[path]).decode()))
        except (ValueError, AttributeError, TypeError, RecursionError) as error:
            if store.by_path[path].role not in ("test", "vendored", "dependency"):  # samples are broken on purpose
                cause = error if isinstance(error, ValueError) else "a value has the wrong type"
                store.note_gap(f"{path} cannot be read ({cause}), so uses of its crates may be name-only.")
    return found


def _package(folder: str, manifest: dict[str, Any]) -> Package:
    def inside(path: str) -> str:
        return posixpath.normpath(posixpath.join(folder, path))

    name, library = manifest.get("package", {}).get("name", ""), manifest.get("lib", {})
    root = inside(library.get("path", "src/lib.rs"))
    targets = (each for kind in _TARGETS for each in manifest.get(kind, ()))
    roots = frozenset({root, *(inside(each["path"]) for each in targets if "path" in each)})
    sections = (manifest, manifest.get("workspace", {}), *manifest.get("target", {}).values())
    listed = (each for section in sections for kind in _DEPENDENCIES for each in section.get(kind, {}).items())
    dependencies = {
        _as_a_name(key): _as_a_name(entry.get("package", key) if isinstance(entry, dict) else key)
        for key, entry in listed
    }
    return Package(_as_a_name(name), _as_a_name(library.get("name", name)), root, roots, dependencies)


def _as_a_name(written: str) -> str:
    return written.replace("-", "_")
