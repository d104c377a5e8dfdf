"""Rust's libraries. Each crate is a store. The standard types go by their names, and have their real members."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from cidx.facts.expressions import Space
from cidx.facts.files import File
from cidx.facts.model import Flag, Import
from cidx.facts.stores import Folder, Libraries, Reading, Store
from cidx.languages.rust.meaning import impls, library, manifests, registry
from cidx.languages.rust.vocabulary import FIELD
from cidx.semantics import members, ownership
from cidx.semantics.db import Db
from cidx.semantics.ecosystems import Ecosystem, below, libraries_of, walk
from cidx.semantics.profile import Profile
from cidx.semantics.values import (
    UNSURE,
    Access,
    Foreign,
    Library,
    Meaning,
    Module,
    Object,
    Referent,
    Symbol,
    Value,
    defined_by,
    head,
    meaning_of,
    symbols_in,
)

_GENERICS = rb"(?:<(?:[^<>{};]|<(?:[^<>{};]|<[^<>{};]*>)*>)*>)?"
_DEFINITIONS = (
    rb"(?m)^[ \t]*(?:(?:pub(?:\([\w :]*\))?|unsafe|async|const|default|extern \S+) )*"
    rb"(?:(?:fn|struct|enum|union|trait|type|mod|const|static|macro_rules!|macro) (\w+)"
    rb"|impl" + _GENERICS + rb"\s+(?:[^{};]{0,200}?\sfor\s+)?(?:dyn |&(?:'\w+ )?(?:mut )?)?(?:\w+::)*(\w+|\[))"
)
_CRATE = Reading(
    (".rs", "Cargo.toml"), skipped=r"^(?:tests?|benches|examples|target)(?:\.rs)?$", definitions=_DEFINITIONS
)
_STANDARD_CRATES = ("alloc", "core", "std")
_VARIANTS = {"Some": "Option", "None": "Option", "Ok": "Result", "Err": "Result"}
_INTERNAL = re.compile(r"/src/(?:sys|os|sys_common|sync/nonpoison|sync/mpmc)/")


def _root(libraries: Libraries, folder: Folder | None, name: str) -> Module | None:
    if folder is None:
        return None
    store = libraries.mount(folder, _CRATE)
    package = manifests.packages(store).get(folder.path)
    root = store.by_path.get(package.library_root if package else f"{folder.path}/src/lib.rs")
    return Module(name, (root,)) if root else None


def _crate(db: Db, file: File | None, name: str) -> Module | None:
    libraries = libraries_of(db)
    if name in _STANDARD_CRATES:
        standard = registry.standard(libraries)
        return _root(libraries, standard and standard.child(name), name)
    if file and file.store:
        own = registry.crate_holding(libraries, file.path)
        user = posixpath.basename(own.path) if own else ""
    else:
        user = next((each.name for each in manifests.around(libraries.project, file)), "") if file else ""
    return _root(libraries, registry.crate(libraries, name, file, user), name)


def _is_standard(db: Db, file: File) -> bool:
    standard = registry.standard(libraries_of(db)) if file.store else None
    return bool(standard and below(standard, file.path))


def _standard_stores(db: Db) -> Iterator[Store]:
    libraries = libraries_of(db)
    standard = registry.standard(libraries)
    folders = (standard.child(name) for name in _STANDARD_CRATES) if standard else ()
    return (libraries.mount(folder, _CRATE) for folder in folders if folder)


def _implemented(db: Db, store: Store, owner: str, name: str) -> list[Symbol]:
    """The members in the `impl` blocks for a type's name. Only the files that may have both are parsed."""
    holders = set(store.defining("[" if owner == "slice" else owner))
    files = (file for file in store.defining(name) if file in holders)
    found = (each for file in files for each in db.named(file, name))
    return [each for each in found if each.definition.owner.rpartition(".")[2] == ("_" if owner == "slice" else owner)]


