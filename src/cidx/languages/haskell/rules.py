"""Haskell's names: import and export lists, qualifiers, and types apart from constructors."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cidx.facts.expressions import Expr, Literal, Member, Special
from cidx.facts.model import IMPORT, INHERIT, TYPE, TYPE_KINDS, Import, Use
from cidx.languages.haskell.vocabulary import ALL_CHILDREN, QUALIFIER, WHOLE_MODULE
from cidx.resolve import rules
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

if TYPE_CHECKING:
    from cidx.facts.files import File

_SUFFIXES = (".hs", ".hsc")


class Rules(rules.Rules):
    clause_start = r"(?:\w+ +`)?"

    def meaning_of_use(self, file: File, use: Use) -> Meaning:
        meaning = super().meaning_of_use(file, use)
        if use.kind == IMPORT:
            return meaning
        wants_type = use.kind in (TYPE, INHERIT)
        return tuple(each for each in meaning if not each.symbol or _is_type(each.symbol) == wants_type) or UNSURE

    def refer(self, file: File, expr: Expr) -> Meaning:
        match expr:
            case Member(of=Special(name=special, operands=(Literal(text=qualifier),))) if special == QUALIFIER:
                imports = self.resolver.interface(file).imports
                entries = [entry for entry in imports if not entry.name and entry.alias == qualifier]
                return self._first_of(file, entries, expr.name) or meaning_of(Library(expr.name))
        return super().refer(file, expr)

    def look_up(self, file: File, name: str, scope: int) -> Meaning:
        """A type and a constructor may share a name and come from different modules, so nothing hides anything."""
        imports = self.resolver.interface(file).imports
        found = (*self.top_level(file, name), *self._imported(file, imports, name))
        return found or meaning_of(Library(name))

    def top_level(self, file: File, name: str) -> Meaning:
        """Constructors, fields and class methods are at the top level too. An instance's methods are not."""
        named = self.resolver.named(file, name)
        return defined_by(each for each in named if not each.definition.owner)

    def find_module(self, file: File, entry: Import) -> Value:
        stem = entry.module.rpartition(".")[2]
        paths = (path for suffix in _SUFFIXES for path in self.snapshot.layout.by_name.get(stem + suffix, ()))
        files = (self.snapshot.by_path[path] for path in paths)
        found = tuple(each for each in files if self.resolver.interface(each).package == entry.module)
        return Module(entry.module, found) if found else Library(entry.module)

    def files_defining(self, files: tuple[File, ...], name: str) -> Iterable[File]:
        return files

    def find_export(self, file: File, name: str) -> Meaning:
        interface = self.resolver.interface(file)
        listed = {export.name for export in interface.exports}
        if not listed:
            return self.top_level(file, name)
        imported = self._imported(file, interface.imports, name)
        in_scope = (*self.top_level(file, name), *imported)
        if name in listed:
            return in_scope or UNSURE
        passed_on = {each.module for each in interface.imports if not each.name and WHOLE_MODULE + each.alias in listed}
        return (
            *(self.top_level(file, name) if WHOLE_MODULE + interface.package in listed else ()),
            *self._imported(file, [entry for entry in interface.imports if entry.module in passed_on], name),
            *(each for each in in_scope if self._parent_name(each) + ALL_CHILDREN in listed),
        )

    def judge(self, target: Target, file: File, use: Use) -> Verdict | None:
        """Which instance a class's method runs depends on types."""
        if not target.symbol.definition.owner:
            return super().judge(target, file, use)
        meaning = self.meaning_of_use(file, use)
        if not any(each.symbol for each in meaning):
            return NAME_ONLY
        methods = (each for each in meaning if each.symbol and self.overrides(target.symbol, each.symbol))
        return next((Verdict("name-only", self._parent_name(each)) for each in methods), None)

    def overrides(self, member: Symbol, base: Symbol) -> bool:
        parent = self.resolver.parent(base)
        return bool(member.definition.owner) and parent is not None and parent.definition.kind == "interface"

    def could_be(self, symbol: Symbol, file: File, use: Use) -> bool:
        return use.kind == IMPORT or _is_type(symbol) == (use.kind in (TYPE, INHERIT))

    def is_alias(self, symbol: Symbol) -> bool:
        return False

    def find_declarations(self, symbol: Symbol) -> tuple[Symbol, ...]:
        return (symbol,) if symbol.definition.owner else super().find_declarations(symbol)

    def _imported(self, file: File, entries: Iterable[Import], name: str) -> Meaning:
        """What these imports bring in unqualified. A name that is listed with no alias is hidden."""
        entries = [entry for entry in entries if entry.name in (name, "*") or entry.name.endswith(ALL_CHILDREN)]
        hidden = {entry.module for entry in entries if entry.name == name and not entry.alias}
        found: list[Referent] = []
        for entry in entries:
            members = self._first_of(file, [entry], name)
            if entry.alias == name:
                found += self.resolver.imported(file, entry)
            elif entry.name == "*" and entry.module not in hidden:
                found += members
            else:
                found += (each for each in members if self._parent_name(each) + ALL_CHILDREN == entry.name)
        return tuple(dict.fromkeys(found))

    def _first_of(self, file: File, entries: Iterable[Import], name: str) -> Meaning:
        modules = (self.resolver.module(file, entry) for entry in entries)
        found = (self.module_member(module, name) for module in modules if isinstance(module, Module))
        return next(filter(None, found), ())

    def _parent_name(self, referent: Referent) -> str:
        parent = self.resolver.parent(referent.symbol) if referent.symbol else None
        return parent.name if parent else ""


def _is_type(symbol: Symbol) -> bool:
    return symbol.definition.kind in TYPE_KINDS
