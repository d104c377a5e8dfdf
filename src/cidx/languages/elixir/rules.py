"""Elixir's names: modules by full name and alias, and functions by module. All arities are one function."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cidx.facts.expressions import Defined, Expr, Member, Name
from cidx.facts.model import CALL, READ, TYPE, Flag, Import, Use
from cidx.resolve.dynamic import DynamicRules
from cidx.resolve.evident import split_path
from cidx.semantics.values import (
    UNSURE,
    Library,
    Meaning,
    Object,
    Referent,
    Symbol,
    Type,
    defined_by,
    meaning_of,
    with_confidence,
)

if TYPE_CHECKING:
    from cidx.facts.files import File

_MODULE_KINDS = ("module", "interface")
_OWN_MODULE = "__MODULE__"


class Rules(DynamicRules):
    clause_start = r"def\w* +"

    def meaning_of_use(self, file: File, use: Use) -> Meaning:
        target = use.target
        if _is_an_attribute(use):
            return super().meaning_of_use(file, use)
        found = [each for each in super().meaning_of_use(file, use) if _kind(each) != "constant"]
        fitting = (each for each in found if (_kind(each) == "field") == (use.kind == READ and type(target) is Member))
        return tuple(fitting) or tuple(each for each in found if _kind(each) != "field") or UNSURE

    def refer(self, file: File, expr: Expr) -> Meaning:
        if isinstance(expr, Defined):
            return defined_by(self._modules_around(file, expr.index)[:1])
        return super().refer(file, expr)

    def look_up(self, file: File, name: str, scope: int) -> Meaning:
        around = self._modules_around(file, scope)
        if name[:1].isupper():
            return self._module(file, name, around)
        own = self.resolver.children(file, around[0].index, name.removeprefix("@")) if around else []
        if name.startswith("@"):
            return defined_by(each for each in own if each.definition.kind == "constant") or UNSURE
        callable_here = defined_by(each for each in own if each.definition.kind not in ("constant", "field"))
        return callable_here or self.starred(file, self._imports(file, around), name) or UNSURE

    def follow_import(self, file: File, entry: Import) -> Meaning:
        around = self._modules_around(file, self.resolver.outline(file).enclosing(entry.line))
        return with_confidence(self._module(file, entry.module, around, before=entry.line), "import")

    def star_member(self, file: File, entry: Import, name: str) -> Meaning:
        modules = (each.symbol for each in self.resolver.imported(file, entry) if each.symbol)
        members = (each for module in modules for each in self.resolver.own_members(module, name))
        public = (each for each in members if not each.definition.flags & Flag.PRIVATE)
        return defined_by(each for each in public if each.definition.kind in ("function", "macro"))

    def static_member(self, kind: Type, name: str) -> Meaning:
        """A behaviour's callbacks are not functions of the modules that adopt it."""
        if not isinstance(kind.instance, Object):
            return meaning_of(Library(name))
        module = kind.instance
        own = self.resolver.own_members(module.symbol, name) or self.at_full_name(
            module.symbol.file, (*self.full_name(module.symbol), name)
        )
        return tuple(Referent(each, None, "import", module, module) for each in own)

    def fits_use(self, symbol: Symbol, use: Use) -> bool:
        return super().fits_use(symbol, use) if use.kind == TYPE else symbol.definition.kind != "type"

    def names_a_type(self, symbol: Symbol) -> bool:
        return symbol.definition.kind in ("type", *_MODULE_KINDS)

    def could_be(self, symbol: Symbol, file: File, use: Use) -> bool:
        if _is_an_attribute(use) != (symbol.definition.kind == "constant"):
            return False
        return symbol.definition.kind != "field" or (isinstance(use.target, Member) and use.kind != CALL)

    def can_see(self, symbol: Symbol, file: File) -> bool:
        """What a macro quotes is defined in the modules that use it."""
        return bool(symbol.definition.flags & Flag.LOCAL or not symbol.definition.flags & Flag.PRIVATE)

    def find_owner(self, symbol: Symbol) -> Symbol | None:
        return None if symbol.definition.kind in _MODULE_KINDS else super().find_owner(symbol)

    def _modules_around(self, file: File, scope: int) -> list[Symbol]:
        return [each for each in self.enclosing(file, scope) if each.definition.kind in _MODULE_KINDS]

    def _imports(self, file: File, around: list[Symbol]) -> list[Import]:
        """Those of the modules around a place and of the file's top level, the latest first."""
        outline, visible = self.resolver.outline(file), {each.index for each in around}
        return [
            entry
            for entry in reversed(self.resolver.interface(file).imports)
            if all(each.index in visible for each in self._modules_around(file, outline.enclosing(entry.line))[:1])
        ]

    def _module(self, file: File, dotted: str, around: list[Symbol], before: int = 1 << 30) -> Meaning:
        expanded = self._expanded(file, dotted, around, before)
        path = split_path(expanded)
        if expanded == dotted:
            for holder in around:
                nested = self.at_full_name(file, (*self.full_name(holder), *split_path(dotted)))
                if found := [each for each in nested if each.file == file and each.definition.parent >= 0]:
                    return defined_by(found)
        if found := self.at_full_name(file, path) or self._implementations(file, expanded):
            own = [each for each in found if each.file == file]
            return defined_by(own) or defined_by(found, "import")
        named = self.resolver.named(file, dotted.rpartition(".")[2])
        is_local = any(each.definition.flags & Flag.LOCAL for each in named)  # defined inside a test or a macro
        is_open = is_local or self._may_be_aliased(file, dotted.partition(".")[0])
        return UNSURE if is_open else meaning_of(Library(expanded))

    def _implementations(self, file: File, dotted: str) -> list[Symbol]:
        """A protocol's implementation has its whole dotted name as its name."""
        return self.resolver.definitions(dotted, like=file) if "." in dotted else []

    def _may_be_aliased(self, file: File, name: str) -> bool:
        """Whether a `use` of one of our modules may have brought in an alias of this name."""
        used = (split_path(entry.module) for entry in self.resolver.interface(file).imports if entry.name == "*")
        files = (each.file for path in used for each in self.at_full_name(file, path))
        return any(entry.alias == name for each in files for entry in self.resolver.interface(each).imports)

    def _expanded(self, file: File, dotted: str, around: list[Symbol], before: int) -> str:
        """A module's name with its alias spelled out. An alias may be written in terms of an earlier one."""
        for entry in self._imports(file, around):
            first, dot, rest = dotted.partition(".")
            alias = around[0].name if entry.alias == _OWN_MODULE and around else entry.alias
            if alias == first and entry.line < before:
                dotted, before = entry.module + dot + rest, entry.line
        return dotted.replace(_OWN_MODULE, ".".join(self.full_name(around[0]))) if around else dotted


def _kind(referent: Referent) -> str:
    return referent.symbol.definition.kind if referent.symbol else ""


def _is_an_attribute(use: Use) -> bool:
    return isinstance(use.target, Name) and use.target.name.startswith("@")