def _own_members(db: Db, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
    implemented = _implemented(db, db.store, symbol.name, name)
    if _is_standard(db, symbol.file) and symbol.name in library.STD.types:  # its blocks give a name, not the symbol
        inherent = [each for each in implemented if each.file == symbol.file]
        return (*db.children(symbol.file, symbol.index, name), *(inherent or implemented))
    return ownership.members_among(db, symbol, name, implemented)


def _of_a_primitive(db: Db, receiver: Foreign, access: Access) -> Meaning:
    """These have `impl` blocks and no definition. A `String` and a `Vec` lend theirs."""
    owner = {"String": "str", "Vec": "slice"}.get(receiver.name, receiver.name)
    if owner not in ("str", "slice", "char", "bool") or access.space == FIELD:
        return ()
    stores = list(_standard_stores(db))
    if owner != receiver.name and any(_implemented(db, each, receiver.name, access.name) for each in stores):
        return ()
    found = (each for store in stores for each in _implemented(db, store, owner, access.name))
    if owner == "slice":  # its blocks have no name, like those for a pointer or a tuple
        found = (
            each
            for each in found
            if (block := ownership.block_of(db, each)) and head(impls.own_type(db, block)) == owner
        )
    public = [each for each in found if not each.definition.flags & Flag.PRIVATE][:1]
    return tuple(Referent(each, None, "typed", receiver) for each in public)


def _in_imported_traits(db: Db, receiver: Value, access: Access) -> Meaning:
    """A library's trait that is in scope is mostly implemented for all that it suits, which is not checked."""
    file = access.file
    if file is None or file.store or access.space != Space.FUNCTION:
        return ()
    entries = (each for each in db.interface(file).imports if each.name[:1].isupper())
    imported = (each for entry in entries for each in symbols_in(db.imported(file, entry)))
    traits = (each for each in imported if each.file.store and each.definition.kind == "interface")
    found = tuple(one for each in traits for one in members.own(db, receiver, Object(each), access))
    return (*found, *UNSURE) if found else ()


def _adapt(own: Profile[Db]) -> Profile[Db]:
    def find_module(db: Db, file: File, entry: Import) -> Value | None:
        found = own.find_module(db, file, entry)
        return (isinstance(found, Library) and _crate(db, file, found.name)) or found

    def definition(db: Db, symbol: Symbol) -> Value | None:
        is_listed = symbol.name in library.STD.types and symbol.definition.kind in ("struct", "enum", "interface")
        return Library(symbol.name) if is_listed and _is_standard(db, symbol.file) else own.definition(db, symbol)

    def member(db: Db, receiver: Value, access: Access) -> Meaning | None:
        return (isinstance(receiver, Foreign) and _of_a_primitive(db, receiver, access)) or own.member(
            db, receiver, access
        )

    def own_members(db: Db, symbol: Symbol, name: str) -> tuple[Symbol, ...] | None:
        return (_own_members if symbol.file.store else own.own_members)(db, symbol, name)

    def for_ours(step: members.Step) -> members.Step:
        """In a library, such a step would parse every file that defines the name."""
        return lambda db, receiver, access: () if access.file and access.file.store else step(db, receiver, access)

    *steps, last = (
        for_ours(each) if each in (impls.for_this_type, impls.for_any_type) else each for each in own.receiver_steps
    )
    return replace(
        own,
        find_module=find_module,
        definition=definition,
        member=member,
        own_members=own_members,
        receiver_steps=(*steps, _in_imported_traits, last),
    )


def _standard_item(db: Db, name: str) -> Meaning:
    """The one public type, trait or macro of a bare name. Several have the names `Error` and `Iter`."""
    declaring = re.compile(
        rb"(?m)^(?:pub (?:const |unsafe )*(?:struct|enum|trait)| *macro_rules!) %s\b" % re.escape(name.encode())
    )
    files = [
        file
        for store in _standard_stores(db)
        for file in store.defining(name)
        if not _INTERNAL.search(file.path) and declaring.search(store.text(file))
    ]
    found = [each for file in files[: len(files) == 1] for each in db.children(file, -1, name)]
    return defined_by([each for each in found if each.definition.kind != "extension"][:1], "import")


def _declared(db: Db, file: File | None, name: str) -> Meaning:
    first, *rest = re.split(r"\.|::", name)
    if first in _STANDARD_CRATES:  # most are passed on from another of these, under their own names
        start = next((at for at, part in enumerate(rest) if part[:1].isupper()), len(rest) - 1)
        if rest and (len(rest) == 1 or rest[start][:1].isupper()) and (item := _standard_item(db, rest[start])):
            return _inside(db, item, rest[start + 1 :])
    elif first in _VARIANTS:
        return _inside(db, _standard_item(db, _VARIANTS[first]), [first])
    elif first[:1].isupper():
        return _inside(db, _standard_item(db, first), rest)
    crate = _crate(db, file, first)
    return walk(db, meaning_of(crate), rest) if crate else ()


def _inside(db: Db, item: Meaning, names: list[str]) -> Meaning:
    for symbol in symbols_in(item)[: len(names)]:
        return walk(db, db.of(symbol.file).member(Object(symbol), names[0]), names[1:])
    return item


def _package(libraries: Libraries, name: str) -> Iterable[File]:
    standard = registry.standard(libraries) if name in _STANDARD_CRATES else None
    folder = standard.child(name) if standard else registry.crate(libraries, registry.crate_name(name))
    return libraries.mount(folder, _CRATE).by_path.values() if folder else ()


def _holding(libraries: Libraries, path: str) -> Store | None:
    folder = registry.crate_holding(libraries, path)
    return libraries.mount(folder, _CRATE) if folder else None


ECOSYSTEM = Ecosystem(
    adapt=_adapt,
    declared=_declared,
    package=_package,
    holding=_holding,
    describe=lambda libraries: [
        each.path for each in (registry.standard(libraries), *registry.homes(libraries)) if each
    ],
    advice="Run: cargo fetch && rustup component add rust-src",
)
