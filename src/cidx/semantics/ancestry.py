"""The bases of a type, and the order in which its ancestors are searched."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Hashable, Iterator

from cidx.facts.model import EXTENSION, TYPE_KINDS
from cidx.semantics.db import Db
from cidx.semantics.generics import substitute
from cidx.semantics.types import bindings_of
from cidx.semantics.values import UNKNOWN, Foreign, Intersection, Object, Symbol, Value, options_of

_MOST_ANCESTORS = 200
_MOST_EXTENDING_FILES = 300


def written_bases(db: Db, symbol: Symbol) -> tuple[Value, ...]:
    """A base that is a union or an intersection counts as all of its parts."""
    parts = (each for each in db.declarations(symbol) if each.definition.kind in TYPE_KINDS or each == symbol)
    written = (db.typed(part.file, base) for part in parts for base in db.shape(part).bases)
    bases = tuple(each for base in written for each in _flattened(base))
    return _with_added_bases(db, symbol, bases) if db.profile.extensions_add_bases else bases


def _with_added_bases(db: Db, symbol: Symbol, bases: tuple[Value, ...]) -> tuple[Value, ...]:
    """A library's base leaves the type open, since an extension of that base may give it any member."""
    files = [file for file in db.store.mentioning(symbol.name) if db.family(file) == db.family(symbol.file)]
    for file in dict.fromkeys((symbol.file, *files[:_MOST_EXTENDING_FILES])):
        for index, definition in enumerate(db.outline(file).definitions):
            if definition.name == symbol.name and definition.kind == EXTENSION:
                shape = db.shape(Symbol(file, index, definition))
                extended = db.typed(file, shape.type) if shape.bases else UNKNOWN
                if isinstance(extended, Object) and extended.symbol in db.declarations(symbol):
                    bases += tuple(db.typed(file, base) for base in shape.bases)
    known = tuple(base for base in bases if isinstance(base, Object))
    is_open = len(known) < len(bases) or len(files) > _MOST_EXTENDING_FILES
    return (*known, UNKNOWN) if is_open else known


def ancestry(db: Db, value: Value) -> Iterator[Value]:
    """The value as each of its types, its own first."""
    yield value
    if isinstance(value, Object) and (lineage := db.lineage(value.symbol)):
        bindings = bindings_of(db, value)
        for ancestor in lineage:
            yield substitute(ancestor, bindings)


def depth_first(db: Db, symbol: Symbol) -> tuple[Value, ...]:
    """Left to right, with a shared ancestor after all that derive from it."""
    found: dict[Hashable, Value] = {}
    for base in db.bases(symbol):
        for ancestor in ancestry(db, base):
            found[_key(ancestor)] = found.pop(_key(ancestor), ancestor)
    return _bounded(symbol, found)


def c3(db: Db, symbol: Symbol) -> tuple[Value, ...]:
    """Keeps the order of every list of bases. A hierarchy that has no such order is taken depth first."""
    bases = db.bases(symbol)
    if len(bases) < 2:
        return depth_first(db, symbol)
    chains = [deque(ancestry(db, base)) for base in bases] + [deque(bases)]
    waiting = Counter(_key(each) for chain in chains for each in list(chain)[1:])
    found: dict[Hashable, Value] = {}
    while chains := [chain for chain in chains if chain]:
        ready = next((chain[0] for chain in chains if not waiting[_key(chain[0])]), None)
        if ready is None:
            return depth_first(db, symbol)
        found[_key(ready)] = ready
        for chain in chains:
            if _key(chain[0]) == _key(ready):
                chain.popleft()
                if chain:
                    waiting[_key(chain[0])] -= 1
    return _bounded(symbol, found)


def breadth_first(db: Db, symbol: Symbol) -> tuple[Value, ...]:
    """The shallowest first, as with embedded fields."""
    found: dict[Hashable, Value] = {}
    pending = deque(db.bases(symbol))
    while pending and len(found) <= _MOST_ANCESTORS:
        base = pending.popleft()
        if _key(base) not in found:
            found[_key(base)] = base
            if isinstance(base, Object):
                bindings = bindings_of(db, base)
                pending += (substitute(each, bindings) for each in db.bases(base.symbol))
    return _bounded(symbol, found)


def is_open(db: Db, symbol: Symbol) -> bool:
    """Whether some ancestor of a type is unknown."""
    return not all(isinstance(each, Object | Foreign) for each in db.lineage(symbol))


def as_foreign(db: Db, value: Value, names: frozenset[str]) -> Foreign | None:
    """The value as one of these library types, if it is one or inherits from one, and has type arguments."""
    found = (each for each in ancestry(db, value) if isinstance(each, Foreign))
    return next((each for each in found if each.name in names and each.arguments), None)


def _key(ancestor: Value) -> Hashable:
    return ancestor.symbol if isinstance(ancestor, Object) else ancestor


def _bounded(symbol: Symbol, found: dict[Hashable, Value]) -> tuple[Value, ...]:
    found.pop(symbol, None)
    lineage = tuple(found.values())
    return lineage if len(lineage) <= _MOST_ANCESTORS else (*lineage[:_MOST_ANCESTORS], UNKNOWN)


def _flattened(value: Value) -> Iterator[Value]:
    for option in options_of(value):
        if isinstance(option, Intersection):
            for part in option.parts:
                yield from _flattened(part)
        else:
            yield option
