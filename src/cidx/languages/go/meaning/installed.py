"""Go's libraries: GOROOT, a vendor folder, and the module cache at the versions in go.mod. Each package is a store."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from cidx.facts.files import File
from cidx.facts.model import Import
from cidx.facts.stores import Folder, Libraries, Reading, Store
from cidx.languages.go.meaning import packages
from cidx.languages.go.meaning.manifests import Manifest, parse
from cidx.languages.go.meaning.modules import is_standard
from cidx.semantics.db import Db
from cidx.semantics.ecosystems import (
    Ecosystem,
    below,
    children,
    folder_of,
    folders_above,
    folders_with,
    libraries_of,
    places,
    project_text,
    walk,
)
from cidx.semantics.profile import Profile
from cidx.semantics.values import UNKNOWN, Access, Meaning, Module, Value, defined_by, meaning_of

# A function or a method; a single declaration; and a line of a group, or a field.
_DEFINITIONS = rb"(?m)^(?:func (?:\([^)\n]*\) )?(\w+)|(?:type|var|const) (\w+)|\t(\w+)(?:, (\w+)| +[^:\s(]|\[|$))"
_PACKAGE = Reading((".go",), is_flat=True, skipped=r"_test\.go$|^[._]", definitions=_DEFINITIONS)
_TREE = Reading((".go",), skipped=r"_test\.go$|^[._]|^testdata$")
_CLAUSE = re.compile(rb"(?m)^package (\w+)")
_STANDARD = ("$GOROOT/src", "@go/src", "/usr/local/go/src", "/usr/lib/go/src", "/opt/homebrew/opt/go/libexec/src")
_MOST_MODULES = 200


def _caches(libraries: Libraries) -> list[Folder]:
    return libraries.once("go caches", lambda: places(libraries, "$GOMODCACHE", "$GOPATH/pkg/mod", "~/go/pkg/mod"))


def _manifests(libraries: Libraries) -> dict[str, Manifest]:
    """The project's, by folder."""
    folders = folders_with(libraries, "go.mod")[:_MOST_MODULES]
    return libraries.once("go.mod", lambda: {each: parse(project_text(libraries, each, "go.mod")) for each in folders})


def _standard(libraries: Libraries) -> Folder | None:
    """A toolchain that Go fetched because go.mod asks for it comes first."""

    def find() -> Folder | None:
        asked = (
            each
            for one in _manifests(libraries).values()
            for verb in ("toolchain", "go")
            for each in one.named_by(verb)
        )
        marks = tuple(f"toolchain@v0.0.1-go{each.removeprefix('go')}." for each in asked)
        fetched = (
            toolchain.child("src")
            for cache in _caches(libraries)
            for toolchain in children(cache.child("golang.org"), lambda name: name.startswith(marks))
        )
        installed = (each for path in _STANDARD for each in places(libraries, path) if each.child("runtime"))
        return next(filter(None, fetched), None) or next(installed, None)

    return libraries.once("GOROOT", find)


def _required(manifest: Manifest, path: str) -> tuple[str, str] | None:
    """The folder in the cache of the module that holds an import path, and the path within that."""
    versions = {words[0]: words[1] for verb, *words in manifest.directives if verb == "require" and words[1:]}
    module = max((each for each in versions if f"{path}/".startswith(f"{each}/")), key=len, default=None)
    if module is None:
        return None
    source = [module, versions[module]]
    for verb, *words in manifest.directives:
        if verb == "replace" and "=>" in words and words[: words.index("=>")] in ([module], [module, versions[module]]):
            source = words[words.index("=>") + 1 :]
    escaped = re.sub(r"[A-Z]", lambda capital: f"!{capital[0].lower()}", "@".join(source))
    return (escaped, path[len(module) + 1 :]) if len(source) == 2 else None


def _folders(libraries: Libraries, file: File | None, path: str) -> Iterator[Folder | None]:
    """A library's imports take the project's versions, as they do in a build."""
    standard = _standard(libraries) if is_standard(path) or (file and file.store) else None
    if standard and is_standard(path):
        yield standard.child(path)
    if standard and file and below(standard, file.path):
        yield standard.child(path) or standard.child(f"vendor/{path}")
    known = _manifests(libraries)
    around = [each for each in folders_above(file.path) if each in known] if file and not file.store else []
    for home in around[:1] or known:
        yield libraries.root.child(posixpath.join(home, "vendor", path))
        if required := _required(known[home], path):
            yield from (cache.child(posixpath.join(*required)) for cache in _caches(libraries))


def _module(libraries: Libraries, file: File | None, path: str) -> Module | None:
    """One file stands for the package, so that the others need not be read."""
    for folder in filter(None, _folders(libraries, file, path)) if ".." not in path.split("/") else ():
        store = libraries.mount(folder, _PACKAGE)
        paths = sorted(store.layout.paths, key=lambda each: not each.endswith("/doc.go"))
        for found in filter(None, map(store.by_path.get, paths)):
            names = [each.decode() for each in _CLAUSE.findall(store.text(found))]
            if names and names[-1] not in ("main", "documentation"):
                return Module(names[-1], (found,))
    return None


def _adapt(own: Profile[Db]) -> Profile[Db]:
    def find_module(db: Db, file: File, entry: Import) -> Value | None:
        found = None if file.store else own.find_module(db, file, entry)
        return found if isinstance(found, Module) else _module(libraries_of(db), file, entry.module) or found or UNKNOWN

    def member(db: Db, receiver: Value, access: Access) -> Meaning | None:
        if isinstance(receiver, Module) and receiver.files and (file := receiver.files[0]).store:
            return defined_by(packages.at_top(db.of(file), file, receiver.name, access.name), "import")
        return own.member(db, receiver, access)

    def dotted_name(db: Db, file: File) -> str | None:
        return (own.module_name if file.store else own.dotted_name)(db, file)

    return replace(own, find_module=find_module, member=member, dotted_name=dotted_name)


def _declared(db: Db, file: File | None, name: str) -> Meaning:
    """The last part of an import path may hold dots itself, as in `yaml.v3`."""
    folder, slash, last = ("builtin.error" if name == "error" else name).rpartition("/")
    parts = last.split(".")
    for count in range(1, len(parts) + bool(slash)):
        if module := _module(libraries_of(db), file, folder + slash + ".".join(parts[:count])):
            return walk(db, meaning_of(module), parts[count:])
    return ()


def _package(libraries: Libraries, name: str) -> Iterable[File]:
    """By its import path, or by the end of a required module's."""
    required = (each for manifest in _manifests(libraries).values() for each in manifest.named_by("require"))
    paths = (name, *(each for each in required if re.search(rf"/{re.escape(name)}([/.]v\d+)?$", each)))
    folder = next(filter(None, (each for path in paths for each in _folders(libraries, None, path))), None)
    return libraries.mount(folder, _TREE).by_path.values() if folder else ()


def _roots(libraries: Libraries) -> list[Folder]:
    vendored = (libraries.root.child(posixpath.join(home, "vendor")) for home in _manifests(libraries))
    return list(filter(None, (_standard(libraries), *vendored, *_caches(libraries))))


def _holding(libraries: Libraries, path: str) -> Store | None:
    folder = folder_of(_roots(libraries), path)
    return libraries.mount(folder, _PACKAGE) if folder else None


ECOSYSTEM = Ecosystem(
    adapt=_adapt,
    declared=_declared,
    package=_package,
    holding=_holding,
    describe=lambda libraries: [each.path for each in _roots(libraries)],
    advice="Put go on the PATH, and run: go mod download",
)
