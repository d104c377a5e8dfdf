"""Python's libraries: an environment's site-packages and typeshed. Stubs give the types, and source is for reading."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from cidx.facts.expressions import Name
from cidx.facts.files import File
from cidx.facts.model import Import
from cidx.facts.stores import Folder, Libraries, Reading, Store
from cidx.languages.python.meaning import standard
from cidx.languages.python.meaning.environments import all_sites, site_for, typeshed
from cidx.languages.python.meaning.locator import join
from cidx.semantics import identity, modules
from cidx.semantics.db import Db
from cidx.semantics.ecosystems import Ecosystem, below, children, libraries_of, walk
from cidx.semantics.profile import Profile
from cidx.semantics.values import (
    UNKNOWN,
    Access,
    Library,
    Meaning,
    Module,
    Symbol,
    Unknown,
    Value,
    meaning_of,
    symbols_in,
)

_READING = Reading((".py", ".pyi"), skipped=r"^__pycache__$")
_STUBS = "-stubs"
_HOMES_OF_BARE_NAMES = ("builtins", "typing", "collections", "contextlib", "abc", "typing_extensions")
_SIMPLE_NAME = re.compile(r"[\w.]+")


class _Installed(Module, frozen=True):
    """Its name is its path below `site`."""

    site: str = ""


def _sites(libraries: Libraries) -> list[Folder]:
    return list(filter(None, (typeshed(libraries), *all_sites(libraries))))


def _site_holding(libraries: Libraries, path: str) -> Folder | None:
    """Typeshed may itself lie in the project's environment, so it comes first."""
    return next((site for site in _sites(libraries) if below(site, path)), None)


def _place_of(libraries: Libraries, file: File) -> tuple[Folder | None, str]:
    """The site of a library's file, and the file's path there with no suffix and no mark of a stub package."""
    site = _site_holding(libraries, file.path)
    top, slash, rest = ((site and below(site, file.path)) or "").rpartition(".")[0].partition("/")
    return site, top.removesuffix(_STUBS) + slash + rest


def _variants(libraries: Libraries, site: Folder, path: str) -> Iterator[File]:
    """The stubs of a file, and then its source."""
    files, (top, slash, rest) = libraries.mount(site, _READING).by_path, path.partition("/")
    paths = (f"{top}{_STUBS}{slash}{rest}.pyi", f"{path}.pyi", f"{path}.py")
    return filter(None, (files.get(f"{site.path}/{each}") for each in paths))


def _module_at(libraries: Libraries, site: Folder | None, path: str) -> Module | None:
    if site is None or not path:
        return None
    for stem in (join(path, "__init__"), path):
        if file := next(_variants(libraries, site, stem), None):
            return _Installed(path, (file,), site.path)
    is_namespace = site.child(path) or site.child(path + _STUBS)
    return _Installed(path, (), site.path) if is_namespace else None


def _absolute(libraries: Libraries, file: File | None, name: str) -> Module | None:
    path = name.replace(".", "/")
    if not _SIMPLE_NAME.fullmatch(name):
        return None
    if standard.is_standard(f"{name}.") or name.startswith("_typeshed"):
        return _module_at(libraries, typeshed(libraries), path)
    if file is None:
        return next(filter(None, (_module_at(libraries, site, path) for site in all_sites(libraries))), None)
    site = _site_holding(libraries, file.path) if file.store else site_for(libraries, file.path)
    return _module_at(libraries, site, path)


def _module_named(libraries: Libraries, file: File, name: str) -> Value | None:
    if name in standard.FLATTENED_MODULES or name == "_collections_abc":
        return Library(name.replace("_collections_", "collections."))
    if not (level := len(name) - len(name.lstrip("."))):
        return _absolute(libraries, file, name)
    site, own = _place_of(libraries, file)
    return _module_at(libraries, site, join(*own.split("/")[:-level], *name[level:].split(".")))


def _member(db: Db, module: _Installed, name: str) -> Meaning:
    """A global name, or else a submodule. A variable of the same name mostly holds that, as `os.path` does."""
    found = modules.module_member(db, module, name)
    if found and not all(each.symbol and each.symbol.definition.kind == "variable" for each in found):
        return found
    libraries = libraries_of(db)
    inner = _module_at(libraries, _site_holding(libraries, f"{module.site}/_"), join(module.name, name))
    is_held = all(isinstance(db.value_of(each), Module | Unknown) for each in symbols_in(found))
    return meaning_of(inner) if inner and is_held else found


def _built_in(db: Db, file: File, name: Name) -> Meaning:
    """In the stubs that define them, too, the built-in types go by their names."""
    is_home = file.store and name.name in standard.BARE_NAMES and _dotted_name(db, file) in standard.FLATTENED_MODULES
    return meaning_of(Library(standard.SYNONYMS.get(name.name, name.name))) if is_home else ()


