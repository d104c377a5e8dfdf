"""Arrays, their shapes and PHP's iterables, and the functions of PHP that pass their elements on."""

from __future__ import annotations

from cidx.facts.expressions import Literal, Special
from cidx.facts.files import File
from cidx.languages.php.vocabulary import ARRAY, LIST, MAP
from cidx.semantics import containers
from cidx.semantics.ancestry import as_foreign
from cidx.semantics.db import Db
from cidx.semantics.flowing import or_unknown
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.signatures import function_taking, result_of
from cidx.semantics.values import UNKNOWN, CallSite, Foreign, Object, Text, Value, union

ITERABLES = frozenset(
    {ARRAY, "ArrayAccess", "ArrayIterator", "ArrayObject", "Generator", "Iterator", "IteratorAggregate"}
    | {"SplDoublyLinkedList", "SplQueue", "SplStack", "Traversable", "WeakMap"}
)
_TAKING_ONE = frozenset(
    {"array_find", "array_first", "array_last", "array_pop", "array_shift", "current", "end", "reset"}
)
_KEEPING = frozenset(
    {"array_filter", "array_reverse", "array_slice", "array_unique", "array_values", "iterator_to_array"}
)
_VISITING = frozenset({"array_all", "array_any", "array_filter", "array_find", "array_walk"})
_SORTING = frozenset({"uasort", "usort"})


class Shaped(Value, frozen=True):
    """An array whose keys are known."""

    entries: tuple[tuple[str, Value], ...]


def shape(db: Db, file: File, expr: Special) -> Value:
    pairs = zip(expr.operands[::2], expr.operands[1::2], strict=True)
    return Shaped(tuple((key.text, db.typed(file, held)) for key, held in pairs if isinstance(key, Literal)))


def element(db: Db, container: Value) -> Value:
    """`foreach` gives values. A literal array may have gained others since."""
    if isinstance(container, Shaped):
        return union(held for _, held in container.entries)
    if isinstance(container, Foreign) and container.name in (LIST, MAP):
        return or_unknown(union(container.arguments[container.name == MAP :]))
    if iterable := as_foreign(db, container, ITERABLES):
        return iterable.arguments[:2][-1]
    if isinstance(container, Object):
        method = value_of_meaning(db, db.member(container, "getIterator"))
        iterator = union(result_of(db, each) for each in db.signatures(method))
        return element(db, iterator) if isinstance(iterator, Foreign) else UNKNOWN
    return UNKNOWN


def index(db: Db, container: Value, key: Value) -> Value:
    if isinstance(container, Shaped):
        return dict(container.entries).get(key.text, UNKNOWN) if isinstance(key, Text) else element(db, container)
    if isinstance(container, Foreign) and container.name == LIST and isinstance(key, Text) and key.text.isdecimal():
        return or_unknown(union(container.arguments[int(key.text) :][:1]))
    if isinstance(container, Object) and not as_foreign(db, container, frozenset({"ArrayAccess", "ArrayObject"})):
        method = value_of_meaning(db, db.member(container, "offsetGet"))
        return union(result_of(db, each) for each in db.signatures(method))
    return containers.element(db, container)


def _items(db: Db, site: CallSite, position: int) -> Value:
    return union(containers.items_of(db, db.value(site.file, each)) for each in site.arguments[position:][:1])


def call(db: Db, name: str, site: CallSite) -> Value | None:
    if name in _TAKING_ONE:
        return _items(db, site, 0)
    if name in _KEEPING:
        return Foreign(ARRAY, (UNKNOWN, _items(db, site, 0)))
    if name == "array_merge":
        return Foreign(ARRAY, (UNKNOWN, union(_items(db, site, at) for at in range(len(site.arguments)))))
    if name == "array_map" and site.arguments:
        functions = db.signatures(db.value(site.file, site.arguments[0]))
        return Foreign(ARRAY, (UNKNOWN, union(result_of(db, each) for each in functions)))
    return None


def expected(db: Db, name: str, site: CallSite, position: int) -> Value | None:
    if (name, position) == ("array_map", 0):
        return function_taking(site.file, *(_items(db, site, at) for at in range(1, len(site.arguments))))
    if position != 1 or name not in (*_VISITING, *_SORTING, "array_reduce"):
        return None
    item = _items(db, site, 0)
    return function_taking(
        site.file, UNKNOWN if name == "array_reduce" else item, UNKNOWN if name in _VISITING else item
    )
