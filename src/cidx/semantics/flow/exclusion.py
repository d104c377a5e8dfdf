"""Sets a use aside on two grounds together: flow names another member, and no caller could make it the target's."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from cidx.facts.expressions import Expr, Spread
from cidx.facts.files import File
from cidx.facts.model import Flag, Use
from cidx.semantics.db import Db
from cidx.semantics.evidence import Declared, Elsewhere, InLibrary, is_qualified_name
from cidx.semantics.flow.opinions import are_kin
from cidx.semantics.resolver import Resolver
from cidx.semantics.signatures import takes
from cidx.semantics.types import present
from cidx.semantics.values import Foreign, Referent, Symbol, Target, Text
from cidx.semantics.verdicts import site_of

_STEPS = 3_000  # for all the uses of one query
_MOST_CALLS = 40  # confirmed ones, that are held against the signature


class Exclusion:
    def __init__(self, resolver: Resolver, target: Target, confirmed: Sequence[tuple[File, Use]]) -> None:
        self._db = resolver.of(target.symbol.file)
        self._target = target
        self._confirmed = confirmed
        resolver.memo.allow(_STEPS)

    def other_member(self, file: File, use: Use, seen: Referent) -> Elsewhere | None:
        """`seen` is what flow has found there. A use in the source is never given to a test's stand-in."""
        db, symbol = self._db.of(file), seen.symbol
        rules_out = db.profile.flow.rules_out if db.profile.flow else None
        if rules_out is None or (symbol and symbol.file.role not in ("source", file.role)):
            return None
        if not (self._fits_only(symbol, file, use) or rules_out(db, self._target, file, use, seen)):
            return None
        if symbol:
            return Declared.by(symbol)
        holder = seen.receiver.name if isinstance(seen.receiver, Foreign) else ""
        return InLibrary(f"{holder}.{self._target.symbol.name}") if is_qualified_name(holder) else None

    def _fits_only(self, other: Symbol | None, file: File, use: Use) -> bool:
        """Whether the target cannot take a call that an unrelated method, or a library's, may."""
        own = self._target.symbol
        if self._takes(own, file, use) is not False or not self._is_signature_settled:
            return False
        return other is None or (self._takes(other, file, use) is True and not are_kin(self._db, [own, other]))

    @cached_property
    def _is_signature_settled(self) -> bool:
        """After an edit the calls that no longer fit are the ones to find, so the known calls must vouch for it."""
        calls = [each for each in self._confirmed if each[1].call][:_MOST_CALLS]
        fits = [self._takes(self._target.symbol, *each) for each in calls if not _has_spread(self._db, *each)]
        return bool(fits) and all(fits)

    def _takes(self, method: Symbol, file: File, use: Use) -> bool | None:
        """None if that cannot be told: a decorator may change the parameters."""
        db = self._db
        shape, site = db.shape(method), site_of(db, file, use)
        is_wrapped = len(shape.decorators) > bool(method.definition.flags & Flag.STATIC)
        if site is None or shape.function is None or is_wrapped or len(db.declarations(method)) > 1:
            return None
        if takes(db, shape.function, site):
            return True
        is_unbound = len(site.arguments) > len(site.keywords) and self._may_be_an_owner(file, site.arguments[0])
        return is_unbound and takes(db, shape.function, replace(site, arguments=site.arguments[1:]))

    def _may_be_an_owner(self, file: File, first: Expr | None) -> bool:
        """A method that is read from its class takes its receiver as the first argument."""
        options = present(self._db, self._db.value(file, first))
        return any(not isinstance(each, Foreign | Text) for each in options)


def _has_spread(db: Db, file: File, use: Use) -> bool:
    site = site_of(db, file, use)
    return site is None or any(isinstance(each, Spread) for each in site.arguments)
