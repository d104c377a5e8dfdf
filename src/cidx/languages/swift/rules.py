"""Swift's names. Every file of a module sees the others, and modules are not told apart."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cidx.facts.model import Flag
from cidx.resolve.overloads import OverloadRules
from cidx.semantics.values import (
    Symbol,
)

if TYPE_CHECKING:
    pass


class Rules(OverloadRules):
    extensions_add_bases = True

    def spellings(self, symbol: Symbol) -> Iterable[str]:
        """`Cart(...)` is a use of `Cart.init`."""
        owner = self.resolver.owner(symbol) if symbol.definition.flags & Flag.CONSTRUCTOR else None
        return (owner.name,) if owner else ()

    def find_declarations(self, symbol: Symbol) -> tuple[Symbol, ...]:
        """A static member is not an overload of an instance's."""
        static = symbol.definition.flags & Flag.STATIC
        return tuple(
            each for each in super().find_declarations(symbol) if each.definition.flags & Flag.STATIC == static
        )
