"""How C# finds names: namespaces, `using`, and partial types."""

from __future__ import annotations

from cidx.facts.expressions import Name
from cidx.facts.files import File
from cidx.facts.model import CALL, TYPE_KINDS, WRITE, Use
from cidx.resolve.evident import EvidentRules
from cidx.semantics.values import Meaning, Symbol

_ATTRIBUTE = "Attribute"


class Rules(EvidentRules):
    implicit_this = True
    has_namespaces = True
    members_anywhere = False

    def reopens(self, symbol: Symbol) -> bool:
        is_partial = symbol.definition.kind in TYPE_KINDS and "partial " in symbol.definition.signature
        return is_partial or super().reopens(symbol)

    def fits_use(self, symbol: Symbol, use: Use) -> bool:
        return symbol.definition.kind != "module" if use.kind == CALL else super().fits_use(symbol, use)

    def meaning_of_use(self, file: File, use: Use) -> Meaning:
        """Beside `Color Color { get; }`, `new Color()` means the type, and `Color.X` may mean either."""
        meaning = super().meaning_of_use(file, use)
        symbol = meaning[0].symbol if meaning else None
        if symbol is None or symbol.definition.kind != "field" or not isinstance(use.target, Name):
            return meaning
        declared = self.resolver.shape(symbol).type
        if use.kind == WRITE or not isinstance(declared, Name) or declared.name != symbol.name:
            return meaning
        types = self.look_up_type(file, symbol.name, use.target.scope)
        return types if use.kind == CALL else meaning + types

    def spellings(self, symbol: Symbol) -> tuple[str, ...]:
        """`[Route]` means `RouteAttribute`."""
        is_attribute = symbol.definition.kind == "class" and symbol.name.endswith(_ATTRIBUTE)
        return (symbol.name.removesuffix(_ATTRIBUTE),) if is_attribute and symbol.name != _ATTRIBUTE else ()

    def look_up(self, file: File, name: str, scope: int) -> Meaning:
        found = super().look_up(file, name, scope)
        if any(each.symbol for each in found):
            return found
        longer = super().look_up(file, name + _ATTRIBUTE, scope)
        return longer if any(each.symbol for each in longer) else found
