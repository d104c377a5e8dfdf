"""JavaScript's and TypeScript's libraries: `node_modules`, ambient declarations in `@types`, and the compiler's own."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from cidx.facts.expressions import Expr, Member, Name
from cidx.facts.files import File
from cidx.facts.model import Import
from cidx.facts.stores import Folder, Libraries, Store
from cidx.languages.typescript.meaning import names, packages, platform
from cidx.languages.typescript.meaning.locator import is_relative
from cidx.languages.typescript.meaning.manifests import CONFIG_NAME, Manifests, join, split_package, strings, table
from cidx.languages.typescript.meaning.packages import CODE, DECLARATIONS, MODULES, PLATFORM
from cidx.languages.typescript.vocabulary import AUGMENTS, DEFAULT_EXPORT
from cidx.semantics.db import Db
from cidx.semantics.ecosystems import Ecosystem, below, folders_with, libraries_of, places, walk
from cidx.semantics.modules import module_name
from cidx.semantics.profile import Profile
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.values import (
    UNKNOWN,
    Library,
    Meaning,
    Module,
    Object,
    Symbol,
    Type,
    Unknown,
    Value,
    defined_by,
    meaning_of,
    symbols_in,
    with_confidence,
)

_MOST_PROJECTS = 200
_WHOLE_EXPORT = re.compile(r"\s*export = ([\w$]+)")  # facts have no exports but those of a file
_TABLES = ("devDependencies", "dependencies")
_INTERFACES = {"string": "String", "number": "Number", "boolean": "Boolean", "bigint": "BigInt", "tuple": "Array"}
_BUILT_IN = (
    platform.SEQUENCES
    | platform.MAPPINGS
    | platform.PROMISES
    | platform.words("Partial Required Readonly Record Pick Omit Exclude Extract NonNullable Awaited ReturnType")
    | platform.words("Parameters InstanceType NoInfer")
)


def _homes(libraries: Libraries, file: File | None = None) -> list[str]:
    """The paths from which a package is looked for: a file's own, or else that of each project that has any."""

    def find() -> list[str]:
        folders = dict.fromkeys(("", *folders_with(libraries, "package.json")[:_MOST_PROJECTS]))
        return [join(each, MODULES) for each in folders if libraries.root.child(join(each, MODULES))]

    return [file.path] if file and not file.store else libraries.once("node homes", find)


def _nearest(libraries: Libraries, file: File | None, name: str) -> Folder | None:
    return next(filter(None, (packages.installed(libraries, home, name) for home in _homes(libraries, file))), None)


def _compilers(libraries: Libraries, file: File | None = None) -> Iterator[Folder]:
    """The folders of the compiler's declarations: the project's, and then that of the one on the PATH."""
    own = (packages.installed(libraries, home, "typescript") for home in _homes(libraries, file))
    yield from filter(None, (each.child("lib") for each in own if each))
    yield from (each for each in places(libraries, "@tsc/lib") if each.has_file("lib.es5.d.ts"))


def _ambient(libraries: Libraries, file: File | None) -> Iterator[Store]:
    """The packages that may declare globals: Node's, the `types` of a tsconfig, and the `@types` that are asked for."""
    manifests, near = Manifests(libraries.project), posixpath.dirname(file.path) if file and not file.store else ""
    homes = dict.fromkeys((manifests.package_folder(near), ""))
    configs = (
        path
        for home in homes
        for path in libraries.project.layout.by_folder[home]
        if CONFIG_NAME.fullmatch(posixpath.basename(path))
    )
    typed = (
        split_package(each)[0]
        for path in configs
        for each in strings(table(manifests.read(path), "compilerOptions").get("types"))
    )
    listed = (name for home in homes for key in _TABLES for name in table(manifests.package(home), key))
    wanted = dict.fromkeys(("@types/node", *typed, *(name for name in listed if name.startswith("@types/"))))
    found = (_nearest(libraries, file, name) for name in wanted)
    return (libraries.mount(package, DECLARATIONS) for package in found if package)


def _defined(db: Db, store: Store, name: str) -> list[Symbol]:
    return [each for file in store.defining(name) for each in db.named(file, name)]


def _module(db: Db, file: File | None, specifier: str) -> Value | None:
    libraries, bare = libraries_of(db), specifier.removeprefix("node:")
    is_nodes = bare != specifier or split_package(bare)[0] in platform.NODE_MODULES
    for home in () if is_nodes else [file.path] if file else _homes(libraries):
        if found := packages.find(libraries, home, specifier):
            return _block(db, [found], specifier) or Module(module_name(db, found), (found,))
    node = _nearest(libraries, file, "@types/node") if is_nodes else None
    store = libraries.mount(node, DECLARATIONS) if node else None
    return _block(db, [*store.defining(bare), *store.defining(f"node:{bare}")], bare, f"node:{bare}") if store else None


