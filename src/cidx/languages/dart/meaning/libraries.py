"""Where a URI leads, and which files make up one library."""

from __future__ import annotations

import posixpath
import re

from cidx.facts.expressions import Name
from cidx.facts.files import File
from cidx.facts.model import Import
from cidx.languages.dart.vocabulary import PART, PART_OF
from cidx.semantics import modules, names
from cidx.semantics.db import Db
from cidx.semantics.values import UNKNOWN, Library, Meaning, Module, Value

_PACKAGE_NAME = re.compile(rb"""(?m)^name:\s*["']?(\w+)""")


def find_module(db: Db, file: File, entry: Import) -> Value:
    """A package is the repository's if a `pubspec.yaml` has its name. Of several, the nearest wins."""
    uri = entry.module
    if uri.startswith("dart:"):
        return Library(uri)
    if uri.startswith("package:"):
        package, _, path = uri.removeprefix("package:").partition("/")
        folders = db.store.shared("dart packages", lambda: _packages(db)).get(package)
        if not folders:
            return UNKNOWN if f"lib/{path}" in db.store.by_path else Library(package)
        nearest = max(folders, key=lambda each: len(posixpath.commonpath([each, file.path])))
        found = db.store.by_path.get(posixpath.join(nearest, "lib", path))
    else:
        found = modules.beside(db, file, uri)
    return Module(uri, (found,)) if found else UNKNOWN


def _packages(db: Db) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in db.store.layout.paths:
        if posixpath.basename(path) == "pubspec.yaml" and (name := _PACKAGE_NAME.search(modules.read(db, path) or b"")):
            found.setdefault(name[1].decode(), []).append(posixpath.dirname(path))
    return found


def _linked(db: Db, file: File, flag: int) -> list[File]:
    found = (db.module(file, each) for each in db.interface(file).imports if each.flags & flag and each.module)
    return [each.files[0] for each in found if isinstance(each, Module)]


def files_of(db: Db, file: File) -> list[File]:
    """The library that a file is or belongs to, and then its parts."""
    return db.memo.get(("dart library", file), [file], _files_of, db, file)


def _files_of(db: Db, file: File) -> list[File]:
    roots = _linked(db, file, PART_OF)
    if not roots and any(each.flags & PART_OF for each in db.interface(file).imports):
        holders = db.store.mentioning(modules.module_name(db, file))
        roots = [each for each in holders if each.language == file.language and file in _linked(db, each, PART)]
    root = roots[0] if roots else file
    return list(dict.fromkeys((root, *_linked(db, root, PART), file)))


def in_library(db: Db, file: File, name: Name) -> Meaning:
    return tuple(each for part in files_of(db, file) for each in modules.defined_at_top(db, part, name.name))


def imported(db: Db, file: File, name: Name) -> Meaning:
    """A part sees the imports of its library."""
    root = files_of(db, file)[0]
    return names.imports(db, root, name) or names.star_imports(db, root, name)


def find_export(db: Db, file: File, name: str) -> Meaning:
    return () if name.startswith("_") else in_library(db, file, Name(name)) or modules.plain_export(db, file, name)


def star_member(db: Db, file: File, entry: Import, name: str) -> Meaning | None:
    return () if name in entry.alias.split() else None
