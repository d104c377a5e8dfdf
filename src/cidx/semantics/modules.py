"""Imports and exports: how a name gets from one file to another."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable

from cidx.facts.files import File
from cidx.facts.model import Flag, Import, ImportFlag
from cidx.semantics.db import Db
from cidx.semantics.values import UNSURE, Meaning, Module, defined_by, meaning_of, with_confidence


def plain_import(db: Db, file: File, entry: Import) -> Meaning:
    module = db.module(file, entry)
    if entry.name in ("", "*"):
        return meaning_of(module)
    return with_confidence(db.member(module, entry.name), "import") or UNSURE


def module_member(db: Db, module: Module, name: str) -> Meaning:
    """What the files of a module export under a name. A large package is not decoded whole."""
    files: Iterable[File] = module.files
    if len(module.files) > 2:
        home = db.of(module.files[0])
        ids = db.memo.get(("holders", home, name), frozenset[int](), _ids_mentioning, home, name)
        files = (file for file in module.files if file.id in ids)
    return with_confidence(tuple(each for file in files for each in db.exported(file, name)), "import")


def _ids_mentioning(db: Db, name: str) -> frozenset[int]:
    return frozenset(file.id for file in db.store.mentioning(name))


def plain_export(db: Db, file: File, name: str) -> Meaning:
    """An explicit export, a top-level definition, a re-export, or a member of a re-exported `*`."""
    interface = db.interface(file)
    values = (export.value for export in interface.exports if export.name == name and export.value is not None)
    passed_on = [entry for entry in interface.imports if entry.flags & ImportFlag.EXPORTED]
    return (
        tuple(each for value in values for each in db.meaning(file, value))
        or defined_at_top(db, file, name)
        or imported_as(db, file, passed_on, name)
        or starred(db, file, passed_on, name)
    )


def defined_at_top(db: Db, file: File, name: str) -> Meaning:
    return defined_by(each for each in db.children(file, -1, name) if not each.definition.flags & Flag.LOCAL)


def bound_imports(db: Db, file: File) -> list[Import]:
    """Those that bind names in the file's top scope."""
    return [entry for entry in db.interface(file).imports if not entry.flags & ImportFlag.UNBOUND]


def imported_as(db: Db, file: File, entries: Iterable[Import], name: str) -> Meaning:
    named = (entry for entry in entries if entry.alias == name and entry.name != "*")
    return tuple(each for entry in named for each in db.imported(file, entry))


def starred(db: Db, file: File, entries: Iterable[Import], name: str) -> Meaning:
    """What the first `*` import to have a name brings in."""
    found = (star_member(db, file, entry, name) for entry in entries if entry.name == "*")
    return with_confidence(next(filter(None, found), ()), "import")


def star_member(db: Db, file: File, entry: Import, name: str) -> Meaning:
    told = db.profile.star_member(db, file, entry, name)
    return plain_star_member(db, file, entry, name) if told is None else told


def plain_star_member(db: Db, file: File, entry: Import, name: str) -> Meaning:
    """Only modules whose source is at hand are known to have any."""
    found = db.member(db.module(file, entry), name)
    return tuple(each for each in found if each.symbol or isinstance(each.value, Module))


def module_name(db: Db, file: File) -> str:
    """The last part of the name by which the file is imported."""
    db = db.of(file)
    if told := db.profile.module_name(db, file):
        return told
    *folders, name = file.path.split("/")
    stem = name.partition(".")[0] or name
    return folders[-1] if folders and stem in db.profile.index_stems else stem


def dotted_name(db: Db, file: File) -> str:
    """What may be written before the name of one of the file's definitions."""
    db = db.of(file)
    return db.profile.dotted_name(db, file) or db.interface(file).package


def importers(db: Db, file: File, exported: str) -> Iterable[File]:
    """The files that may import what a file exports under a name."""
    told = db.of(file).profile.importers(db.of(file), file, exported)
    return db.store.mentioning(exported) if told is None else told


def beside(db: Db, file: File, relative: str) -> File | None:
    """The file that a path leads to from another's folder."""
    return db.store.by_path.get(posixpath.normpath(posixpath.join(posixpath.dirname(file.path), relative)))


def read(db: Db, path: str) -> bytes | None:
    """The text of an indexed file, such as a manifest."""
    file = db.store.by_path.get(path)
    return db.store.text(file) if file else None
