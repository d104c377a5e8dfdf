"""Which of Go's types implement which interfaces, and so which calls may reach a method."""

from __future__ import annotations

from cidx.facts.expressions import Applied, Function
from cidx.languages.go.meaning import standard
from cidx.languages.go.vocabulary import TUPLE
from cidx.semantics.db import Db
from cidx.semantics.opaque import OPAQUE
from cidx.semantics.overrides import plain_overrides
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.signatures import declared_result, parameter_type
from cidx.semantics.values import UNKNOWN, Callable, Foreign, Object, Referent, Symbol, Value


def is_interface(db: Db, symbol: Symbol) -> bool:
    return symbol.definition.kind == "interface"


def fits(db: Db, member: Symbol, wanted: Symbol) -> bool:
    own, other = db.value_of(member), db.value_of(wanted)
    if member.definition.kind != "method" or not isinstance(own, Callable) or not isinstance(other, Callable):
        return False
    ours, theirs = _written_types(db, own), _written_types(db, other)
    return len(ours) == len(theirs) and all(map(_may_be_same, ours, theirs))


def _written_types(db: Db, function: Callable) -> list[Value]:
    signature = function.function
    returns = OPAQUE if signature.returns is None else declared_result(db, function)
    return [*(parameter_type(db, function, each) for each in signature.parameters), returns]


def overrides(db: Db, member: Symbol, base: Symbol) -> bool:
    """A method that hides an embedded struct's does not take its place: only interfaces dispatch."""
    owner = db.owner(base)
    return owner is not None and is_interface(db, owner) and plain_overrides(db, member, base)


def reaches(db: Db, referent: Referent, symbol: Symbol) -> str:
    owner, receiver = db.owner(symbol), referent.receiver
    if owner is None or symbol.definition.kind != "method":
        return ""
    if isinstance(receiver, Foreign):
        required = standard.INTERFACES.get(receiver.name, ())
        implements = symbol.name in required and all(_has_standard_method(db, owner, name) for name in required)
        return receiver.name.rpartition("/")[2] if implements else ""
    if referent.symbol is None or not overrides(db, symbol, referent.symbol):
        return ""
    # The receiver may be a wider interface than the one that declares the method.
    if isinstance(receiver, Object) and is_interface(db, receiver.symbol) and not db.is_subtype(owner, receiver.symbol):
        return ""
    return (db.owner(referent.symbol) or referent.symbol).name or "an interface"


def _has_standard_method(db: Db, owner: Symbol, name: str) -> bool:
    """One that an embedded library type may supply counts."""
    method = value_of_meaning(db, db.member(Object(owner), name)[:1])
    if not isinstance(method, Callable):
        return method != UNKNOWN
    return (len(method.function.parameters), _result_count(method.function)) == standard.METHOD_SIZES[name]


def _result_count(function: Function) -> int:
    returns = function.returns
    return len(returns.arguments) if isinstance(returns, Applied) and returns.generic == TUPLE else int(bool(returns))


def _may_be_same(one: Value, other: Value) -> bool:
    """False only if two types in the same place of two signatures evidently differ."""
    match one, other:
        case Object(), Object():
            return one.symbol.name == other.symbol.name
        case Foreign(), Foreign():
            same_name = one.name == other.name or {one.name, other.name} in ({"byte", "uint8"}, {"rune", "int32"})
            sizes_agree = len(one.arguments) == len(other.arguments)
            return same_name and sizes_agree and all(map(_may_be_same, one.arguments, other.arguments))
        case (Object(), Foreign()) | (Foreign(), Object()):
            return False
    return True
