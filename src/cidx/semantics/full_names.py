"""Look-up by full name, for languages whose packages and namespaces are not files.

A definition's full name is its file's package, then the definitions around it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from cidx.facts.expressions import Name
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, EXTENSION, Flag, Import
from cidx.semantics import identity, modules, names
from cidx.semantics.db import Db
from cidx.semantics.ownership import extended
from cidx.semantics.profile import Path
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.values import (
    UNSURE,
    Access,
    Library,
    Meaning,
    Namespace,
    Symbol,
    Value,
    defined_by,
    meaning_of,
    with_confidence,
)

_SEPARATOR = re.compile(r"::|[.\\]")


def split_path(written: str) -> Path:
    return tuple(part for part in _SEPARATOR.split(written) if part)


def full_name(db: Db, symbol: Symbol) -> Path:
    return split_path(f"{db.interface(symbol.file).package}.{db.outline(symbol.file).qualified(symbol.index)}")


def containers(db: Db, symbol: Symbol) -> Iterable[Path]:
    """The namespaces and types under which a definition is found."""
    told = db.profile.containers(db, symbol)
    return (full_name(db, symbol)[: -max(1, len(split_path(symbol.name)))],) if told is None else told


def where_written(db: Db, symbol: Symbol) -> Iterable[Path]:
    """`containers`, where an extension belongs to the package in which it is written."""
    around = [each.name for each in db.enclosing(symbol.file, symbol.definition.parent)]
    return ((*split_path(db.interface(symbol.file).package), *reversed(around)),)


def by_container(db: Db, file: File, name: str) -> dict[Path, list[Symbol]]:
    """The definitions of a name in `db.store` that a file's language can use, by where they are found."""
    return db.memo.get(("containers", db, name), {}, _grouped, db, file, name)


def _grouped(db: Db, file: File, name: str) -> dict[Path, list[Symbol]]:
    groups: dict[Path, list[Symbol]] = {}
    for symbol in db.definitions(name):
        if db.family(symbol.file) == db.family(file) and not symbol.definition.flags & (Flag.LOCAL | Flag.CONSTRUCTOR):
            for path in containers(db, symbol):
                groups.setdefault(path, []).append(symbol)
    return groups


def at_full_name(db: Db, like: File, path: Path) -> list[Symbol]:
    return by_container(db, like, path[-1]).get(path[:-1], []) if path else []


def in_namespace(db: Db, file: File, path: Path, name: str) -> Meaning:
    """What a file can mean by a full name."""
    told = db.profile.in_namespace(db, file, path, name)
    return plain_in_namespace(db, file, path, name) if told is None else told


def plain_in_namespace(db: Db, file: File, path: Path, name: str) -> Meaning:
    """The file's own definitions hide those of other files."""
    found = by_container(db, file, name).get(path, [])
    return defined_by([each for each in found if each.file == file] or [each for each in found if not is_private(each)])


def with_overloads(db: Db, file: File, path: Path, name: str) -> Meaning | None:
    """`in_namespace`, where a function does not hide its overloads in other files."""
    found = by_container(db, file, name).get(path, [])
    if any(each.file == file and (is_private(each) or not is_overloadable(each)) for each in found):
        return None
    return defined_by(each for each in found if not is_private(each))


def is_namespace(db: Db, symbol: Symbol) -> bool:
    return db.profile.has_namespaces and symbol.definition.kind == "module" and symbol.index >= 0


def is_private(symbol: Symbol) -> bool:
    return bool(symbol.definition.flags & Flag.PRIVATE)


def is_overloadable(symbol: Symbol) -> bool:
    return symbol.definition.kind in CALLABLE_KINDS or bool(symbol.definition.owner)


# Hooks


def find_module(db: Db, file: File, entry: Import) -> Value:
    return walk(db, Namespace((), file), split_path(entry.module))


def walk(db: Db, start: Value, path: Iterable[str]) -> Value:
    for part in path:
        start = value_of_meaning(db, db.member(start, part) or UNSURE)
    return start


def import_or_library(db: Db, file: File, entry: Import) -> Meaning:
    """A full name that the repository does not define is a library's, unless it leads into one of its values."""
    meaning = modules.plain_import(db, file, entry)
    is_outside = all(isinstance(each.value, Namespace) and not each.symbol for each in meaning)
    return meaning_of(Library(f"{entry.module}.{entry.name}")) if is_outside else meaning


def member(db: Db, receiver: Value, access: Access) -> Meaning | None:
    if not isinstance(receiver, Namespace):
        return None
    found = with_confidence(in_namespace(db, receiver.file, receiver.path, access.name), "import")
    return found or meaning_of(Namespace((*receiver.path, access.name), receiver.file))


def definition(db: Db, symbol: Symbol) -> Value | None:
    return Namespace(full_name(db, symbol), symbol.file) if is_namespace(db, symbol) else None


def declarations(db: Db, symbol: Symbol) -> tuple[Symbol, ...]:
    """The parts of a namespace or a partial type; or else its namesakes of one kind in its scope and its type."""

    def reopens(each: Symbol) -> bool:
        return is_namespace(db, each) or bool(each.definition.flags & Flag.PARTIAL)

    if reopens(symbol):
        namesakes = by_container(db, symbol.file, symbol.name).get(full_name(db, symbol)[:-1], [])
        return tuple(filter(reopens, namesakes)) or (symbol,)
    same = identity.namesakes_in_scope(db, symbol)
    if symbol.definition.kind == "method" and not db.profile.overloads_are_distinct and (owner := db.owner(symbol)):
        same = tuple(dict.fromkeys((*same, *db.own_members(owner, symbol.name))))
    return tuple(each for each in same if each.definition.kind == symbol.definition.kind)


# Steps of a look-up


def in_scopes(db: Db, file: File, name: Name) -> Meaning:
    """As `names.in_scopes`, with the namespaces around the name, and around the type that it is written for."""
    for holder in db.enclosing(file, name.scope):
        found = names.within_space(db, in_holder(db, holder, name), name.space)
        if found := tuple(
            each for each in found if not (each.symbol and each.symbol.definition.flags & Flag.CONSTRUCTOR)
        ):
            return found
    return ()


def in_holder(db: Db, holder: Symbol, name: Name) -> Meaning:
    written = holder.definition
    if is_namespace(db, holder):
        path = full_name(db, holder)
        return outwards(db, holder.file, path, len(path) - len(split_path(written.owner)), name.name)
    if (found := names.in_holder(db, holder, name)) or not db.profile.has_namespaces:
        return found
    owner = extended(db, holder) if written.owner or written.kind == EXTENSION else None
    path = full_name(db, owner) if owner else ()
    return outwards(db, holder.file, path, len(path) - len(split_path(written.owner)) + 1, name.name)


def outwards(db: Db, file: File, path: Path, shortest: int, name: str) -> Meaning:
    found = (in_namespace(db, file, path[:length], name) for length in range(len(path), shortest - 1, -1))
    return next(filter(None, found), ())


def in_package(db: Db, file: File, name: Name) -> Meaning:
    """A file sees the top level of the others in its package, or of all others if there are no packages."""
    return in_namespace(db, file, split_path(db.interface(file).package), name.name)


def top_level_with_overloads(db: Db, file: File, name: Name) -> Meaning:
    """Imports hide the package's other files, which are therefore searched only beside the file's own."""
    own = names.top_level(db, file, name)
    return own and (in_package(db, file, name) or own)


def as_namespace(db: Db, file: File, name: Name) -> Meaning:
    """A last step: the name may start a full name."""
    return meaning_of(Namespace((name.name,), file))
