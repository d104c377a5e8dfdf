"""Where the source of a crate is: Cargo's registry at the lock file's version, a vendor folder, or rust-src."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from cidx.environment import variable
from cidx.facts.files import File
from cidx.facts.stores import Folder, Libraries
from cidx.semantics.ecosystems import below, children, folders_above, folders_with, places, project_text

_LIBRARY = "lib/rustlib/src/rust/library"
_FIELD = re.compile(r'(?m)^(name|version|source) = "([^"\n]*)"')
_DEPENDENCY = re.compile(r'(?m)^ +"([\w-]+)(?: ([^\s"]+))?')
_MOST_WORKSPACES = 200


class Locked(NamedTuple):
    name: str
    version: str
    source: str  # empty for the project's own
    dependencies: dict[str, str]  # by `crate_name`, with a version where the lock file has several


def crate_name(package: str) -> str:
    return package.replace("-", "_")


def standard(libraries: Libraries) -> Folder | None:
    """The folder of `std`, `core` and `alloc`."""
    return libraries.once("rust-src", lambda: next(filter(None, _standard_folders(libraries)), None))


def _standard_folders(libraries: Libraries) -> Iterator[Folder | None]:
    yield from places(libraries, "$RUST_SRC_PATH")
    pinned = project_text(libraries, "", "rust-toolchain.toml") or project_text(libraries, "", "rust-toolchain")
    for rustup in places(libraries, "$RUSTUP_HOME", "~/.rustup")[:1]:
        written = re.findall(
            r'(?m)^(?:channel|default_toolchain) *= *"(.+)"|^([\w.-]+)$', f"{pinned}\n{rustup.text('settings.toml')}"
        )
        for name in filter(None, (variable("RUSTUP_TOOLCHAIN"), *map("".join, written), "stable")):
            toolchains = (each for each in children(rustup.child("toolchains")))
            yield from (each.child(_LIBRARY) for each in toolchains if posixpath.basename(each.path).startswith(name))
    yield from places(libraries, f"@rustc/{_LIBRARY}", f"/usr/{_LIBRARY}")


def homes(libraries: Libraries) -> list[Folder]:
    """The folders whose subfolders are crates."""

    def find() -> list[Folder]:
        vendored = (libraries.root.child(posixpath.join(each, "vendor")) for each in _locks(libraries))
        registries = (each for cargo in _cargo(libraries) for each in children(cargo.child("registry/src")))
        return list(filter(None, (*vendored, *registries)))

    return libraries.once("crate homes", find)


def _cargo(libraries: Libraries) -> list[Folder]:
    return places(libraries, "$CARGO_HOME", "~/.cargo")[:1]


def _locks(libraries: Libraries) -> dict[str, list[Locked]]:
    """By the folder of each workspace."""

    def read() -> dict[str, list[Locked]]:
        folders = folders_with(libraries, "Cargo.toml")[:_MOST_WORKSPACES]
        texts = ((each, project_text(libraries, each, "Cargo.lock")) for each in folders)
        return {each: list(map(_locked, text.split("[[package]]")[1:])) for each, text in texts if text}

    return libraries.once("Cargo.lock", read)


def _locked(block: str) -> Locked:
    fields = dict(reversed(_FIELD.findall(block)))
    dependencies = {crate_name(name): version for name, version in _DEPENDENCY.findall(block)}
    return Locked(fields.get("name", ""), fields.get("version", ""), fields.get("source", ""), dependencies)


def crate(libraries: Libraries, name: str, file: File | None = None, user: str = "") -> Folder | None:
    """Of several versions, the one that `user` depends on: the package of the file that names the crate."""
    locks = _locks(libraries)
    around = [each for each in folders_above(file.path) if each in locks] if file and not file.store else []
    for lock in (locks[each] for each in around[:1] or locks):
        options = [each for each in lock if crate_name(each.name) == name and each.source]
        if len(options) > 1:
            users = [each for each in lock if user in (crate_name(each.name), f"{each.name}-{each.version}")]
            users = users or [each for each in lock if not each.source]
            wanted = {each.dependencies.get(name) for each in users}
            options = [each for each in options if each.version in wanted]
        if options and (folder := next(filter(None, _sources(libraries, options[-1])), None)):
            return folder
    return None


def _sources(libraries: Libraries, locked: Locked) -> Iterator[Folder | None]:
    if not re.fullmatch(r"[\w-]+ [\w.+-]+", f"{locked.name} {locked.version}"):
        return
    for home in homes(libraries):
        yield home.child(f"{locked.name}-{locked.version}")
        vendored = home.child(locked.name)
        yield vendored if vendored and f'version = "{locked.version}"' in vendored.text("Cargo.toml") else None
    if commit := re.fullmatch(r"git\+.*#([0-9a-f]{7})[0-9a-f]*", locked.source):
        checkouts = (each.child(commit[1]) for home in _checkouts(libraries) for each in children(home))
        for checkout in filter(None, checkouts):
            members = (checkout, checkout.child(locked.name), checkout.child(f"crates/{locked.name}"))
            yield from (each for each in members if each and f'name = "{locked.name}"' in each.text("Cargo.toml"))


def _checkouts(libraries: Libraries) -> list[Folder]:
    return list(filter(None, (cargo.child("git/checkouts") for cargo in _cargo(libraries))))


def crate_holding(libraries: Libraries, path: str) -> Folder | None:
    for home in filter(None, (standard(libraries), *homes(libraries))):
        if inside := below(home, path):
            return home.child(inside.partition("/")[0])
    for home in _checkouts(libraries):
        folders = (home.child(each) for each in folders_above(below(home, path) or ""))
        if found := next((each for each in folders if each and each.has_file("Cargo.toml")), None):
            return found
    return None
