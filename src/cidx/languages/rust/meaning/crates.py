"""Where Rust's modules are, by Cargo's layout of files."""

from __future__ import annotations

import posixpath
import tomllib

from cidx.facts.files import File
from cidx.semantics.stores import Store

_ROOTS = ("lib.rs", "main.rs")
_FOLDERS_OF_ROOTS = frozenset({"bin", "tests", "examples", "benches"})


def _first(store: Store, folder: str, *names: str) -> File | None:
    paths = (posixpath.normpath(posixpath.join(folder, name)) for name in names)
    return next((store.by_path[path] for path in paths if path in store.by_path), None)


def _is_root(store: Store, file: File) -> bool:
    folder, name = posixpath.split(file.path)
    if name in _ROOTS or (name == "build.rs" and _first(store, folder, "Cargo.toml")):
        return True
    return posixpath.basename(folder) in _FOLDERS_OF_ROOTS and _declarer(store, folder) is None


def _declarer(store: Store, folder: str) -> File | None:
    """The module whose submodules are in a folder."""
    beside = (f"../{posixpath.basename(folder)}.rs",) if folder else ()
    return _first(store, folder, "mod.rs", *beside, *_ROOTS)


def parent_module(store: Store, file: File) -> File | None:
    if _is_root(store, file):
        return None
    folder, name = posixpath.split(file.path)
    parent = _declarer(store, posixpath.dirname(folder) if name == "mod.rs" else folder)
    return None if parent == file else parent


def crate_root(store: Store, file: File) -> File | None:
    while parent := parent_module(store, file):
        file = parent
    return file if _is_root(store, file) else None


def submodule(store: Store, file: File, path: str) -> File | None:
    """The file of `mod name;`. The path has the names of any inline modules around it, then that name."""
    owns_folder = posixpath.basename(file.path) == "mod.rs" or _is_root(store, file)
    folder = posixpath.dirname(file.path) if owns_folder else file.path.removesuffix(".rs")
    return _first(store, folder, f"{path}.rs", f"{path}/mod.rs")


def libraries(store: Store) -> dict[str, list[File]]:
    """The root of each library crate, by the name under which other crates use it."""
    found: dict[str, list[File]] = {}
    for path in store.layout.by_name.get("Cargo.toml", ()):
        try:
            manifest = tomllib.loads(store.text(store.by_path[path]).decode())
            library = manifest.get("lib", {})
            name = (library.get("name") or manifest["package"]["name"]).replace("-", "_")
            root = _first(store, posixpath.dirname(path), library.get("path", "src/lib.rs"))
        except (tomllib.TOMLDecodeError, KeyError, AttributeError, TypeError):
            continue  # a workspace's manifest, or one that is being edited
        if root:
            found.setdefault(name, []).append(root)
    return found
