"""What `->`, `*`, `[]` and a range loop give: of pointers, of a library's holders, and of classes that define them."""

from __future__ import annotations

from cidx.facts.expressions import Special
from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.languages.cpp.meaning import library
from cidx.languages.cpp.vocabulary import ARROW, DEREFERENCE
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.ownership import members_of
from cidx.semantics.referents import value_of_meaning, value_of_referent
from cidx.semantics.signatures import result_of
from cidx.semantics.types import present
from cidx.semantics.values import UNKNOWN, Foreign, Object, Referent, Value, union


def _result(db: Db, value: Object, method: str, arity: int = 0) -> Value | None:
    """What a class's own method gives, or None if it has none."""
    functions = db.signatures(value_of_meaning(db, db.member(value, method)))
    results = [result_of(db, each) for each in functions if len(each.function.parameters) == arity]
    return union(results) if results else None


def _as_foreign(db: Db, value: Value) -> Value:
    return next((each for each in ancestry(db, value) if isinstance(each, Foreign)), UNKNOWN)


def pointed_at(db: Db, file: File, special: Special) -> Value:
    """For `->` and `*`."""
    return _pointed_at(db, db.value(file, special.operands[0]), special.name)


def _pointed_at(db: Db, pointer: Value, operator: str) -> Value:
    found: list[Value] = []
    for value in present(db, pointer):
        if not isinstance(value, Object):
            found.append(library.pointee(value))
        elif (result := _result(db, value, f"operator{operator}")) is not None:
            found += map(library.pointee, present(db, result)) if operator == ARROW else (result,)
        else:  # C's facts leave pointers out, while a class with a base may inherit the operator
            found.append(library.pointee(_as_foreign(db, value)) if db.bases(value.symbol) else value)
    return union(found)


def index(db: Db, container: Value, key: Value) -> Value:
    own = _result(db, container, "operator[]", 1) if isinstance(container, Object) else None
    return own or library.item(_as_foreign(db, container))


def element(db: Db, container: Value) -> Value:
    start = _result(db, container, "begin") if isinstance(container, Object) else None
    return _pointed_at(db, start, DEREFERENCE) if start else library.element(_as_foreign(db, container))


def unpack(db: Db, value: Value, position: int) -> Value:
    """A structured binding takes a struct's fields in their order, unless the struct has a `get` for it."""
    if not isinstance(value, Object):
        return library.part(value, position)
    members = members_of(db, value.symbol)
    fields = [each for each in members if each.definition.kind == "field" and not each.definition.flags & Flag.STATIC]
    if position >= len(fields) or any(each.name == "get" for each in members):
        return UNKNOWN
    return value_of_referent(db, Referent(fields[position], None, "typed", value, value))
