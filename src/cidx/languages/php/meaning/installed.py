"""PHP's libraries: Composer's vendor folder, where a class is found as its autoloader would find it."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from cidx.facts.expressions import Expr
from cidx.facts.files import File
from cidx.facts.model import Import
from cidx.facts.stores import Folder, Libraries, Reading, Store
from cidx.semantics import evaluation
from cidx.semantics.db import Db
from cidx.semantics.ecosystems import Ecosystem, below, folders_above, folders_with, libraries_of, walk
from cidx.semantics.profile import Profile
from cidx.semantics.values import Library, Meaning, defined_by

_READING = Reading((".php",))
_IN_VENDOR = re.compile(r"\$vendorDir \. '/([^'\n]*)'")
_MOST_PROJECTS = 50


def _vendors(libraries: Libraries, file: File | None = None) -> list[Folder]:
    """The nearest to a file comes first."""

    def find() -> dict[str, Folder]:
        homes = folders_with(libraries, "composer.json")[:_MOST_PROJECTS]
        found = ((each, libraries.root.child(posixpath.join(each, "vendor"))) for each in homes)
        return {home: vendor for home, vendor in found if vendor}

    known = libraries.once("composer", find)
    near = [known[each] for each in folders_above(file.path) if each in known] if file else []
    return near[:1] or list(known.values())


def _autoloaded(libraries: Libraries, vendor: Folder, table: str, key: str) -> list[str]:
    """The paths in one of the tables that Composer writes, under a key or under all. They are read, not run."""
    text = libraries.once((vendor.path, table), lambda: vendor.text(f"composer/autoload_{table}.php"))
    if key:
        start = text.find("'" + key.replace("\\", "\\\\") + "' =>")
        text = text[start : text.find("\n", start)] if start >= 0 else ""
    return _IN_VENDOR.findall(text)


def _paths(libraries: Libraries, vendor: Folder, parts: list[str]) -> Iterator[str]:
    for count in range(len(parts) - 1, 0, -1):
        for folder in _autoloaded(libraries, vendor, "psr4", "\\".join((*parts[:count], ""))):
            yield posixpath.join(folder, *parts[count:]) + ".php"
    yield from _autoloaded(libraries, vendor, "classmap", "\\".join(parts))
    for folder in _autoloaded(libraries, vendor, "namespaces", ""):
        yield posixpath.join(folder, *parts[:-1], *parts[-1].split("_")) + ".php"


def _files(libraries: Libraries, vendor: Folder, parts: list[str]) -> Iterator[File]:
    """That of a class, or those that are always loaded and define a function of the name."""
    store = libraries.mount(vendor, _READING)

    def at(paths: Iterable[str]) -> Iterator[File]:
        return filter(None, (store.by_path.get(posixpath.normpath(f"{vendor.path}/{each}")) for each in paths))

    yield from at(_paths(libraries, vendor, parts))
    defining = f"function {parts[-1]}(".encode()
    loaded = at(_autoloaded(libraries, vendor, "files", "")) if parts[-1][:1].islower() else ()
    yield from (file for file in loaded if defining in store.text(file))


def _declared(db: Db, file: File | None, name: str) -> Meaning:
    written, *rest = re.split(r"::|->|\.", name.lstrip("\\"))
    libraries, parts = libraries_of(db), written.split("\\")
    for found in (each for vendor in _vendors(libraries, file) for each in _files(libraries, vendor, parts)):
        own = [each for each in db.named(found, parts[-1]) if each.definition.parent < 0]
        if own and "\\".join(parts[:-1]) in db.interface(found).package:
            return walk(db, defined_by(own[:1], "import"), rest)
    return ()


def _opened(db: Db, file: File, meaning: Meaning) -> Meaning:
    """With each full name that is installed as its definition."""
    named = ((each, each.value if not each.symbol and not each.receiver else None) for each in meaning)
    return tuple(
        real
        for each, value in named
        for real in (isinstance(value, Library) and _declared(db, file, value.name)) or (each,)
    )


def _adapt(own: Profile[Db]) -> Profile[Db]:
    def refer(db: Db, file: File, expr: Expr) -> Meaning:
        told = own.refer(db, file, expr)
        return _opened(db, file, evaluation.plain_meaning(db, file, expr) if told is None else told)

    def follow_import(db: Db, file: File, entry: Import) -> Meaning:
        return _opened(db, file, own.follow_import(db, file, entry) or ())

    return replace(own, refer=refer, follow_import=follow_import)


def _package(libraries: Libraries, name: str) -> Iterable[File]:
    folder = next(filter(None, (vendor.child(name) for vendor in _vendors(libraries))), None)
    return libraries.mount(folder, _READING).by_path.values() if folder else ()


def _holding(libraries: Libraries, path: str) -> Store | None:
    return next((libraries.mount(each, _READING) for each in _vendors(libraries) if below(each, path)), None)


ECOSYSTEM = Ecosystem(
    adapt=_adapt,
    declared=_declared,
    package=_package,
    holding=_holding,
    describe=lambda libraries: [each.path for each in _vendors(libraries)],
    advice="Run: composer install",
)
