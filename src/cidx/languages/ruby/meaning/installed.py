"""Ruby's libraries: the gems of `Gemfile.lock`. Each is a store, found by a constant that it has a file for."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from cidx.facts.files import File
from cidx.facts.stores import Folder, Libraries, Reading, Store
from cidx.semantics.db import Db
from cidx.semantics.ecosystems import Ecosystem, below, children, folders_with, libraries_of, places, project_text, walk
from cidx.semantics.full_names import at_full_name
from cidx.semantics.profile import Path, Profile
from cidx.semantics.values import Access, Meaning, Namespace, Object, Type, Value, defined_by, symbols_in

# Nearly every file opens the gem's outermost module, so that one is looked for only in the file of its name.
_DEFINITIONS = (
    rb"(?m)^(?:[ \t]*class|[ \t]+module) (?:\w+::)*(\w+)|^module (?:\w+::)+(\w+)|^[ \t]*([A-Z]\w*) += "
    rb"|\b(?:def (?:self\.)?|alias(?:_method)?[ (]:?)(\w+[?!]?)"
    rb"|\battr_(?:reader|writer|accessor)[ (]:(\w+)(?:,\s*:(\w+))?(?:,\s*:(\w+))?(?:,\s*:(\w+))?(?:,\s*:(\w+))?"
)
_GEM = Reading((".rb",), definitions=_DEFINITIONS, is_named_by_file=True)
_LOCKED = re.compile(r"(?m)^    (\w[\w.-]*) \((\w[\w.-]*)\)[ \t\r]*$")
_GEM_HOMES = ("$GEM_HOME", "$GEM_PATH")
_BY_VERSION = (
    "$BUNDLE_PATH/ruby", "@ruby/lib/ruby/gems", "~/.gem/ruby", "~/.local/share/gem/ruby", "~/.rvm/gems",
    "/var/lib/gems", "/usr/share/rubygems-integration",
)  # fmt: skip
_RUBIES = (
    "$RBENV_ROOT/versions",
    "~/.rbenv/versions",
    "~/.asdf/installs/ruby",
    "~/.local/share/mise/installs/ruby",
    "~/.rubies",
)
_MOST_PROJECTS = 20


def _homes(libraries: Libraries) -> list[Folder]:
    """The folders whose subfolders are gems."""

    def find() -> list[Folder]:
        bundled = (libraries.root.child(posixpath.join(each, "vendor/bundle/ruby")) for each in _projects(libraries))
        rubies = (each.child("lib/ruby/gems") for place in places(libraries, *_RUBIES) for each in children(place))
        versions = (each for place in (*bundled, *places(libraries, *_BY_VERSION), *rubies) for each in children(place))
        return list(filter(None, (each.child("gems") for each in (*versions, *places(libraries, *_GEM_HOMES)))))

    return libraries.once("gem homes", find)


def _projects(libraries: Libraries) -> list[str]:
    return folders_with(libraries, "Gemfile", "Gemfile.lock")[:_MOST_PROJECTS]


def _gems(libraries: Libraries) -> dict[str, Folder]:
    """The `lib` folder of each, by its name."""

    def find() -> dict[str, Folder]:
        texts = (project_text(libraries, each, "Gemfile.lock") for each in _projects(libraries))
        found: dict[str, Folder] = {}
        for name, version in (each for text in texts for each in _LOCKED.findall(text)):
            folders = (home.child(f"{name}-{version}/lib") for home in _homes(libraries))
            if name not in found and (folder := next(filter(None, folders), None)):
                found[name] = folder
        return found

    return libraries.once("gems", find)


def _squashed(name: str) -> str:
    return name.removesuffix(".rb").replace("_", "").replace("-", "").lower()


def _offering(libraries: Libraries, constant: str) -> Iterator[Store]:
    """The gems with a file or a folder for an outermost constant, the one of its own name first."""

    def find() -> dict[str, list[Folder]]:
        found: dict[str, list[Folder]] = {}
        for name, folder in _gems(libraries).items():
            for key in dict.fromkeys(map(_squashed, folder.names())):
                found.setdefault(key, []).insert(0 if key == _squashed(name) else len(found.get(key, ())), folder)
        return found

    return (libraries.mount(each, _GEM) for each in libraries.once("gem constants", find).get(_squashed(constant), ()))


def _constant(db: Db, path: Path) -> Meaning:
    for store in _offering(libraries_of(db), path[0]):
        for file in store.defining(path[-1])[:1]:
            found = at_full_name(db.of(file), file, path)
            found = sorted(found, key=lambda each: _squashed(posixpath.basename(each.file.path)) != _squashed(path[-1]))
            if found:
                return defined_by(found[:1], "import")
    return ()


def _adapt(own: Profile[Db]) -> Profile[Db]:
    def member(db: Db, receiver: Value, access: Access) -> Meaning | None:
        """A constant is looked for in the project, as seen from there, and then in the gems."""
        found = own.member(db, receiver, access)
        if symbols_in(found or ()) or not access.name[:1].isupper():
            return found
        match receiver:
            case Namespace(path=path):
                return _constant(db, (*path, access.name)) or found
            case Type(instance=Object(symbol=holder)):
                return _constant(db, (*db.qualified(holder).split("."), access.name)) or found
        return found

    return replace(own, member=member)


def _declared(db: Db, file: File | None, name: str) -> Meaning:
    written, _, method = name.partition("#")
    first, *rest = re.split(r"::|\.", written)
    found = walk(db, _constant(db, (first,)), rest) if first[:1].isupper() else ()
    return next((db.member(Object(each), method) for each in symbols_in(found) if method), found)


def _package(libraries: Libraries, name: str) -> Iterable[File]:
    folder = _gems(libraries).get(name)
    return libraries.mount(folder, _GEM).by_path.values() if folder else ()


def _holding(libraries: Libraries, path: str) -> Store | None:
    return next((libraries.mount(each, _GEM) for each in _gems(libraries).values() if below(each, path)), None)


def _describe(libraries: Libraries) -> list[str]:
    gems = _gems(libraries).values()
    return [home.path for home in _homes(libraries) if any(below(home, each.path) for each in gems)]


ECOSYSTEM = Ecosystem(
    adapt=_adapt,
    declared=_declared,
    package=_package,
    holding=_holding,
    describe=_describe,
    advice="Run: bundle install",
)
