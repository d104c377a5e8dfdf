"""Where Rust's modules and crates are, by Cargo's layout of files."""

from __future__ import annotations

import posixpath

from cidx.facts.expressions import Call, Literal, Name
from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.languages.rust.meaning import manifests
from cidx.semantics.db import Db
from cidx.semantics.values import Library, Module, Symbol, Value

_ROOTS = ("lib.rs", "main.rs")
_FOLDERS_OF_ROOTS = frozenset({"bin", "tests", "examples", "benches"})


def _first(db: Db, folder: str, *names: str) -> File | None:
    paths = (posixpath.normpath(posixpath.join(folder, name)) for name in names)
    return next((db.store.by_path[path] for path in paths if path in db.store.by_path), None)


def _is_root(db: Db, file: File) -> bool:
    folder, name = posixpath.split(file.path)
    if name in _ROOTS or (name == "build.rs" and _first(db, folder, "Cargo.toml")):
        return True
    if any(file.path in package.roots for package in manifests.around(db.store, file)):
        return True
    return name != "mod.rs" and posixpath.basename(folder) in _FOLDERS_OF_ROOTS and _declarer(db, folder) is None


def _declarer(db: Db, folder: str) -> File | None:
    """The module whose submodules are in a folder, by the names of files alone."""
    beside = (f"../{posixpath.basename(folder)}.rs",) if folder else ()
    return _first(db, folder, "mod.rs", *beside, *_ROOTS)


def declaration(db: Db, file: File) -> Symbol | None:
    """The `mod` that brings a file in. Of several, that of a library before that of a program."""
    return db.memo.get(("declaration", file), None, _find_declaration, db, file)


def _find_declaration(db: Db, file: File) -> Symbol | None:
    folder, name = posixpath.split(file.path)
    if name in _ROOTS:
        return None
    stem = posixpath.basename(folder) if name == "mod.rs" else name.removesuffix(".rs")
    usual = _declarer(db, posixpath.dirname(folder) if name == "mod.rs" else folder)
    if usual and (found := _declaring(db, usual, file)):
        return found
    others = (each for each in db.store.mentioning(stem) if each.language == file.language and each != file)
    return next(filter(None, (_declaring(db, each, file) for each in sorted(others, key=lambda each: each.path))), None)


def _declaring(db: Db, parent: File, file: File) -> Symbol | None:
    definitions = enumerate(db.outline(parent).definitions)
    modules = (
        Symbol(parent, at, each) for at, each in definitions if each.kind == "module" and each.flags & Flag.DECLARATION
    )
    return next((each for each in modules if parent != file and file in declared_files(db, each)), None)


def parent_module(db: Db, file: File) -> tuple[File | None, int]:
    """A file, and an inline module in it or -1. Where a macro hides the `mod`, the names of files decide."""
    if found := declaration(db, file):
        return found.file, found.definition.parent
    folder, name = posixpath.split(file.path)
    parent = None if _is_root(db, file) else _declarer(db, posixpath.dirname(folder) if name == "mod.rs" else folder)
    return None if parent == file else parent, -1


def crate_root(db: Db, file: File) -> File | None:
    seen = {file}
    while (parent := parent_module(db, file)[0]) and parent not in seen:
        seen.add(file := parent)
    return file if _is_root(db, file) else None


def declared_files(db: Db, module: Symbol) -> list[File]:
    """The file of `mod name;`, which `#[path]` may name."""
    file, inline = module.file, db.qualified(module).split(".")[:-1]
    for attribute in db.shape(module).decorators:
        match attribute:
            case Call(callee=Name(name="path"), arguments=(Literal(text=path),)):
                folder = posixpath.join(_own_folder(db, file), *inline) if inline else posixpath.dirname(file.path)
                return list(filter(None, [_first(db, folder, path)]))
    return list(filter(None, [submodule(db, file, "/".join((*inline, module.name)))]))


def _own_folder(db: Db, file: File) -> str:
    owns_folder = posixpath.basename(file.path) == "mod.rs" or _is_root(db, file)
    return posixpath.dirname(file.path) if owns_folder else file.path.removesuffix(".rs")


def submodule(db: Db, file: File, path: str) -> File | None:
    return _first(db, _own_folder(db, file), f"{path}.rs", f"{path}/mod.rs")


def crate_named(db: Db, file: File, name: str) -> Value | None:
    """One of the repository's libraries, or a dependency that a manifest declares."""
    around = list(manifests.around(db.store, file))
    listed = [each.dependencies[name] for each in around if name in each.dependencies]
    package = next((each for each in listed if each != name), name)
    known = manifests.packages(db.store).values()
    ours = [each for each in known if package == (each.library if package == name else each.name)]
    ours = [each for each in ours if each in around[:1]] or ours
    roots = [root for each in ours if (root := db.store.by_path.get(each.library_root))]
    if len(roots) == 1:
        return Module(name, (roots[0],))
    return Library(package) if listed and not ours else None
