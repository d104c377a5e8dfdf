"""What a free name refers to in C#: the types and namespaces around it, then aliases and usings."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import commonpath

from cidx.facts.expressions import Name, Space
from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS, Flag
from cidx.languages.csharp.meaning.projects import usings
from cidx.languages.csharp.meaning.spaces import DOTNET, arity, one_part_each
from cidx.languages.csharp.vocabulary import ATTRIBUTE, STATIC_USING
from cidx.semantics import full_names, modules
from cidx.semantics.db import Db
from cidx.semantics.full_names import full_name, split_path
from cidx.semantics.names import within_space
from cidx.semantics.opaque import may_hold_ours
from cidx.semantics.profile import Path
from cidx.semantics.values import (
    Library,
    Meaning,
    Namespace,
    Object,
    Symbol,
    Value,
    defined_by,
    meaning_of,
    with_confidence,
)


class Doubtful(Namespace, frozen=True):
    """A name that may also be a member which a generator or a library's generic base gives the type around it."""


def in_namespace(db: Db, file: File, path: Path, name: str) -> Meaning:
    """Where two projects have a type of one full name, the nearer to the reader wins."""
    parts = full_names.by_container(db, file, name).get(path)
    if not parts:
        return ()
    found = db.memo.get(("csharp parts", db, path, name), list[Symbol](), one_part_each, db, parts)
    ranks = {each: (arity(db, each), len(commonpath([file.path, each.file.path]))) for each in found}
    nearest = dict(sorted(ranks.values()))
    return defined_by(each for each, (size, nearness) in ranks.items() if nearness == nearest[size])


def under(db: Db, namespace: Namespace, name: str) -> Meaning:
    """A path may start at a namespace that only deeper ones declare, inside one that the file has opened."""
    starts = [(), *sorted(_own_namespaces(db, namespace.file), key=lambda each: (-len(each), each))]
    found = (in_namespace(db, namespace.file, (*start, *namespace.path), name) for start in starts)
    return next(filter(None, found), ())


def in_scopes(db: Db, file: File, name: Name) -> Meaning:
    found = (within_space(db, each, name.space) for each in _scopes(db, file, name))
    return next(filter(None, found), ())


def _scopes(db: Db, file: File, name: Name) -> Iterator[Meaning]:
    for holder in db.enclosing(file, name.scope):
        if holder.definition.kind in TYPE_KINDS:
            this = db.self_of(holder)
            found = db.member(this, name.name, name.space)
            if any(each.symbol for each in found):
                is_own = all(each.holder == this for each in found if each.symbol)
                yield with_confidence(found, "exact") if is_own else found
        elif holder.definition.kind == "module":
            yield from (in_namespace(db, file, path, name.name) for path in _opened_by(db, holder))


def _opened_by(db: Db, namespace: Symbol) -> list[Path]:
    """`namespace A.B` opens `A.B` and then `A`."""
    path = full_name(db, namespace)
    return [path[: len(path) - outer] for outer in range(1 + len(split_path(namespace.definition.owner)))]


def in_global_namespace(db: Db, file: File, name: Name) -> Meaning:
    if name.name == "global":
        return meaning_of(Namespace((), file))
    return in_namespace(db, file, (), name.name)


def by_alias(db: Db, file: File, name: Name) -> Meaning:
    """An alias has its type arguments already."""
    return modules.imported_as(db, file, usings(db, file), name.name)


def by_using(db: Db, file: File, name: Name) -> Meaning:
    """A namespace brings in its types, and not the namespaces inside it."""
    defined = full_names.by_container(db, file, name.name)
    paths = (each for each in used_paths(db, file) if each in defined)
    found = [each for path in paths for each in in_namespace(db, file, path, name.name)]
    statics = (entry for entry in usings(db, file) if entry.flags & STATIC_USING) if defined else ()
    found += (each for entry in statics for each in db.member(db.module(file, entry), name.name, name.space))
    named = (each for each in found if each.symbol and each.symbol.definition.kind != "module")
    return with_confidence(tuple(dict.fromkeys(named)), "import")


def used_paths(db: Db, file: File) -> list[Path]:
    def make() -> list[Path]:
        plain = (entry for entry in usings(db, file) if entry.name == "*" and not entry.flags & STATIC_USING)
        return list(dict.fromkeys(split_path(entry.module) for entry in plain))

    return db.memo.get(("csharp used", file), list[Path](), make)


def can_reach(db: Db, extension: Symbol, file: File) -> bool:
    """Whether a file uses the namespace or the class of an extension, or lies in that namespace."""
    path = full_name(db, extension)[:-1]
    if not path[:-1] or path[:-1] in used_paths(db, file) or path[:-1] in _own_namespaces(db, file):
        return True
    return any(entry.flags & STATIC_USING and split_path(entry.module) == path for entry in usings(db, file))


def _own_namespaces(db: Db, file: File) -> frozenset[Path]:
    def make() -> frozenset[Path]:
        definitions = enumerate(db.outline(file).definitions)
        namespaces = (Symbol(file, index, each) for index, each in definitions if each.kind == "module")
        return frozenset(path for each in namespaces for path in _opened_by(db, each))

    return db.memo.get(("csharp namespaces", file), frozenset[Path](), make)


def undefined(db: Db, file: File, name: Name) -> Meaning:
    """It may start a full name. Whether it is a library's is settled when it is used, by `outside`."""
    holders = (each for each in db.enclosing(file, name.scope) if each.definition.kind in TYPE_KINDS)
    is_doubtful = name.space not in (Space.TYPE, ATTRIBUTE) and any(_may_gain_members(db, each) for each in holders)
    return meaning_of((Doubtful if is_doubtful else Namespace)((name.name,), file))


def _may_gain_members(db: Db, holder: Symbol) -> bool:
    bases = (each for each in db.lineage(holder) if not isinstance(each, Object))
    return bool(holder.definition.flags & Flag.PARTIAL) or any(map(may_hold_ours, bases))


def outside(db: Db, value: Value) -> Value:
    """A name that nothing defines as a library's, unless some part of it could be the repository's own."""
    if not isinstance(value, Namespace) or not value.path:
        return value
    *qualifiers, last = value.path
    if value.path[0] in DOTNET.types or (last in DOTNET.types and value.path[0] == "System"):
        return Library(".".join(value.path))
    if isinstance(value, Doubtful) or any(_types_named(db, value.file, each) for each in qualifiers or [last]):
        return value
    roots = {full_name(db, each)[:1] for each in _types_named(db, value.file, last)}
    is_ours = qualifiers and value.path[:1] in roots | _own_namespaces(db, value.file)
    return value if is_ours else Library(".".join(value.path))


def _types_named(db: Db, file: File, name: str) -> list[Symbol]:
    def make() -> list[Symbol]:
        namesakes = (each for found in full_names.by_container(db, file, name).values() for each in found)
        return [each for each in namesakes if each.definition.kind in TYPE_KINDS]

    return db.memo.get(("csharp types", db, name), list[Symbol](), make)
