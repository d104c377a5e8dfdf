"""What a bare or a qualified name refers to in Go: package scope, imports and the predeclared names."""

from __future__ import annotations

from posixpath import basename, dirname

from cidx.facts.expressions import Member, Name, Space, Special
from cidx.facts.files import File
from cidx.facts.model import Flag, Import, Use
from cidx.languages.go.meaning.constraints import is_usually_built
from cidx.languages.go.meaning.modules import Modules, is_standard
from cidx.languages.go.vocabulary import NAMED_IMPORT
from cidx.semantics import verdicts
from cidx.semantics.db import Db
from cidx.semantics.modules import bound_imports
from cidx.semantics.ownership import members_among
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Access,
    Foreign,
    Library,
    Meaning,
    Module,
    Symbol,
    Type,
    Value,
    defined_by,
    meaning_of,
)

_PREDECLARED_TYPES = frozenset({
    "any", "bool", "byte", "comparable", "complex64", "complex128", "error", "float32", "float64", "int", "int8",
    "int16", "int32", "int64", "rune", "string", "uint", "uint8", "uint16", "uint32", "uint64", "uintptr",
})  # fmt: skip
_PREDECLARED_FUNCTIONS = frozenset({
    "append", "cap", "clear", "close", "complex", "copy", "delete", "imag", "len", "make", "max", "min", "new",
    "panic", "print", "println", "real", "recover",
})  # fmt: skip
_REPEATABLE = frozenset({"init", "main", "_"})


def _modules(db: Db) -> Modules:
    return db.store.shared("go modules", lambda: Modules(db.store))


def find_module(db: Db, file: File, entry: Import) -> Value:
    importer, modules = dirname(file.path), _modules(db)
    folder = modules.folder_of(entry.module, importer)
    if folder is not None:
        return _package_in(db, folder, with_tests=folder == importer)
    if not is_standard(entry.module) and not modules.covers(importer):
        root = _package_in(db, "", with_tests=not importer)
        if root.name and root.name in entry.module.split("/")[-2:]:
            return root
    return Library(entry.module) if modules.is_library(entry.module) else UNKNOWN


def _package_in(db: Db, folder: str, with_tests: bool) -> Module:
    """A package's external tests also see what its own test files export."""
    files = [db.store.by_path[path] for path in db.store.layout.by_folder[folder] if path.endswith(".go")]
    files = [file for file in files if file.language and (with_tests or not _is_test(file))]
    names = (db.interface(file).package for file in files)
    importable = (name for name in names if name not in ("", "main", "documentation") and name[-5:] != "_test")
    return Module(next(importable, ""), tuple(files))


def module_name(db: Db, file: File) -> str:
    return db.interface(file).package or basename(dirname(file.path))


def dotted_name(db: Db, file: File) -> str:
    """The import path, if it ends in the package's name."""
    package, path = module_name(db, file), _modules(db).import_path(dirname(file.path))
    return path if basename(path) == package else package


def member(db: Db, receiver: Value, access: Access) -> Meaning | None:
    if not isinstance(receiver, Module):
        return None
    found = (each for file in receiver.files[:1] for each in at_top(db.of(file), file, receiver.name, access.name))
    return defined_by((each for each in found if each.file in receiver.files), "import")


def _declared(db: Db, file: File, package: str, owner: str, name: str) -> list[Symbol]:
    """What a package, in the folder of one of its files, declares at its top level or for a receiver."""
    folder, nothing = dirname(file.path), dict[str, list[Symbol]]()
    key = ("go declared", db, folder, package, name)
    return db.memo.get(key, nothing, _by_receiver, db, folder, package, name).get(owner, [])


def _by_receiver(db: Db, folder: str, package: str, name: str) -> dict[str, list[Symbol]]:
    by_folder = db.memo.get(("go definers", db, name), dict[str, list[File]](), _definers, db, name)
    files = (file for file in by_folder.get(folder, ()) if db.interface(file).package in (package, ""))
    found: dict[str, list[Symbol]] = {}
    for symbol in (each for file in files for each in db.named(file, name)):
        if symbol.definition.parent < 0 and not symbol.definition.flags & Flag.LOCAL:
            found.setdefault(symbol.definition.owner, []).append(symbol)
    return found