def _block(db: Db, files: list[File], *specifiers: str) -> Value | None:
    """The `declare module` that holds a module's definitions, where another may only pass them on."""
    named = (each for file in files for name in specifiers for each in db.named(file, name))
    blocks = [each for each in named if each.definition.flags & AUGMENTS and not db.interface(each.file).exports]
    fullest = max(blocks, key=lambda each: len(db.outline(each.file).children(each.index)), default=None)
    if fullest is None:
        return None
    lines = db.of(fullest.file).store.lines(fullest.file)[fullest.definition.line : fullest.definition.end_line]
    whole = next(filter(None, map(_WHOLE_EXPORT.match, reversed(lines))), None)
    exported = defined_by(db.own_members(fullest, whole[1])) if whole else ()
    return value_of_meaning(db.of(fullest.file), exported) if exported else Type(Object(fullest))


def _global(db: Db, file: File | None, name: str) -> Meaning:
    libraries = libraries_of(db)
    own = [libraries.mount(each, PLATFORM) for each in list(_compilers(libraries, file))[:1]]
    for stores in (own, _ambient(libraries, file)):
        for store in stores:
            found = [each for each in _defined(db, store, name) if not each.definition.flags & AUGMENTS]
            found = [each for each in found if names.is_global(db, each)]
            if found:
                return defined_by(sorted(found, key=lambda each: each.definition.line - each.definition.end_line))
    return ()


def _declared(db: Db, file: File | None, name: str) -> Meaning:
    first, *rest = name.split(".")
    if (first[:1].isupper() or first in platform.GLOBALS or first in _INTERFACES or (file and not rest)) and (
        found := _global(db, file, _INTERFACES.get(first, first))
    ):
        return walk(db, found, rest)
    if is_relative(first) or not first or (module := _module(db, file, first)) is None:
        return walk(db, _global(db, file, first), rest)
    found = walk(db, meaning_of(module), rest)
    return found if symbols_in(found) or not rest else walk(db, meaning_of(module), (DEFAULT_EXPORT, *rest))


def _built_in(db: Db, file: File, name: Name) -> Meaning:
    """In the compiler's own declarations, too, these go by their names."""
    is_compilers = file.store and name.name in _BUILT_IN and posixpath.basename(file.path).startswith("lib.")
    return meaning_of(Library(name.name)) if is_compilers else ()


def _in_the_platform(db: Db, file: File, name: Name) -> Meaning:
    """A library's code is complete, so a name that it neither defines nor imports is a global."""
    return meaning_of(Library(name.name)) if file.store and name.name not in ("exports", "arguments") else ()


def _adapt(own: Profile[Db]) -> Profile[Db]:
    def find_module(db: Db, file: File, entry: Import) -> Value | None:
        found = None if file.store else own.find_module(db, file, entry)
        if isinstance(found, Module | Type) or (is_relative(entry.module) and not file.store):
            return found
        return _module(db, file, entry.module) or found or UNKNOWN

    def follow_import(db: Db, file: File, entry: Import) -> Meaning | None:
        """An ambient module is its own default export, and offers the class that it is under that name too."""
        module = db.module(file, entry)
        if isinstance(module, Module | Library | Unknown) or entry.name in ("", "*"):
            return own.follow_import(db, file, entry)
        if found := tuple(each for each in db.member(module, entry.name) if each.symbol):
            return with_confidence(found, "import")
        match module:
            case Type(instance=Object(symbol=symbol)) if symbol.name == entry.name:
                return defined_by([symbol], "import")
        if entry.name == DEFAULT_EXPORT:
            return meaning_of(module)
        return (file.store and _global(db, file, entry.name)) or own.follow_import(db, file, entry)

    def refer(db: Db, file: File, expr: Expr) -> Meaning | None:
        """Declarations often give a variable a type from the namespace of its own name."""
        if file.store and isinstance(expr, Member) and isinstance(expr.of, Name) and expr.name[:1].isupper():
            spaces = [each for each in symbols_in(db.meaning(file, expr.of)) if each.definition.kind == "module"]
            if spaces and (found := db.own_members(spaces[0], expr.name)):
                return defined_by(found)
        return own.refer(db, file, expr)

    *defined, undefined = own.lookup
    return replace(
        own,
        find_module=find_module,
        follow_import=follow_import,
        refer=refer,
        lookup=(_built_in, *defined, _in_the_platform, undefined),
    )


def _package(libraries: Libraries, written: str) -> Iterable[File]:
    """Its declarations, or else its code."""
    name, inner = split_package(written)
    for each, reading in ((name, DECLARATIONS), (packages.types_name(name), DECLARATIONS), (name, CODE)):
        if package := _nearest(libraries, None, each):
            store, path = libraries.mount(package, reading), join(package.path, inner)
            if files := list(filter(None, map(store.by_path.get, (path, *store.layout.under(path))))):
                return files
    return ()


def _holding(libraries: Libraries, path: str) -> Store | None:
    if posixpath.basename(path).startswith("lib."):
        for folder in _compilers(libraries):
            if below(folder, path):
                return libraries.mount(folder, PLATFORM)
    package = packages.package_of(libraries, path)
    return packages.store_in(libraries, package, path) if package else None


def _describe(libraries: Libraries) -> list[str]:
    return [*_homes(libraries), *[each.path for each in _compilers(libraries)][:1]]


ECOSYSTEM = Ecosystem(
    adapt=_adapt,
    declared=_declared,
    package=_package,
    holding=_holding,
    describe=_describe,
    advice="Run npm install, or your package manager's equivalent.",
)
