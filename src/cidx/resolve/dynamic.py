"""Rules shared by languages without overloads, in which one name may mean members of several kinds."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from cidx.resolve.evident import EvidentRules, Path
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Meaning,
    Object,
    Referent,
    Symbol,
)

if TYPE_CHECKING:
    from cidx.facts.files import File


class DynamicRules(EvidentRules):
    def at_full_name(self, like: File, path: Path) -> list[Symbol]:
        return self.by_container(like, path[-1]).get(path[:-1], []) if path else []

    def member_where(self, receiver: Object, name: str, fits: Callable[[Symbol], bool]) -> Meaning:
        """As `member`, but those that do not fit hide nothing."""
        doubt: Meaning = ()
        for ancestor in self.ancestry(receiver):
            if not isinstance(ancestor, Object):
                doubt = UNSURE
            elif own := list(filter(fits, self.resolver.own_members(ancestor.symbol, name))):
                return (*(Referent(each, None, "typed", receiver, ancestor) for each in own), *doubt)
        return (Referent(value=UNKNOWN, receiver=receiver),)

    def find_owner(self, symbol: Symbol) -> Symbol | None:
        """A module has members, as a class does."""
        parent = self.resolver.parent(symbol)
        if parent and parent.definition.kind == "module" and not symbol.definition.owner:
            return parent
        return super().find_owner(symbol)
