"""What Swift's names mean. Every file of a module sees the others, and modules are not told apart."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts.model import Flag
from cidx.semantics import full_names, ownership, presets
from cidx.semantics.db import Db
from cidx.semantics.values import Symbol


def _declarations(db: Db, symbol: Symbol) -> tuple[Symbol, ...]:
    """A static member is not an overload of an instance's."""
    static = symbol.definition.flags & Flag.STATIC
    return tuple(each for each in full_names.declarations(db, symbol) if each.definition.flags & Flag.STATIC == static)


PROFILE = replace(
    presets.OVERLOADED,
    null_types=frozenset({"null"}),
    sequence_types=frozenset({"Array"}),
    string_type="String",
    extensions_add_bases=True,
    spellings=ownership.constructed_name,
    declarations=_declarations,
)
