"""What iterating, indexing and awaiting give."""

from __future__ import annotations

from cidx.languages.typescript.meaning import platform
from cidx.languages.typescript.meaning.members import mapped_value
from cidx.languages.typescript.meaning.values import ANYTHING, NUMBER, STRING, Mapped, Record, argument, is_untyped
from cidx.languages.typescript.vocabulary import INDEX_SIGNATURE
from cidx.semantics.ancestry import ancestry, as_foreign
from cidx.semantics.containers import plain_index
from cidx.semantics.db import Db
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.signatures import result_of
from cidx.semantics.types import present
from cidx.semantics.values import UNKNOWN, Foreign, Intersection, Object, Text, Value, Variable, options_of, union

_ITERATORS = ("[Symbol.iterator]", "[Symbol.asyncIterator]")


def element(db: Db, container: Value) -> Value | None:
    if found := as_foreign(db, container, platform.MAPPINGS):
        return Foreign("tuple", found.arguments)
    if isinstance(container, Intersection):
        return index(db, container, NUMBER)
    if isinstance(container, Object):
        methods = tuple(each for name in _ITERATORS for each in db.member(container, name))
        if made := [result_of(db, each) for each in db.signatures(value_of_meaning(db, methods))]:
            return union(argument(each) for each in made if isinstance(each, Foreign))
    if container == STRING or isinstance(container, Text):
        return STRING
    return ANYTHING if is_untyped(container) else None


def index(db: Db, container: Value, key: Value) -> Value:
    return db.memo.get(("index", container, key), UNKNOWN, _index, db, container, key)


def _index(db: Db, container: Value, key: Value) -> Value:
    keys = present(db, key)
    names = [each.text for each in keys if isinstance(each, Text) and not each.text.isdecimal()]
    if names and len(names) == len(keys):
        return union(value_of_meaning(db, found) for name in names if (found := db.member(container, name)))
    match container:
        case Foreign(name="Record"):
            return argument(container, 1)
        case Mapped():
            return mapped_value(db, container, key)
        case Record():
            return union(container.bound(db.value(container.file, each)) for each in container.expr.operands[1::2])
        case Intersection():
            held = (index(db, each, key) for part in container.parts for each in present(db, part))
            return union(each for each in held if each != UNKNOWN)
        case Object() if indexed := db.member(container, INDEX_SIGNATURE):
            return value_of_meaning(db, indexed)
        case Object() if not as_foreign(db, container, platform.SEQUENCES):
            return union(index(db, each, key) for each in ancestry(db, container) if isinstance(each, Foreign | Mapped))
    return plain_index(db, container, key)


def awaited(db: Db, value: Value) -> Value:
    if isinstance(value, Foreign) and value.name in platform.PROMISES:
        return db.memo.get(("awaited", value), UNKNOWN, awaited_options, db, argument(value))
    return value


def awaited_options(db: Db, value: Value) -> Value:
    """A type variable stays, to be replaced later."""
    kept = [each for each in options_of(value) if isinstance(each, Variable)]
    rest = (each for option in options_of(value) if option not in kept for each in present(db, option))
    return union((*kept, *(awaited(db, each) for each in rest)))
