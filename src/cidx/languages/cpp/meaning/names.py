"""How C++ finds names: as C does, and through classes and namespaces."""

from __future__ import annotations

from collections.abc import Iterable

from cidx.facts.expressions import Name, Space
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, TYPE_KINDS, Flag, Import
from cidx.languages.c import meaning as c
from cidx.languages.c.meaning import linkage
from cidx.languages.c.words import MACRO_MADE, USING
from cidx.languages.cpp.vocabulary import TRANSPARENT
from cidx.semantics import full_names, modules, ownership
from cidx.semantics.db import Db
from cidx.semantics.profile import Path
from cidx.semantics.signatures import parameter_types
from cidx.semantics.values import UNKNOWN, Access, Callable, Meaning, Namespace, Symbol, Value, symbols_in


def containers(db: Db, symbol: Symbol) -> Iterable[Path]:
    """A plain enum and an inline namespace show their members to the scope around them too."""
    parent = db.parent(symbol)
    around = parent.definition.flags if parent else 0
    if symbol.definition.flags & MACRO_MADE or (around & Flag.ANONYMOUS and symbol.definition.kind != "constant"):
        return ()
    path = full_names.full_name(db, symbol)[:-1]
    return (path, path[:-1]) if around & TRANSPARENT else (path,)


def own_members(db: Db, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
    """With the constants of its plain enums."""
    enums = ((each, db.parent(each)) for each in db.named(symbol.file, name) if each.definition.kind == "constant")
    lifted = (
        each
        for each, enum in enums
        if enum and enum.definition.parent == symbol.index and enum.definition.flags & TRANSPARENT
    )
    return (*ownership.plain_own_members(db, symbol, name), *lifted)


def member(db: Db, receiver: Value, access: Access) -> Meaning | None:
    """A namespace's members are those that the using file can see, wherever the namespace was found."""
    if isinstance(receiver, Namespace) and access.file is not None:
        receiver = Namespace(receiver.path, access.file)
    return full_names.member(db, receiver, access)


def used(db: Db, file: File, name: Name) -> Meaning:
    """What the file's `using` declarations, or else its directives, bring in."""
    entries = [entry for entry in db.interface(file).imports if entry.flags & USING]
    declared = tuple(each for each in modules.imported_as(db, file, entries, name.name) if each.symbol)
    return declared or modules.starred(db, file, entries, name.name)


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
