"""Namespaces, globals, and declarations that merge."""

from __future__ import annotations

from cidx.facts.expressions import Name, Space
from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS, Flag, Import
from cidx.languages.typescript import FAMILY
from cidx.languages.typescript.meaning import modules
from cidx.languages.typescript.meaning.locator import is_relative
from cidx.languages.typescript.meaning.platform import FUNCTION_RESULTS, GLOBAL_OBJECTS, GLOBALS, SELF_CONTAINED
from cidx.languages.typescript.meaning.values import ANYTHING
from cidx.languages.typescript.vocabulary import AUGMENTS, GLOBAL, UNBOUND
from cidx.semantics.db import Db
from cidx.semantics.identity import namesakes_in_scope
from cidx.semantics.values import Library, Meaning, Module, Symbol, Unknown, defined_by, meaning_of, symbols_in

_MERGING_KINDS = ("interface", "module", "class")


def in_namespaces(db: Db, file: File, name: Name) -> Meaning:
    """Every other scope was bound during extraction."""
    holders = (each for each in db.enclosing(file, name.scope) if each.definition.kind == "module")
    found = (defined_by(db.own_members(each, name.name)) or _augmented(db, each, name.name) for each in holders)
    return next(filter(None, found), ())


def top_level(db: Db, file: File, name: Name) -> Meaning:
    return modules.defined_at_top(db, file, name.name)


def among_globals(db: Db, file: File, name: Name) -> Meaning:
    return globals_named(db, name.name)


def globals_named(db: Db, name: str) -> Meaning:
    """At the top level of plain scripts, in `declare global`, or set on `window`."""
    if name in GLOBALS:
        return ()
    found = [each for each in db.definitions(name) if db.family(each.file) == FAMILY and is_global(db, each)]
    declared = [each for each in found if each.file.path.endswith(".d.ts") or each.definition.parent >= 0]
    is_certain = bool(declared) or len({each.file for each in found}) == 1
    return defined_by(declared or found, "exact" if is_certain else "name-only")


def undefined(db: Db, file: File, written: Name) -> Meaning:
    """Without an import, a name that the repository exports may still be a bundler's or a test runner's gift."""
    name = written.name
    if name == "exports":
        return modules.own_exports(db, file)
    if written.receivers and not (name in GLOBALS and (name[0].isupper() or name in SELF_CONTAINED)):
        return ()  # in a template, it may be a member of whatever renders it
    namesakes = [] if name in GLOBALS else db.definitions(name, like=file)
    if written.space == Space.TYPE and file.language == "javascript":  # comments name types that they do not import
        types = [each for each in namesakes if each.definition.kind in TYPE_KINDS]
        if len(types) == 1:
            return defined_by(types, "name-only")
    if any(map(_is_offered, namesakes)):
        return ()
    is_unheard_of = file.language == "javascript" and name not in GLOBALS and name not in FUNCTION_RESULTS
    return meaning_of(ANYTHING if is_unheard_of or name == "arguments" else Library(name))


def _is_offered(symbol: Symbol) -> bool:
    return symbol.definition.parent < 0 and not symbol.definition.flags & (Flag.PRIVATE | Flag.LOCAL)


def is_global(db: Db, symbol: Symbol) -> bool:
    definition, parent = symbol.definition, db.parent(symbol)
    if definition.owner:
        return definition.owner in GLOBAL_OBJECTS
    if parent is not None:
        return parent.name == GLOBAL and parent.definition.kind == "module"
    return not definition.flags & (UNBOUND | Flag.LOCAL) and modules.is_in_a_script(db, symbol)


def adds_to_a_library(db: Db, symbol: Symbol) -> bool:
    """Whether a declaration may merge with one that is not in the repository."""
    outermost = [*db.enclosing(symbol.file, symbol.index)][-1]
    augments = bool(outermost.definition.flags & AUGMENTS)
    if augments and outermost.name != GLOBAL:
        return isinstance(db.module(symbol.file, Import(outermost.name, "", "", 0)), Library | Unknown)
    return (augments or is_global(db, outermost)) and outermost.definition.kind in ("interface", "module")


def _augmented(db: Db, block: Symbol, name: str) -> Meaning:
    """An export of the module that a `declare module` block adds to."""
    if block.name == GLOBAL or not block.definition.flags & AUGMENTS:
        return ()
    module = db.module(block.file, Import(block.name, "", "", 0))
    return db.member(module, name) if isinstance(module, Module) else ()


def declarations(db: Db, symbol: Symbol) -> tuple[Symbol, ...]:
    """Overloads, accessors, a type and a value of one name, and the parts of an interface or a namespace."""
    own = symbol.definition
    same = [each for each in namesakes_in_scope(db, symbol) if not (each.definition.flags ^ own.flags) & Flag.STATIC]
    if own.flags & UNBOUND and not own.owner:
        return _neighbours(symbol, same)
    same = [each for each in same if own.owner or not each.definition.flags & UNBOUND]
    if own.kind in _MERGING_KINDS and not own.flags & Flag.LOCAL and not is_relative(own.name):
        kinds = [kind for kind in _MERGING_KINDS if (kind, own.kind) != ("class", "class")]
        others = db.definitions(symbol.name, like=symbol.file)
        parts, homes = (
            [each for each in others if each.definition.kind in kinds and each not in same],
            _homes(db, symbol),
        )
        same += (each for each in parts if homes & _homes(db, each))
    return tuple(dict.fromkeys((*same, *_twins(db, symbol))))


def _twins(db: Db, symbol: Symbol) -> list[Symbol]:
    """The same name in the declaration file beside a script, or in the script beside a declaration file."""
    stem, _, suffix = symbol.file.path.rpartition(".")
    path = f"{stem[:-2]}.{suffix[:-2]}js" if stem.endswith(".d") else f"{stem}.d.{suffix[:-2]}ts"
    twin = db.store.by_path.get(path) if suffix.endswith("js") or stem.endswith(".d") else None
    if twin is None or symbol.definition.flags & Flag.LOCAL:
        return []
    return [each for each in db.named(twin, symbol.name) if db.qualified(each) == db.qualified(symbol)]


def _homes(db: Db, symbol: Symbol) -> set[Symbol | str]:
    """What a declaration adds to: the global scope, another module's export, a namespace, or just itself."""
    parent = db.parent(symbol)
    if is_global(db, symbol):
        return {GLOBAL}
    if parent is None or parent.definition.kind != "module":
        return {symbol}
    if parent.definition.flags & AUGMENTS:
        return {*symbols_in(_augmented(db, parent, symbol.name))} or {parent.name}
    return {symbol, *db.declarations(parent)}


def _neighbours(symbol: Symbol, namesakes: list[Symbol]) -> tuple[Symbol, ...]:
    """Block-scoped namesakes are separate, except a run of overloads and a pair of accessors."""
    groups: list[list[Symbol]] = []
    for each in namesakes:
        previous = groups[-1][-1].definition if groups else None
        joins = previous and previous.flags & (Flag.DECLARATION | each.definition.flags & Flag.PROPERTY)
        if previous and joins and each.definition.start_line - previous.end_line <= 2:
            groups[-1].append(each)
        else:
            groups.append([each])
    return tuple(next((group for group in groups if symbol in group), [symbol]))
