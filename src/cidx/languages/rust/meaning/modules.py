"""How Rust finds a name: in functions, in modules and through `use`. A scope is a file and an index in it, or -1."""

from __future__ import annotations

from cidx.facts.expressions import Name, Space
from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS, Flag, Import
from cidx.languages.rust.meaning import crates, impls, library, macros, prelude
from cidx.languages.rust.vocabulary import SCOPE_UNIT
from cidx.semantics.db import Db
from cidx.semantics.modules import imported_as
from cidx.semantics.names import within_space
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Access,
    Library,
    Meaning,
    Module,
    Object,
    Symbol,
    Type,
    Value,
    defined_by,
    meaning_of,
    with_confidence,
)


def _module_around(db: Db, file: File, scope: int) -> int:
    return next((each.index for each in db.enclosing(file, scope) if each.definition.kind == "module"), -1)


def _as_module(db: Db, file: File | None, module: int = -1) -> Meaning:
    return meaning_of(db.value_of(db.symbol(file, module))) if file else UNSURE


def declared_module(db: Db, symbol: Symbol) -> Value | None:
    """The file that `mod name;` stands for."""
    if symbol.definition.kind != "module" or not symbol.definition.flags & Flag.DECLARATION:
        return None
    files = crates.declared_files(db, symbol)
    return Module(symbol.name, tuple(files)) if files else UNKNOWN


def member(db: Db, receiver: Value, access: Access) -> Meaning | None:
    match receiver:
        case Module(files=(file,)):
            return with_confidence(item(db, file, -1, access.name, access.space), "import")
        case Type(instance=Object(symbol=module)) if module.definition.kind == "module":
            return with_confidence(item(db, module.file, module.index, access.name, access.space), "import")
        case Library(name=name) if access.space == Space.VALUE:
            return impls.of_a_library_type(db, name, access)
    return None


def item(db: Db, file: File, scope: int, name: str, space: int) -> Meaning:
    """What a module or a function defines, or takes by `use`."""
    return db.memo.get(("item", file, scope, name, space), Meaning(), _find_item, db, file, scope, name, space)


def _find_item(db: Db, file: File, scope: int, name: str, space: int) -> Meaning:
    if name in ("self", "super", "crate"):
        return _relative(db, file, _module_around(db, file, scope), name)
    entries = [entry for entry in db.interface(file).imports if _scope_of(entry) == scope]
    named = within_space(db, defined_by(db.children(file, scope, name)), space)
    if not named or space == Space.ANY:  # `mod parse; use self::parse::parse;` names two things
        named += imported_as(db, file, entries, name)
    globbed = (_from_glob(db, file, entry, name, space) for entry in entries if entry.name == "*")
    found = within_space(db, named, space) or with_confidence(next(filter(None, globbed), ()), "import")
    if not found and scope < 0 and space in (Space.ANY, Space.MACRO) and crates.crate_root(db, file) == file:
        found = macros.exported(db, file, name)
    if found or scope >= 0 or not file.path.endswith("lib.rs") or space not in (Space.ANY, Space.TYPE):
        return found
    undeclared = crates.submodule(db, file, name)  # the `mod` of a crate's root may be written by a macro
    return _as_module(db, undeclared) if undeclared else ()


def _relative(db: Db, file: File, module: int, word: str) -> Meaning:
    if word == "self":
        return _as_module(db, file, module)
    if word == "crate":
        return _as_module(db, crates.crate_root(db, file))
    if module < 0:
        return _as_module(db, *crates.parent_module(db, file))
    return _as_module(db, file, _module_around(db, file, db.symbol(file, module).definition.parent))


def _scope_of(entry: Import) -> int:
    return entry.flags // SCOPE_UNIT - 1


def _from_glob(db: Db, file: File, entry: Import, name: str, space: int) -> Meaning:
    if entry.module.partition("::")[0] == name:
        return ()
    holder = value_of_meaning(db, db.imported(file, entry))
    if isinstance(holder, Type) and isinstance(own := holder.instance, Object) and own.symbol.definition.kind == "enum":
        return defined_by(db.children(own.symbol.file, own.symbol.index, name))
    found = member(db, holder, Access(name, space)) or ()
    return tuple(each for each in found if each.symbol or each.value != UNKNOWN)


def follow_import(db: Db, file: File, entry: Import) -> Meaning:
    path = [part for part in (*entry.module.split("::"), entry.name) if part not in ("", "*")]
    if not path:
        return UNSURE
    spaces = [Space.TYPE] * (len(path) - 1) + [Space.TYPE if entry.name == "*" else Space.ANY]
    head = Name(path[0], _scope_of(entry), spaces[0])
    if path[0] == entry.alias:  # `use log::log` and `use serde` do not start from themselves
        meaning = within_space(db, defined_by(db.children(file, head.scope, head.name)), head.space)
    else:
        meaning = in_scopes(db, file, head)
    meaning = meaning or elsewhere(db, file, head) or UNSURE
    for part, space in zip(path[1:], spaces[1:], strict=True):
        meaning = db.member(value_of_meaning(db, meaning), part, space, file) or UNSURE
    return with_confidence(meaning, "import")


def in_scopes(db: Db, file: File, name: Name) -> Meaning:
    """Outwards, as far as the nearest module. A name of no certain space is a value if it can be."""
    scopes: list[int] = []
    for holder in db.enclosing(file, name.scope):
        if holder.definition.kind not in TYPE_KINDS:
            scopes.append(holder.index)
        if holder.definition.kind == "module":
            break
    else:
        scopes.append(-1)
    spaces = (name.space,) if name.space else (Space.VALUE, Space.ANY)
    return next(filter(None, (item(db, file, scope, name.name, space) for space in spaces for scope in scopes)), ())


def elsewhere(db: Db, file: File, name: Name) -> Meaning:
    """A macro, the prelude, a crate, or what the crate's root has taken by `extern crate`."""
    if name.space == Space.MACRO:
        return macros.in_scope(db, file, name.name)
    if name.name in library.STANDARD_CRATES or name.name in prelude.NAMES or name.name in library.NUMBERS:
        return meaning_of(Library(name.name))
    if name.space != Space.VALUE and (crate := db.module(file, Import(name.name, "", "", 0))) != UNKNOWN:
        return meaning_of(crate)
    root = crates.crate_root(db, file) if name.space == Space.TYPE else None
    found = item(db, root, -1, name.name, Space.TYPE) if root and root != file else ()
    if modules := tuple(each for each in found if isinstance(value_of_meaning(db, (each,)), Module)):
        return with_confidence(modules, "import")
    return () if name.space else macros.in_file(db, file, name.name)
