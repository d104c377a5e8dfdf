"""What a name refers to in Java: enclosing classes, imports and packages, in the space that its place asks for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import accumulate
from posixpath import commonpath, dirname

from cidx.facts.expressions import Name, Space
from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS, Flag, Import
from cidx.languages.java import vocabulary as java
from cidx.languages.java.meaning.members import JDK, OBJECT, of_a_library_type, space_of, visible
from cidx.semantics import modules
from cidx.semantics.db import Db
from cidx.semantics.opaque import Lent, may_hold_ours
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Access,
    Foreign,
    Library,
    Meaning,
    Object,
    Referent,
    Symbol,
    Value,
    Variable,
    defined_by,
    meaning_of,
    with_confidence,
)

_PACKAGE_ROOTS = frozenset({"java", "javax", "jakarta", "com", "org", "net", "io"})


class Package(Value, frozen=True):
    """Its files may be under several source roots. Where two define the same type, the nearer to the reader wins."""

    name: str
    reader: File


def find_module(db: Db, file: File, entry: Import) -> Value:
    return value_of_meaning(db, qualified(db, file, entry.module))


def qualified(db: Db, file: File, dotted: str) -> Meaning:
    """A package or a type by its full name."""
    first, *rest = dotted.split(".")
    meaning = defined_by(_types_in(db, file, "", first), "import") or meaning_of(Package(first, file))
    for name in rest:
        meaning = only(db, db.member(value_of_meaning(db, meaning), name), Space.TYPE) or UNSURE
    return with_confidence(meaning, "import")


def member(db: Db, receiver: Value, access: Access) -> Meaning | None:
    name = access.name
    match receiver:
        case Library():
            return of_a_library_type(db, receiver, name)
        case Variable() if receiver.bound == UNKNOWN:
            return visible(db, OBJECT, access) or UNSURE
        case Package():
            if found := _types_in(db, receiver.reader, receiver.name, name):
                return defined_by(found, "import")
            if not name[:1].isupper():
                return meaning_of(Package(f"{receiver.name}.{name}", receiver.reader))
            return UNSURE if _is_ours(db, receiver.name) else meaning_of(Library(name))
    return None


def instance_of(db: Db, kind: Value) -> Value | None:
    """A library's type may have a name in lower case."""
    return Foreign(kind.name) if isinstance(kind, Package) else None


def _is_ours(db: Db, package: str) -> bool:
    """Whether a package is in or below one of the repository's. What it lacks has moved, or is generated."""
    folders = db.store.shared("java folders", lambda: _folder_names(db.store.layout.paths))
    around = accumulate(package.split("."), "{}.{}".format)
    return any(each in folders and each not in _PACKAGE_ROOTS for each in around)


def _folder_names(paths: Iterable[str]) -> frozenset[str]:
    """Every package that a folder of Java files may be, since any folder above it may be the source root."""
    folders = (each.split("/") for each in {dirname(path) for path in paths if path.endswith(".java")})
    return frozenset(".".join(parts[start:]) for parts in folders for start in range(len(parts)))


def _types_in(db: Db, reader: File, package: str, name: str) -> list[Symbol]:
    files = _definers(db, reader, name).get(package, ())
    found = [each for file in files for each in db.children(file, -1, name) if each.definition.kind in TYPE_KINDS]
    nearness = [len(commonpath([reader.path, each.file.path])) for each in found]
    return [each for each, shared in zip(found, nearness, strict=True) if shared == max(nearness)]


def _definers(db: Db, reader: File, name: str) -> dict[str, list[File]]:
    """The files that may define a name, by package. Those of other JVM languages count too."""
    return db.memo.get(("java definers", db, name), dict[str, list[File]](), _find_definers, db, reader, name)


def _find_definers(db: Db, reader: File, name: str) -> dict[str, list[File]]:
    by_package: dict[str, list[File]] = {}
    for file in db.store.defining(name):
        if db.family(file) == db.family(reader):
            by_package.setdefault(db.interface(file).package, []).append(file)
    return by_package


def look_up(db: Db, file: File, name: Name) -> Meaning:
    """Where a variable may stand, a name that is none is a type, or else a package."""
    found = find(db, file, name, name.space)
    if not found and name.space == Space.VALUE:
        found = find(db, file, name, Space.TYPE) or _lent_by_a_base(db, file, name)
    return found or _undefined(db, file, name.name)


def find(db: Db, file: File, name: Name, space: int) -> Meaning:
    """The innermost scope that has the name hides the others, even if no overload of it fits."""
    return next(filter(None, (only(db, each, space) for each in _scopes(db, file, name))), ())