def _definers(db: Db, name: str) -> dict[str, list[File]]:
    by_folder: dict[str, list[File]] = {}
    for file in db.store.defining(name):
        if file.language == "go":
            by_folder.setdefault(dirname(file.path), []).append(file)
    return by_folder


def _beside(db: Db, file: File, owner: str, name: str) -> list[Symbol]:
    return _declared(db, file, db.interface(file).package, owner, name)


def at_top(db: Db, file: File, package: str, name: str) -> list[Symbol]:
    """The twin that is usually built is first."""
    found = _declared(db, file, package, "", name)
    return sorted(found, key=lambda each: precedence(db, each)) if len(found) > 1 else found


def precedence(db: Db, symbol: Symbol) -> int:
    file = symbol.file
    return db.memo.get(("go built", file), 0, lambda: not is_usually_built(file.path, db.store.text(file)))


def imports(db: Db, file: File, name: Name) -> Meaning:
    """A package is bound under the name that it gives itself, which need not be the end of its path."""
    for entry in sorted(bound_imports(db, file), key=lambda each: each.alias != name.name):
        if entry.name == "*" or (entry.flags & NAMED_IMPORT and entry.alias != name.name):
            continue
        module = db.module(file, entry)
        declared = module.name if isinstance(module, Module) and not entry.flags & NAMED_IMPORT else ""
        if (declared or entry.alias) == name.name:
            return meaning_of(module)
    return ()


def in_package(db: Db, file: File, name: Name) -> Meaning:
    found = at_top(db, file, db.interface(file).package, name.name)
    return defined_by(each for each in found if _is_test(file) or not _is_test(each.file))


def predeclared(db: Db, file: File, name: Name) -> Meaning:
    if name.name in _PREDECLARED_TYPES:
        return meaning_of(Type(Foreign(name.name)))
    return meaning_of(Library(name.name)) if name.name in _PREDECLARED_FUNCTIONS else ()


def in_space(db: Db, symbol: Symbol, space: int) -> bool:
    """The syntax cannot tell `F[T](x)` from a conversion, so a type's place may hold anything but a member."""
    return space != Space.TYPE or symbol.definition.kind not in ("field", "method")


def declarations(db: Db, symbol: Symbol) -> tuple[Symbol, ...]:
    """Files with different build constraints may each define the same thing."""
    if symbol.definition.flags & Flag.LOCAL or symbol.name in _REPEATABLE:
        return (symbol,)
    parent = db.parent(symbol)
    if parent is None:
        namesakes = _beside(db, symbol.file, symbol.definition.owner, symbol.name)
        twins = [each for each in namesakes if each.file != symbol.file]
    else:
        holders = (each for each in db.declarations(parent) if each != parent)
        twins = [each for holder in holders for each in db.children(holder.file, holder.index, symbol.name)]
    return tuple(sorted((symbol, *twins), key=lambda each: each.file.path))


def own_members(db: Db, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
    return members_among(db, symbol, name, _beside(db, symbol.file, symbol.name, name) if symbol.name else ())


def can_see(db: Db, symbol: Symbol, file: File) -> bool:
    """A name in lower case stays in its package, though a call through an interface there may reach it."""
    is_hidden = symbol.definition.flags & Flag.PRIVATE and dirname(file.path) != dirname(symbol.file.path)
    return not is_hidden and verdicts.is_visible(db, symbol)


def could_be(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    is_member = db.owner(symbol) is not None or bool(symbol.definition.owner)
    match use.target:
        case Member(of=Name() as qualifier) if not is_member:
            return db.meaning(file, qualifier) == UNSURE  # a package whose import is missing
        case Member():
            return is_member
        case Special():
            return symbol.definition.kind == "field"
    return not is_member and any(entry.name == "*" for entry in db.interface(file).imports)


def _is_test(file: File) -> bool:
    return file.path.endswith("_test.go")
