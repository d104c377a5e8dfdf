"""How C++ finds names: as C does, and through classes and namespaces."""

from __future__ import annotations

from collections.abc import Iterable

from cidx.facts.expressions import Name, Space
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, TYPE_KINDS, Flag, Import, Use
from cidx.languages.c import meaning as c
from cidx.languages.c.meaning import linkage
from cidx.languages.c.meaning.includes import includes_of
from cidx.languages.c.words import MACRO_MADE, USING
from cidx.languages.cpp.meaning import library, opened
from cidx.languages.cpp.vocabulary import TRANSPARENT
from cidx.semantics import evident, full_names, modules, ownership
from cidx.semantics.db import Db
from cidx.semantics.profile import Path
from cidx.semantics.signatures import parameter_types
from cidx.semantics.types import present
from cidx.semantics.values import (
    UNKNOWN,
    Access,
    Callable,
    Foreign,
    Library,
    Meaning,
    Namespace,
    Object,
    Symbol,
    Value,
    defined_by,
    meaning_of,
    symbols_in,
)


def containers(db: Db, symbol: Symbol) -> Iterable[Path]:
    """A plain enum and an inline namespace show their members to the scope around them too.

    What lies in a namespace that a macro opens is found both with and without it.
    """
    parent = db.parent(symbol)
    around = parent.definition.flags if parent else 0
    if symbol.definition.flags & MACRO_MADE or (around & Flag.ANONYMOUS and symbol.definition.kind != "constant"):
        return ()
    path = full_names.full_name(db, symbol)[:-1]
    paths = (path, path[:-1]) if around & TRANSPARENT else (path,)
    prefix = () if symbol.definition.kind == "macro" else opened.around(db, symbol)
    return (*paths, *((*prefix, *each) for each in paths)) if prefix else paths


def own_members(db: Db, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
    """With the constants of its plain enums, and without the tests that are named after it."""
    enums = ((each, db.parent(each)) for each in db.named(symbol.file, name) if each.definition.kind == "constant")
    lifted = (
        each
        for each, enum in enums
        if enum and enum.definition.parent == symbol.index and enum.definition.flags & TRANSPARENT
    )
    own = ownership.plain_own_members(db, symbol, name)
    return (*(each for each in own if not each.definition.flags & MACRO_MADE), *lifted)


def member(db: Db, receiver: Value, access: Access) -> Meaning | None:
    """A namespace's members are those that the using file can see, wherever the namespace was found."""
    if isinstance(receiver, Foreign):
        return library.member(db, receiver, access) or None
    if not isinstance(receiver, Namespace):
        return None
    path, file = receiver.path, access.file or receiver.file
    found = full_names.member(db, Namespace(path, file), access)
    if symbols_in(found or ()) or not path or not _is_outside(db, file, path[0]):
        return found
    return meaning_of(Library(".".join((*path, access.name))))


def _is_outside(db: Db, file: File, root: str) -> bool:
    """A namespace that the repository opens is its own, whatever headers it generates. Anyone may add to `std`."""
    return library.is_library(db, file, root) and (root == library.STANDARD or not db.definitions(root, file))


def undefined(db: Db, file: File, name: Name) -> Meaning:
    if library.is_standard(db, file, name.name):
        return meaning_of(Library(f"{library.STANDARD}.{name.name}"))
    return full_names.as_namespace(db, file, name)


def used(db: Db, file: File, name: Name) -> Meaning:
    """What `using` brings in: that of the file, or else that at the top level of a header which it includes."""
    if not db.definitions(name.name, file):
        return ()
    for holder in (file, *includes_of(db).direct(file)):
        entries = [entry for entry in db.interface(holder).imports if entry.flags & USING]
        if holder != file:
            entries = [entry for entry in entries if db.outline(holder).enclosing(entry.line) < 0]
        declared = tuple(each for each in modules.imported_as(db, holder, entries, name.name) if each.symbol)
        if found := declared or modules.starred(db, holder, entries, name.name):
            return found
    return ()


def meaning_of_use(db: Db, file: File, use: Use) -> Meaning:
    """A function that ordinary look-up misses may be in the namespace of an argument's type."""
    meaning = evident.meaning_of_use(db, file, use)
    if symbols_in(meaning) or not isinstance(use.target, Name) or not (call := db.body(file).call_of(use)):
        return meaning
    name = use.target.name
    if not any(each.definition.kind == "function" for each in db.definitions(name, file)):
        return meaning
    given = (each for argument in call.arguments for each in present(db, db.value(file, argument)))
    types = (each.symbol for value in given for each in (value, library.pointee(value)) if isinstance(each, Object))
    paths = dict.fromkeys(_namespace_around(db, each) for each in types)
    found = (each for path in paths if path for each in symbols_in(linkage.find(db, file, path, name)))
    return defined_by((each for each in found if each.definition.kind == "function"), "import") or meaning


def _namespace_around(db: Db, symbol: Symbol) -> Path:
    around = (each for each in db.enclosing(symbol.file, symbol.index) if each.definition.kind == "module")
    return next((full_names.full_name(db, each) for each in around), ())


def find_module(db: Db, file: File, entry: Import) -> Value:
    """A `using` may name a namespace relative to the one that it stands in."""
    if not entry.flags & USING:
        return UNKNOWN
    path = full_names.split_path(entry.module)
    if not path:
        return Namespace((), file)
    start = db.value(file, Name(path[0], db.outline(file).enclosing(entry.line), Space.TYPE))
    return full_names.walk(db, Namespace(start.path, file) if isinstance(start, Namespace) else start, path[1:])


def definition(db: Db, symbol: Symbol) -> Value | None:
    """An alias may be for a namespace."""
    if symbol.definition.kind == "type" and isinstance(
        aliased := db.value(symbol.file, db.shape(symbol).type), Namespace
    ):
        return aliased
    return full_names.definition(db, symbol)


def declarations(db: Db, symbol: Symbol) -> tuple[Symbol, ...]:
    """A static field is declared in its class and defined outside it."""
    if symbol.definition.kind == "field" and (owner := db.owner(symbol)):
        fields = (each for each in db.own_members(owner, symbol.name) if each.definition.kind == "field")
        return tuple(dict.fromkeys((symbol, *fields)))
    return linkage.declarations(db, symbol, _are_rivals)


def _are_rivals(db: Db, bodies: list[Symbol]) -> bool:
    """Overloads may be spread over several files."""
    if any(each.definition.kind in TYPE_KINDS or each.file.language == "c" for each in bodies):
        return linkage.in_several_files(db, bodies)
    files_by_parameters: dict[object, set[int]] = {}
    for each in bodies if linkage.in_several_files(db, bodies) else ():
        function = db.value_of(each)
        parameters = tuple(parameter_types(db, function)) if isinstance(function, Callable) else None
        files_by_parameters.setdefault(parameters, set()).add(each.file.id)
    return any(len(files) > 1 for files in files_by_parameters.values())


def merge(db: Db, meaning: Meaning) -> Value | None:
    """As in C, but a prototype stays: it may be of another overload, and it has the default arguments."""
    is_function = any(each.definition.kind in CALLABLE_KINDS for each in symbols_in(meaning))
    return None if is_function else c.PROFILE.merge(db, meaning)