def inner_field(db: Db, file: File, name: Name, outermost: int) -> Meaning:
    """A field of the local classes around a name, up to one of them. It hides a variable outside those."""
    holders = (each for each in db.enclosing(file, name.scope) if each.index >= outermost)
    return next(filter(None, (only(db, _in_class(db, each, name.name), Space.VALUE) for each in holders)), ())


def _scopes(db: Db, file: File, written: Name) -> Iterator[Meaning]:
    name, interface = written.name, db.interface(file)
    for holder in db.enclosing(file, written.scope):
        yield _in_class(db, holder, name)
    yield modules.defined_at_top(db, file, name)
    yield modules.imported_as(db, file, interface.imports, name)
    yield defined_by(_types_in(db, file, interface.package, name))
    starred = (entry for entry in interface.imports if entry.name == "*")
    yield with_confidence(tuple(each for entry in starred for each in star_member(db, file, entry, name)), "import")
    yield defined_by(_types_in(db, file, "java.lang", name), "import")


def _in_class(db: Db, holder: Symbol, name: str) -> Meaning:
    is_type = holder.definition.kind in TYPE_KINDS
    return db.memo.get(("java scope", holder, name), (), _members_in_scope, db, holder, name) if is_type else ()


def _members_in_scope(db: Db, holder: Symbol, name: str) -> Meaning:
    """A class's own member is bound by scope, and an inherited one by its type, unless it is private."""
    found: list[Referent] = []
    for each in visible(db, db.self_of(holder), Access(name)):
        if each.holder and each.holder.symbol == holder:
            found += with_confidence((each,), "exact")
        elif not (each.symbol and each.symbol.definition.flags & Flag.PRIVATE):
            found.append(each)
    generated = (plugin.member(db, db.self_of(holder), Access(name), ()) for plugin in db.plugins)
    return tuple(found) or next(filter(None, generated), ())


def star_member(db: Db, file: File, entry: Import, name: str) -> Meaning:
    found = db.member(db.module(file, entry), name)
    return _importable(db, tuple(each for each in found if each.symbol or space_of(each) == Space.FUNCTION), entry)


def follow_import(db: Db, file: File, entry: Import) -> Meaning:
    return _importable(db, modules.plain_import(db, file, entry), entry) or UNSURE


def _importable(db: Db, meaning: Meaning, entry: Import) -> Meaning:
    if not entry.flags & java.STATIC_IMPORT:
        return only(db, meaning, Space.TYPE)
    return tuple(
        each
        for each in meaning
        if not each.symbol or each.symbol.definition.flags & Flag.STATIC or space_of(each) == Space.TYPE
    )


def _undefined(db: Db, file: File, name: str) -> Meaning:
    """By convention a capital starts a library's type, and the rest is a package or a library's member."""
    if not name[:1].isupper():
        return meaning_of(Package(name, file))
    return UNSURE if _lacks_import(db, file, name) else meaning_of(Library(name))


def _lacks_import(db: Db, file: File, name: str) -> bool:
    """Whether a name can hardly be anything but one of the repository's types whose import is yet to come."""
    starred = (entry.module for entry in db.interface(file).imports if entry.name == "*")
    if name in JDK.types or not all(_is_ours(db, each) for each in starred):
        return False
    return any(_types_in(db, file, package, name) for package in _definers(db, file, name))


def _lent_by_a_base(db: Db, file: File, written: Name) -> Meaning:
    """A field that a library's generic base class may supply, with a type of ours: `mapper` in `Service<M>`."""
    name, own_root = written.name, db.interface(file).package.partition(".")[0]
    if name[:1].isupper() or name == own_root or name in _PACKAGE_ROOTS:
        return ()
    classes = (each for each in db.enclosing(file, written.scope) if each.definition.kind in TYPE_KINDS)
    bases = (base for each in classes for base in db.lineage(each) if not isinstance(base, Object))
    return meaning_of(Lent()) if any(map(may_hold_ours, bases)) else ()


def only(db: Db, meaning: Meaning, space: int) -> Meaning:
    """The referents in a space, where `ANY` stands for methods and types. What a library defines could be in any."""
    if len(meaning) < 2:
        return _in_space(meaning, space)
    return db.memo.get(("java space", meaning, space), meaning, _in_space, meaning, space)


def _in_space(meaning: Meaning, space: int) -> Meaning:
    wanted = (space,) if space != Space.ANY else (Space.FUNCTION, Space.TYPE)
    return tuple(
        each for each in meaning if space_of(each) in wanted or (not each.symbol and space_of(each) == Space.VALUE)
    )
