"""Imports and exports, in both module systems."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable
from functools import partial

from cidx.facts.expressions import Expr, Local
from cidx.facts.files import File
from cidx.facts.model import Flag, Import, ImportFlag
from cidx.languages.typescript import COMPONENT_SUFFIXES
from cidx.languages.typescript.meaning.locator import Locator, is_relative
from cidx.languages.typescript.meaning.manifests import Manifests
from cidx.languages.typescript.vocabulary import AUGMENTS, DEFAULT_EXPORT, EXPORTED, REQUIRED, UNBOUND, WHOLE_EXPORT
from cidx.languages.typescript.wrapping import wrapped
from cidx.semantics.db import Db
from cidx.semantics.modules import imported_as, module_name, starred
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.values import (
    UNKNOWN,
    Callable,
    Library,
    Meaning,
    Module,
    Object,
    Referent,
    Symbol,
    Type,
    Value,
    defined_by,
    meaning_of,
    symbols_in,
    with_confidence,
)


def find_module(db: Db, file: File, entry: Import) -> Value:
    locator = Locator(db.store)
    key = (__name__, posixpath.dirname(file.path), file.language, entry.module)
    if found := db.store.shared(key, lambda: locator.find(file, entry.module)):
        return Module(module_name(db, found), (found,))
    if is_relative(entry.module):
        return UNKNOWN
    for symbol in db.definitions(entry.module, like=file):
        if symbol.definition.flags & AUGMENTS and is_in_a_script(db, symbol):
            return Type(Object(symbol))
    is_known = any(entry.module in plugin.packages for plugin in db.plugins) or locator.is_foreign(file, entry.module)
    return Library(entry.module.removeprefix("node:")) if is_known else UNKNOWN


def is_in_a_script(db: Db, symbol: Symbol) -> bool:
    """Whether a top-level definition is in a file that is no module, and so shares its scope with all others."""
    if symbol.definition.flags & (Flag.PRIVATE | EXPORTED) or symbol.file.path.endswith(COMPONENT_SUFFIXES):
        return False
    return not db.interface(symbol.file).exports


def follow_import(db: Db, file: File, entry: Import) -> Meaning | None:
    module = db.module(file, entry)
    if isinstance(module, Library) and entry.name == DEFAULT_EXPORT:
        return meaning_of(module)
    if isinstance(module, Module) and entry.flags & REQUIRED and not entry.name:
        return with_confidence(whole_export(db, module.files[0]), "import") or meaning_of(module)
    return None


def whole_export(db: Db, file: File) -> Meaning:
    """What `module.exports` was set to. The keys of a literal are exports in their own right."""
    exports = db.interface(file).exports
    values = [each.value for each in exports if each.name == WHOLE_EXPORT]
    if not values or (isinstance(values[-1], Local) and len(exports) > len(values)):
        return ()
    return db.meaning(file, values[-1])


def own_exports(db: Db, file: File) -> Meaning:
    """What `exports` and `module.exports` are inside a file."""
    return whole_export(db, file) or meaning_of(Module(module_name(db, file), (file,)))


def defined_at_top(db: Db, file: File, name: str) -> Meaning:
    return defined_by(each for each in db.children(file, -1, name) if not each.definition.flags & UNBOUND)


def find_export(db: Db, file: File, name: str) -> Meaning:
    interface = db.interface(file)
    passed_on = [entry for entry in interface.imports if entry.flags & ImportFlag.EXPORTED]
    explicit = (
        each for export in interface.exports if export.name == name for each in _exported(db, file, export.value)
    )
    declared = (each for each in db.children(file, -1, name) if each.definition.flags & EXPORTED)
    if found := tuple(dict.fromkeys((*explicit, *defined_by(declared), *imported_as(db, file, passed_on, name)))):
        return found
    if name == DEFAULT_EXPORT:
        return own_exports(db, file)
    if found := starred(db, file, passed_on, name):
        return found
    if whole := whole_export(db, file):
        return db.member(value_of_meaning(db, whole), name)
    if file.path.endswith(".d.ts"):  # a declaration file needs no `export`
        return defined_at_top(db, file, name)
    sources = [db.module(file, entry) for entry in passed_on if entry.name == "*"]
    libraries = [each for each in sources if isinstance(each, Library)]
    return meaning_of(Library(f"{libraries[0].name}.{name}")) if libraries and UNKNOWN not in sources else ()


def _exported(db: Db, file: File, value: Expr | None) -> Meaning:
    """A wrapped function or class stands for its export if the wrapper gives it back, or its file is named after it."""
    meaning, inner = db.meaning(file, value), wrapped(value, partial(db.unshared, file))
    symbol = next((each for each in symbols_in(db.meaning(file, inner)) if each.file == file), None) if inner else None
    if symbol is None or not isinstance(own := db.value_of(symbol), Callable | Type):
        return meaning
    given = value_of_meaning(db, meaning)
    is_namesake = re.sub(r"[-_]", "", module_name(db, file)).lower() == symbol.name.lower()
    return (Referent(symbol, given),) if given == own or is_namesake else meaning


def importers(db: Db, file: File, exported: str) -> Iterable[File] | None:
    """Those of a default export need only name its module."""
    if exported not in (DEFAULT_EXPORT, WHOLE_EXPORT):
        return None
    (folder, file_name), manifests = posixpath.split(file.path), Manifests(db.store)
    package = manifests.package(manifests.package_folder(folder)).get("name")
    words = {module_name(db, file), file_name.partition(".")[0], package if isinstance(package, str) else ""}
    found = {each for word in words if word for each in db.store.mentioning(word)}
    if file_name.startswith("index."):  # `from ".."` names nothing
        found.update(db.store.by_path[path] for path in db.store.layout.under(folder))
    return sorted(found, key=lambda each: each.path)