def _dotted_name(db: Db, file: File) -> str:
    return _place_of(libraries_of(db), file)[1].removesuffix("/__init__").replace("/", ".")


def _declarations(db: Db, symbol: Symbol) -> tuple[Symbol, ...]:
    """A stub and its source declare one symbol."""
    libraries, qualified = libraries_of(db), db.qualified(symbol)
    site, path = _place_of(libraries, symbol.file)
    twins = (file for file in _variants(libraries, site, path) if file != symbol.file) if site else ()
    namesakes = (each for file in twins for each in db.named(file, symbol.name) if db.qualified(each) == qualified)
    return (*identity.namesakes_in_scope(db, symbol), *namesakes)


def _own_members(db: Db, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
    """The source of a class that has a stub is not read for its types."""
    parts = identity.namesakes_in_scope(db, symbol)
    return tuple(each for part in parts for each in db.children(part.file, part.index, name))


def _adapt(own: Profile[Db]) -> Profile[Db]:
    def find_module(db: Db, file: File, entry: Import) -> Value | None:
        found = None if file.store else own.find_module(db, file, entry)
        if isinstance(found, Module) or (entry.module.startswith(".") and not file.store):
            return found
        return _module_named(libraries_of(db), file, entry.module) or found or UNKNOWN

    def member(db: Db, receiver: Value, access: Access) -> Meaning | None:
        return (
            _member(db, receiver, access.name) if isinstance(receiver, _Installed) else own.member(db, receiver, access)
        )

    def own_members(db: Db, symbol: Symbol, name: str) -> tuple[Symbol, ...] | None:
        return (
            _own_members(db, symbol, name) if symbol.file.path.endswith(".pyi") else own.own_members(db, symbol, name)
        )

    def star_member(db: Db, file: File, entry: Import, name: str) -> Meaning | None:
        module = db.module(file, entry)
        if isinstance(module, _Installed) and file.path.endswith(".pyi"):  # its `__all__` is built under conditions
            return modules.module_member(db, module, name)
        return own.star_member(db, file, entry, name)

    return replace(
        own,
        find_module=find_module,
        member=member,
        own_members=own_members,
        star_member=star_member,
        lookup=(_built_in, *own.lookup),
        dotted_name=lambda db, file: _dotted_name(db, file) if file.store else own.dotted_name(db, file),
        declarations=lambda db, symbol: (_declarations if symbol.file.store else own.declarations)(db, symbol),
        precedence=lambda db, symbol: 8 if symbol.file.store and symbol.file.path.endswith(".pyi") else None,
    )


def _declared(db: Db, file: File | None, name: str) -> Meaning:
    libraries, (first, *rest) = libraries_of(db), name.split(".")
    if first in standard.BARE_NAMES or not rest:
        names = (first, f"Abstract{first}")
        homes = filter(None, (_absolute(libraries, None, each) for each in _HOMES_OF_BARE_NAMES))
        found = (modules.module_member(db, home, each) for home in homes for each in names)
        if defined := next((each for each in found if symbols_in(each)), ()):
            return walk(db, defined, rest)
    module = _absolute(libraries, file, first)
    return walk(db, meaning_of(module), rest) if module else ()


def _package(libraries: Libraries, name: str) -> Iterable[File]:
    """By the name that is imported, or else by the name that is installed."""
    path = name if "/" in name or name.endswith(_READING.suffixes) else name.replace(".", "/")
    for site in reversed(_sites(libraries)) if not standard.is_standard(f"{name}.") else _sites(libraries):
        for each in (path,), _provided_by(site, name):
            if files := [file for top in each for file in _files_under(libraries, site, top)]:
                return files
    return ()


def _files_under(libraries: Libraries, site: Folder, path: str) -> list[File]:
    if folder := site.child(path) or site.child(path + _STUBS):
        return list(libraries.mount(folder, _READING).by_path.values())
    return list(_variants(libraries, site, re.sub(r"\.pyi?$", "", path)))[-1:]


def _provided_by(site: Folder, distribution: str) -> Iterator[str]:
    prefix = re.sub(r"[-_.]+", "_", distribution).lower() + "-"
    for info in children(site, lambda name: name.lower().startswith(prefix) and name.endswith(".dist-info")):
        yield from dict.fromkeys(re.findall(r"(?m)^([\w-]+)(?:/[^,]*)?\.pyi?,", info.text("RECORD")))


def _holding(libraries: Libraries, path: str) -> Store | None:
    site = _site_holding(libraries, path)
    return libraries.mount(site, _READING) if site else None


ECOSYSTEM = Ecosystem(
    adapt=_adapt,
    declared=_declared,
    package=_package,
    holding=_holding,
    describe=lambda libraries: [site.path for site in all_sites(libraries)],
    advice="Make a virtual environment at .venv, or start cidx with the project's activated.",
)
