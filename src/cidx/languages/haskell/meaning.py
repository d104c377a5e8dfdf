"""Haskell's names: import and export lists, qualifiers, and types apart from constructors."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec.structs import replace

from cidx.facts.expressions import Expr, Literal, Member, Name, Special
from cidx.facts.files import File
from cidx.facts.model import IMPORT, INHERIT, TYPE, TYPE_KINDS, Import, Use
from cidx.languages.haskell.vocabulary import ALL_CHILDREN, QUALIFIER, WHOLE_MODULE
from cidx.semantics import modules, presets, verdicts
from cidx.semantics.db import Db
from cidx.semantics.values import (
    NAME_ONLY,
    UNSURE,
    Library,
    Meaning,
    Module,
    Referent,
    Symbol,
    Target,
    Value,
    Verdict,
    defined_by,
    meaning_of,
)

_SUFFIXES = (".hs", ".hsc")


def _find_module(db: Db, file: File, entry: Import) -> Value:
    stem = entry.module.rpartition(".")[2]
    paths = (path for suffix in _SUFFIXES for path in db.store.layout.by_name.get(stem + suffix, ()))
    files = (db.store.by_path[path] for path in paths)
    found = tuple(each for each in files if db.interface(each).package == entry.module)
    return Module(entry.module, found) if found else Library(entry.module)


def _look_up(db: Db, file: File, name: Name) -> Meaning:
    """A type and a constructor may share a name and come from different modules, so nothing hides anything."""
    found = (*_top_level(db, file, name.name), *_imported(db, file, db.interface(file).imports, name.name))
    return found or meaning_of(Library(name.name))


def _top_level(db: Db, file: File, name: str) -> Meaning:
    """Constructors, fields and class methods are at the top level too. An instance's methods are not."""
    return defined_by(each for each in db.named(file, name) if not each.definition.owner)


def _refer(db: Db, file: File, expr: Expr) -> Meaning | None:
    match isinstance(expr, Member) and (db.unshared(file, expr.of), expr.name):
        case Special(name=special, operands=(Literal(text=qualifier),)), str(name) if special == QUALIFIER:
            entries = [entry for entry in db.interface(file).imports if not entry.name and entry.alias == qualifier]
            module = entries[0].module if entries else qualifier
            return _first_of(db, file, entries, name) or meaning_of(Library(f"{module}.{name}"))
    return None


def _find_export(db: Db, file: File, name: str) -> Meaning:
    interface = db.interface(file)
    listed = {export.name for export in interface.exports}
    if not listed:
        return _top_level(db, file, name)
    in_scope = (*_top_level(db, file, name), *_imported(db, file, interface.imports, name))
    if name in listed:
        return in_scope or UNSURE
    passed_on = {each.module for each in interface.imports if not each.name and WHOLE_MODULE + each.alias in listed}
    return (
        *(_top_level(db, file, name) if WHOLE_MODULE + interface.package in listed else ()),
        *_imported(db, file, [entry for entry in interface.imports if entry.module in passed_on], name),
        *(each for each in in_scope if _parent_name(db, each) + ALL_CHILDREN in listed),
    )


def _imported(db: Db, file: File, entries: Iterable[Import], name: str) -> Meaning:
    """What these imports bring in unqualified. A name that is listed with no alias is hidden."""
    entries = [entry for entry in entries if entry.name in (name, "*") or entry.name.endswith(ALL_CHILDREN)]
    hidden = {entry.module for entry in entries if entry.name == name and not entry.alias}
    found: list[Referent] = []
    for entry in entries:
        members = _first_of(db, file, [entry], name)
        if entry.alias == name:
            found += db.imported(file, entry)
        elif entry.name == "*" and entry.module not in hidden:
            found += members
        else:
            found += (each for each in members if _parent_name(db, each) + ALL_CHILDREN == entry.name)
    return tuple(dict.fromkeys(found))


def _first_of(db: Db, file: File, entries: Iterable[Import], name: str) -> Meaning:
    imported = (db.module(file, entry) for entry in entries)
    found = (modules.module_member(db, module, name) for module in imported if isinstance(module, Module))
    return next(filter(None, found), ())


def _parent_name(db: Db, referent: Referent) -> str:
    parent = db.parent(referent.symbol) if referent.symbol else None
    return parent.name if parent else ""


# Verdicts


def _could_be(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    return use.kind == IMPORT or (symbol.definition.kind in TYPE_KINDS) == (use.kind in (TYPE, INHERIT))


def _meaning_of_use(db: Db, file: File, use: Use) -> Meaning:
    meaning = verdicts.plain_meaning_of_use(db, file, use)
    return tuple(each for each in meaning if not each.symbol or _could_be(db, each.symbol, file, use)) or UNSURE


def _overrides(db: Db, member: Symbol, base: Symbol) -> bool:
    parent = db.parent(base)
    return bool(member.definition.owner) and parent is not None and parent.definition.kind == "interface"


def _judge(db: Db, target: Target, file: File, use: Use) -> Verdict | None:
    """Which instance a class's method runs depends on types."""
    if not target.symbol.definition.owner:
        return verdicts.weigh(db, target, file, use)
    meaning = _meaning_of_use(db, file, use)
    if not any(each.symbol for each in meaning):
        return NAME_ONLY
    methods = (each for each in meaning if each.symbol and _overrides(db, target.symbol, each.symbol))
    return next((Verdict("name-only", _parent_name(db, each)) for each in methods), None)


PROFILE = replace(
    presets.MODULAR,
    clause_start=r"(?:\w+ +`)?",
    find_module=_find_module,
    find_export=_find_export,
    lookup=(_look_up,),
    refer=_refer,
    is_alias=lambda db, symbol: False,
    declarations=lambda db, symbol: (symbol,) if symbol.definition.owner else None,
    meaning_of_use=_meaning_of_use,
    judge=_judge,
    could_be=_could_be,
    overrides=_overrides,
)
