"""Where a report leads: its example's names and receivers resolved, and their weight spread along calls."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice

from cidx.facts.files import File
from cidx.facts.model import CALL, CALLABLE_KINDS, READ, TYPE_KINDS, Use
from cidx.index.store.snapshot import Snapshot
from cidx.query.references.occurrences import names_in
from cidx.query.resolving import resolver_for
from cidx.query.search.concept.clues import Pointers
from cidx.query.search.concept.query import Query
from cidx.query.search.hits import Admits
from cidx.semantics.ownership import constructors
from cidx.semantics.values import UNKNOWN, Symbol, symbols_in
from cidx.semantics.verdicts import meaning_of_use

_STEPS_PER_NAME = 100
_STEPS_PER_TYPE = 1000
_MOST_TYPES = 8
_MOST_FOLLOWED = 25  # functions
_MOST_NAMES = 40  # that are resolved in one function
_LONGEST_BODY = 400  # lines
_MOST_GUESSES = 3  # a call on an unknown receiver is followed if only so many files define its name

_PASSED_ON = 0.7
_IN_PASSING = 0.5  # a constructor, or a member whose receiver may be another

Weights = dict[Symbol, float]


class Reach:
    """Marks the functions that it comes to, in the pointers of their files."""

    def __init__(self, snapshot: Snapshot, admits: Admits, pointers: defaultdict[str, Pointers]) -> None:
        self._snapshot = snapshot
        self._admits = admits
        self._pointers = pointers
        self._db = resolver_for(snapshot)
        self._calls: dict[Symbol, dict[str, Weights]] = {}

    def from_example(self, query: Query) -> dict[str, float]:
        """How strongly each name is called. A name stands for its overrides too, one of which is often at fault."""
        names: defaultdict[str, float] = defaultdict(float)
        followed, _ = self._spread(self._entry_points(query), _MOST_FOLLOWED)
        for caller, weight in followed.items():
            for name in self._calls[caller]:
                names[name] += weight / math.sqrt(len(self._calls[caller]))
        return {name: _eased(weight) for name, weight in names.items()}

    def from_leaders(self, leaders: Mapping[tuple[File, int], float]) -> None:
        seeds = {self._db.symbol(*place): weight for place, weight in leaders.items()}
        for symbol, weight in self._spread(seeds, len(seeds))[1].items():
            self._mark(symbol, "near", _eased(weight))

    def _entry_points(self, query: Query) -> Weights:
        """The functions that the report names, quotes, shows in a trace, or calls on a type that it names."""
        named = {
            self._db.symbol(file, index): max(weight for way, weight in marks.items() if way != "in_trace")
            for path, pointers in self._pointers.items()
            if (file := self._snapshot.by_path[path]).role == "source"
            for index, marks in pointers.marks.items()
        }
        seeds = {each: weight for each, weight in named.items() if each.definition.kind in CALLABLE_KINDS}
        types = sorted((each for each in named if each.definition.kind in TYPE_KINDS), key=lambda each: -named[each])
        for kind in types[:_MOST_TYPES]:
            for function, is_sure in self._members_used(kind, query):
                seeds[function] = max(seeds.get(function, 0.0), named[kind] * (1.0 if is_sure else _IN_PASSING))
                if is_sure:
                    self._mark(function, "resolved", named[kind])
        return seeds

    def _members_used(self, kind: Symbol, query: Query) -> Iterator[tuple[Symbol, bool]]:
        """Inherited ones too, each with whether the report reads it from this very type."""
        db = self._db.of(kind.file)
        db.memo.allow(_STEPS_PER_TYPE)
        yield from ((each, False) for each in constructors(db, kind))
        for name in dict.fromkeys(member for _, member in query.members):
            db.memo.allow(_STEPS_PER_NAME)
            for each in symbols_in(db.member(db.self_of(kind), name)):
                if _is_followed(each):
                    yield each, (kind.name, name) in query.members

    def _spread(self, seeds: Weights, most: int) -> tuple[Weights, Weights]:
        """The `most` heaviest functions, whose calls were followed, and what each callee was passed."""
        pending = {each: weight for each, weight in seeds.items() if _is_followed(each)}
        followed: Weights = {}
        reached: defaultdict[Symbol, float] = defaultdict(float)
        while pending and len(followed) < most:
            caller = max(pending, key=pending.__getitem__)
            weight = followed[caller] = pending.pop(caller)
            if caller not in self._calls:
                uses = islice(self._uses_in(caller), _MOST_NAMES)
                self._calls[caller] = {name: self._callees(caller.file, name, use) for name, use in uses}
            found = self._calls[caller].values()
            callees = {each: trust for some in found for each, trust in some.items() if each != caller}
            for callee, trust in callees.items():
                passed = _PASSED_ON * weight * trust / math.sqrt(len(callees))
                reached[callee] += passed
                if callee not in followed:
                    pending[callee] = pending.get(callee, 0.0) + passed
        for symbol, weight in reached.items():
            self._mark(symbol, "reached", _eased(weight))
        return followed, reached

    def _mark(self, symbol: Symbol, way: str, value: float) -> None:
        if self._admits(symbol.file):
            self._pointers[symbol.file.path].mark(symbol.index, way, value)

    def _uses_in(self, caller: Symbol) -> Iterator[tuple[str, Use]]:
        """One use of each name that is called, or that is read and names a function of the file, such as a property."""
        file, first = caller.file, caller.definition.line
        last = min(caller.definition.end_line, first + _LONGEST_BODY)
        body, outline = self._db.body(file), self._db.outline(file)
        for name in names_in("\n".join(self._snapshot.lines(file)[first - 1 : last])):
            if name in body.names:
                is_function = any(outline.definitions[each].kind in CALLABLE_KINDS for each in outline.named(name))
                kinds = (CALL, READ) if is_function else (CALL,)
                uses = (use for use in body.uses(name) if first <= use.line <= last and use.kind in kinds)
                if use := next(uses, None):
                    yield name, use

    def _callees(self, file: File, name: str, use: Use) -> Weights:
        db = self._db
        db.memo.allow(_STEPS_PER_NAME)
        meaning = meaning_of_use(db, file, use)
        found, trust = symbols_in(meaning), 1.0
        if not found and any(each.value == UNKNOWN for each in meaning):
            files = [each for each in self._snapshot.defining(name) if each.role == "source"]
            found = [each for other in files for each in db.named(other, name)] if len(files) <= _MOST_GUESSES else []
            trust = 1 / max(1, len(found))
        db.memo.allow(_STEPS_PER_NAME)
        made = (each for kind in found if kind.definition.kind in TYPE_KINDS for each in constructors(db, kind))
        callees = dict.fromkeys(made, trust * _IN_PASSING) | dict.fromkeys(found, trust)
        return {each: weight for each, weight in callees.items() if _is_followed(each)}


def _is_followed(symbol: Symbol) -> bool:
    is_ours = symbol.index >= 0 and symbol.file.role == "source" and not symbol.file.store
    return is_ours and symbol.definition.kind in CALLABLE_KINDS


def _eased(weight: float) -> float:
    return math.sqrt(min(1.0, weight))
