"""Go's defined types, and the promotion of members through embedded fields."""

from __future__ import annotations

from cidx.facts.expressions import Applied, Expr, Member, Name
from cidx.languages.go import vocabulary as go
from cidx.semantics import members
from cidx.semantics.db import Db
from cidx.semantics.generics import substitute
from cidx.semantics.inference import plain_like_parts
from cidx.semantics.opaque import OPAQUE, Lent, may_hold_ours
from cidx.semantics.signatures import plain_signatures
from cidx.semantics.types import bindings_of
from cidx.semantics.values import (
    UNKNOWN,
    Access,
    Callable,
    Foreign,
    Meaning,
    Object,
    Referent,
    Symbol,
    Value,
    Variable,
    head,
)

_LONGEST_CHAIN = 16  # of types that are defined by one another, which broken code can make endless
_BUILT_IN = frozenset({go.SLICE.name, go.MAP.name, go.CHANNEL.name})


def is_alias(db: Db, symbol: Symbol) -> bool | None:
    return False if symbol.definition.flags & go.NEW_TYPE else None


def is_built_in(value: Value) -> bool:
    return isinstance(value, Foreign) and value.name in _BUILT_IN and bool(value.arguments)


def underlying(db: Db, value: Value) -> Value:
    """The value as the struct, interface, container or function that its type is defined by."""
    for _ in range(_LONGEST_CHAIN):
        if isinstance(value, Variable):
            value = value.bound
        elif isinstance(value, Object) and value.symbol.definition.flags & go.NEW_TYPE:
            value = substitute(db.typed(value.symbol.file, db.shape(value.symbol).type), bindings_of(db, value))
        else:
            return value
    return UNKNOWN


def signatures(db: Db, callee: Value) -> list[Callable]:
    return plain_signatures(db, underlying(db, callee))


def like_parts(db: Db, pattern: Value, given: Value) -> list[tuple[Value, Value]] | None:
    if head(pattern) == head(given):
        return None
    return plain_like_parts(db, underlying(db, pattern), underlying(db, given))


def promoted(db: Db, receiver: Value, access: Access) -> Meaning:
    """Searches embedded fields level by level, since the shallowest member wins."""
    level, seen = [receiver], {head(receiver)}
    outside: list[Value] = []
    while level:
        embedded: list[Value] = []
        for holder in level:
            if not isinstance(holder, Object):
                outside.append(holder)
            elif found := _direct_member(db, receiver, holder, access, embedded):
                return found
        level = list({head(each): each for each in embedded if head(each) not in seen}.values())
        seen.update(map(head, level))
    if not outside or not all(isinstance(each, Foreign) for each in outside):
        return (Referent(value=UNKNOWN, receiver=receiver),)
    return (Referent(value=Lent() if any(map(may_hold_ours, outside)) else OPAQUE, receiver=receiver),)


def _direct_member(db: Db, receiver: Value, holder: Object, access: Access, embedded: list[Value]) -> Meaning:
    """A method or a field of one type. If it has none of the name, adds what it embeds to the list."""
    if own := members.own(db, receiver, holder, access):
        return own
    body = underlying(db, holder)
    if not isinstance(body, Object):
        embedded += [] if is_built_in(body) or isinstance(body, Callable) else [body]
        return ()
    if body != holder and (fields := db.children(body.symbol.file, body.symbol.index, access.name)):
        return tuple(Referent(each, None, "typed", receiver, body) for each in fields)
    bindings = bindings_of(db, body)
    for part in db.declarations(body.symbol):
        for written in db.shape(part).bases:
            base = substitute(db.typed(part.file, written), bindings)
            if _field_name(written) == access.name and part.definition.kind == "struct":
                declared_at = part.file, part.definition.line
                return (Referent(value=base if base != UNKNOWN else Lent(), declared_at=declared_at),)
            embedded.append(base)
    return ()


def _field_name(embedded: Expr | None) -> str:
    named = embedded.generic if isinstance(embedded, Applied) else embedded
    return named.name if isinstance(named, Name | Member) else ""
