"""The global names of a module: what it defines, imports and offers, in its source and in its stub."""

from __future__ import annotations

from cidx.facts.expressions import Literal, Name, Special
from cidx.facts.files import File
from cidx.facts.model import Import, ImportFlag
from cidx.languages.python.meaning import locator, standard
from cidx.languages.python.vocabulary import OPEN_EXPORTS
from cidx.semantics import identity, modules
from cidx.semantics.db import Db
from cidx.semantics.values import UNKNOWN, Library, Meaning, Module, Symbol, Value, meaning_of, symbols_in


def find_module(db: Db, file: File, entry: Import) -> Value:
    return locator.module_named(db, file, entry.module)


def written_module(db: Db, file: File, expr: Special) -> Value:
    name = expr.operands[0]
    return db.module(file, Import(name.text, "", "", 0)) if isinstance(name, Literal) else UNKNOWN


def module_member(db: Db, module: Module, name: str) -> Meaning:
    """A global name, or else a submodule."""
    if found := modules.module_member(db, module, name):
        return found
    folder, _, last = module.files[0].path.rpartition("/") if module.files else (module.name, "", "__init__.")
    store = db.of(module.files[0]).store if module.files else db.store
    submodule = last.startswith("__init__.") and locator.module_at(store, locator.join(folder, name))
    return meaning_of(submodule) if submodule else ()


def find_export(db: Db, file: File, name: str) -> Meaning:
    """A module offers all its global names. One that is both imported and defined is a fallback for the other."""
    imports = [entry for entry in db.interface(file).imports if entry.flags & ImportFlag.EXPORTED]
    bound = (*modules.defined_at_top(db, file, name), *modules.imported_as(db, file, imports, name))
    return bound or modules.starred(db, file, reversed(imports), name)


def global_name(db: Db, file: File, name: Name) -> Meaning:
    return db.exported(file, name.name)


def built_in(db: Db, file: File, name: Name) -> Meaning:
    return meaning_of(Library(name.name)) if name.name in standard.BUILTINS else ()


def star_member(db: Db, file: File, entry: Import, name: str) -> Meaning:
    module = db.module(file, entry)
    if isinstance(module, Library):
        return db.member(module, name) if name in standard.OFFERED.get(module.name, ()) else ()
    if not isinstance(module, Module) or not module.files:
        return ()
    listed = {export.name for export in db.interface(module.files[0]).exports}
    if name in listed:
        return module_member(db, module, name)
    is_hidden = (listed and OPEN_EXPORTS not in listed) or name.startswith("_")
    return () if is_hidden else modules.module_member(db, module, name)


def dotted_name(db: Db, file: File) -> str:
    outside = next((folder for folder in locator.folders_above(file) if not locator.is_package(db.store, folder)), "")
    path = file.path.removeprefix(outside).lstrip("/").rpartition(".")[0]
    return path.removesuffix("/__init__").replace("/", ".")


def declarations(db: Db, symbol: Symbol) -> tuple[Symbol, ...]:
    """Overloads and accessors in its own scope, and what a stub and its source both declare."""
    found, paths = identity.namesakes_in_scope(db, symbol), db.store.by_path
    if symbol.file.path.endswith(".pyi"):
        return (*found, *_implementations(db, symbol))
    stubs = db.store.shared(
        __name__, lambda: {each for each in db.store.layout.with_suffix(".pyi") if each[:-1] in paths}
    )
    files = (file for file in db.store.defining(symbol.name) if file.path in stubs) if stubs else ()
    declared = (each for file in files for each in _namesakes(db, symbol, file))
    return (*found, *(each for each in declared if symbol in _implementations(db, each)))


def _implementations(db: Db, stub: Symbol) -> list[Symbol]:
    """In the source beside the stub, or in the module from which that source imports it."""
    if (source := db.store.by_path.get(stub.file.path[:-1])) is None:
        return []
    if beside := _namesakes(db, stub, source):
        return beside
    exported = symbols_in(db.exported(source, db.qualified(stub).partition(".")[0]))
    homes = dict.fromkeys(each.file for each in exported if each.file != stub.file)
    return [each for file in homes for each in _namesakes(db, stub, file)]


def _namesakes(db: Db, symbol: Symbol, file: File) -> list[Symbol]:
    qualified = db.qualified(symbol)
    return [each for each in db.named(file, symbol.name) if db.qualified(each) == qualified]
