"""What `->`, `*` and `[]` give: of pointers, of the standard library's holders, and of classes that define them."""

from __future__ import annotations

from typing import Final

from cidx.facts.expressions import Special
from cidx.facts.files import File
from cidx.languages.c.words import POINTER
from cidx.languages.cpp.vocabulary import ARROW
from cidx.semantics.db import Db
from cidx.semantics.inference import type_arguments
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.signatures import result_of
from cidx.semantics.types import present
from cidx.semantics.values import UNKNOWN, CallSite, Foreign, Namespace, Object, Type, Value, nth, union

POINTERS: Final = frozenset({POINTER.name, "unique_ptr", "shared_ptr", "optional"})
SEQUENCES: Final = frozenset({POINTER.name, "vector", "array", "deque", "list", "set", "unordered_set", "span"})
_MAKERS = {"make_unique": "unique_ptr", "make_shared": "shared_ptr", "make_optional": "optional"}


def _standard_name(value: Value) -> str:
    """What the repository does not define, in `std` or brought in from there."""
    return value.path[-1] if isinstance(value, Namespace) and value.path and value.path[:-1] in ((), ("std",)) else ""


def apply(db: Db, generic: Value, arguments: tuple[Value, ...]) -> Value | None:
    name = _standard_name(generic)
    return Type(Foreign(name, arguments)) if name in POINTERS or name in SEQUENCES else None


def call(db: Db, callee: Value, site: CallSite) -> Value | None:
    name = _standard_name(callee)
    if name in _MAKERS:
        return Foreign(_MAKERS[name], type_arguments(db, site)[:1])
    if name in POINTERS or name in SEQUENCES:
        return Foreign(name, type_arguments(db, site))
    return None


def _operated(db: Db, value: Object, operator: str, arity: int) -> Value | None:
    """What a class's own operator gives, or None if it has none."""
    functions = db.signatures(value_of_meaning(db, db.member(value, f"operator{operator}")))
    results = [result_of(db, each) for each in functions if len(each.function.parameters) == arity]
    return union(results) if results else None


def _pointee(value: Value) -> Value:
    return nth(value.arguments, 0) if isinstance(value, Foreign) and value.name in POINTERS else UNKNOWN


def pointed_at(db: Db, file: File, special: Special) -> Value:
    """For `->` and `*`."""
    options = present(db, db.value(file, special.operands[0]))
    return union(_pointed_at(db, each, special.name) for each in options)


def _pointed_at(db: Db, value: Value, operator: str) -> Value:
    if not isinstance(value, Object):
        return _pointee(value)
    result = _operated(db, value, operator, 0)
    if result is None:  # C's facts leave pointers out, while a class with a base may inherit the operator
        return UNKNOWN if db.bases(value.symbol) else value
    return union(map(_pointee, present(db, result))) if operator == ARROW else result


def index(db: Db, container: Value, key: Value) -> Value | None:
    return _operated(db, container, "[]", 1) if isinstance(container, Object) else None
