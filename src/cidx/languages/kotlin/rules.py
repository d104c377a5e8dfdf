"""Kotlin's names: companions, and declarations that each platform makes actual."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cidx.facts.model import CALL, TYPE_KINDS, Use
from cidx.resolve.overloads import PackageRules
from cidx.semantics.values import (
    Meaning,
    Symbol,
    Type,
    meaning_of,
)

if TYPE_CHECKING:
    pass

_PLATFORM_MODIFIERS = frozenset({"expect", "actual"})


class Rules(PackageRules):
    def static_member(self, kind: Type, name: str) -> Meaning:
        """A companion's members are recorded as its class's own."""
        return meaning_of(kind) if name == "Companion" else super().static_member(kind, name)

    def fits_use(self, symbol: Symbol, use: Use) -> bool:
        """`Job()` calls the function that shares its name with the interface."""
        return super().fits_use(symbol, use) and not (use.kind == CALL and symbol.definition.kind == "interface")

    def find_declarations(self, symbol: Symbol) -> tuple[Symbol, ...]:
        found = super().find_declarations(symbol)
        if not self._is_per_platform(symbol):
            return found
        table = self.by_container(symbol.file, symbol.name)
        namesakes = (each for path in self.containers(symbol) for each in table.get(path, ()))
        twins = (each for each in namesakes if _sort_of(each) == _sort_of(symbol) and self._is_per_platform(each))
        return tuple(dict.fromkeys((*found, *twins)))

    def _is_per_platform(self, symbol: Symbol) -> bool:
        around = self.enclosing(symbol.file, symbol.index)
        return any(_PLATFORM_MODIFIERS.intersection(each.definition.signature.split()[:4]) for each in around)


def _sort_of(symbol: Symbol) -> tuple[bool, str]:
    """An expected class may be an alias on one platform."""
    return symbol.definition.kind in TYPE_KINDS, symbol.definition.owner
