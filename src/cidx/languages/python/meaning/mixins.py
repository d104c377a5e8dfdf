"""A mixin's method takes the place of one in a class that it does not derive from, wherever a class has both."""

from __future__ import annotations

from cidx.facts.model import CALLABLE_KINDS
from cidx.semantics import members
from cidx.semantics.db import Db
from cidx.semantics.flow.view import heirs
from cidx.semantics.overrides import plain_reaches
from cidx.semantics.values import Access, Object, Referent, Symbol, Unknown, symbols_in


def reaches(db: Db, referent: Referent, method: Symbol) -> str:
    if through := plain_reaches(db, referent, method):
        return through
    receiver, owner = referent.receiver, db.owner(method)
    if owner is None or method.definition.kind not in CALLABLE_KINDS or not isinstance(receiver, Object):
        return ""
    if isinstance(referent.value, Unknown) or (db.is_subtype(receiver.symbol, owner) and not referent.is_fixed):
        return ""
    joined = db.memo.get(("joined", owner), list[Object](), _joining, db, owner)
    below = (each for each in joined if db.is_subtype(each.symbol, receiver.symbol))
    access, same = Access(method.name), db.declarations(method)
    if referent.is_fixed:
        found = (members.after(db, each, receiver.symbol, access) for each in below)
    else:
        found = (members.inherited(db, each, access) for each in below)
    return receiver.symbol.name if any(each in same for meaning in found for each in symbols_in(meaning)) else ""


def _joining(db: Db, mixin: Symbol) -> list[Object]:
    """The classes that derive from it and have other bases too."""
    return [Object(each) for each in heirs(db, mixin) if len(db.shape(each).bases) > 1]
