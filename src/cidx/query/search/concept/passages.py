"""The features of a file's passages: its definitions, and the windows of text outside them."""

from __future__ import annotations

import heapq
import math
from collections import Counter, defaultdict
from functools import lru_cache

from cidx.facts.model import CALLABLE_KINDS, TYPE_KINDS, Definition, Flag
from cidx.index.store.snapshot import Snapshot
from cidx.index.terms.stems import is_indexed, parts_of
from cidx.index.terms.words import word_keys
from cidx.query.search.concept.evidence import Evidence, Match

Features = dict[str, float]

# BM25 within a passage: a term earns half on this many lines, and on more in a longer passage.
_LEAST_HALF = 0.5
_HALF_PER_TERM = 0.005

# Each place that holds a term earns this part of what the other places have left of the term's share.
_IN_TEXT = 0.8
_IN_NAME = 0.7
_IN_DOC = 0.35
_IN_OWNER = 0.6
_IN_FILE_NAME = 0.35
_WHOLE_NAME = 0.25
_POINTED_AT = 0.3
_KIND_FACTORS = {**dict.fromkeys(CALLABLE_KINDS, 1.0), "field": 0.6, "variable": 0.7, "constant": 0.75, "": 0.7}
_OTHER_KIND_FACTOR = 0.9
_DECLARATION_FACTOR = 0.75


class Wording:
    """The query's words as they are written, for names that it gives exactly."""

    def __init__(self, snapshot: Snapshot, words: frozenset[str]) -> None:
        self._snapshot = snapshot
        self._rarities: dict[str, float] = {}
        self.words = words

    def rarity(self, name: str) -> float:
        """0 if the query does not hold the name, and up to 1 the fewer files do."""
        if name in self.words and name not in self._rarities and (keys := word_keys(name)):
            holders = self._snapshot.count_posted("words", keys[0])
            self._rarities[name] = 1 - math.log1p(holders) / math.log(2 + len(self._snapshot.by_id))
        return self._rarities.get(name, 0.0)


class FilePassages:
    """A rough sum over all of a file's passages picks the few whose features are worked out."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        total = evidence.index.definition_count + 1
        self._counted = [  # the last is how rare the term is among this file's passages, from 0 to 1
            (match, counts, math.log1p(total / max(1, len(counts))) / math.log1p(total))
            for match, counts in ((match, self._earned(match)) for match in evidence.matches.values())
        ]
        self._pointed = self._pointed_at()
        self.rough: defaultdict[int, float] = defaultdict(float, self._pointed)
        for match, counts, _ in self._counted:
            share = match.known.share * (1 - _IN_FILE_NAME * match.in_file_name)
            for passage, earned in counts.items():
                self.rough[passage] += share * earned
            for passage, trust in match.names.items():
                self.rough[passage] += share * trust * _IN_NAME / 2

    def best(self, count: int) -> list[int]:
        return heapq.nlargest(count, self.rough, key=self.rough.__getitem__)

    def features(self, count: int, wording: Wording, is_report: bool) -> dict[int, Features]:
        """For the best passages and those that are pointed at. A file in which only the path matches has its start."""
        marks, beyond = self.evidence.pointers.marks, self.evidence.index.definition_count
        marked = sorted(marks, key=lambda index: -sum(marks[index].values()))[:count]
        chosen = dict.fromkeys([*self.best(count), *(index for index in marked if index < beyond)])
        kept = [index for index in chosen if not (is_report and self._is_set_in_a_function(index))]
        return {index: self._features(index, wording) for index in kept or [beyond]}

    def _is_set_in_a_function(self, index: int) -> bool:
        definition = self.evidence.definition(index)
        return bool(definition and definition.kind == "field" and self.evidence.passage_at(definition.line) != index)

    def _earned(self, match: Match) -> dict[int, float]:
        """BM25's saturated frequency of a term in each passage, by the spelling that earns most there."""
        owners, lengths = self.evidence.index.passage_of_row, self.evidence.index.lengths
        earned: dict[int, float] = {}
        for rows, trust in match.spelled:
            for passage, count in Counter(map(owners.__getitem__, rows)).items():
                value = trust * count / (count + _LEAST_HALF + _HALF_PER_TERM * lengths[passage])
                if value > earned.get(passage, 0.0):
                    earned[passage] = value
        return earned

    def _pointed_at(self) -> dict[int, float]:
        evidence = self.evidence
        bonuses: defaultdict[int, float] = defaultdict(float)
        for passage, weight in evidence.pointers.definitions.items():
            if passage < evidence.index.definition_count:
                bonuses[passage] += _POINTED_AT * weight / (1 + weight)
        for line, weight in evidence.pointers.lines.items():
            bonuses[evidence.passage_at(line)] += _POINTED_AT * weight
        return bonuses

    def _features(self, passage: int, wording: Wording) -> Features:
        evidence = self.evidence
        definition = evidence.definition(passage)
        parent = definition.parent if definition else -1
        words = distinct = name = parts = owner_parts = 0.0
        for match, counts, rarity in self._counted:
            known = match.known
            left = 1 - _IN_FILE_NAME * match.in_file_name
            if earned := counts.get(passage):
                distinct += known.share * earned * rarity
                left *= (1 - _IN_TEXT * earned) * (1 - _IN_DOC * match.docs.get(passage, 0.0))
                if trust := match.names.get(passage):
                    name += known.share * trust
                    parts += not known.term.is_joined
                    left *= 1 - _IN_NAME * trust
            if parent in match.names:
                left *= 1 - _IN_OWNER * match.names[parent]
                owner_parts += not known.term.is_joined
            words += known.share * (1 - left)
        bonus = self._pointed.get(passage, 0.0)
        if definition is None:
            return {"words": words * _KIND_FACTORS[""] + bonus, "distinct": distinct, "window": 1.0}
        whole = name * min(1.0, parts / _part_count(definition.name)) ** 2
        words = (words + _WHOLE_NAME * whole) * _KIND_FACTORS.get(definition.kind, _OTHER_KIND_FACTOR) + bonus
        owner = evidence.outline.definitions[parent].name if parent >= 0 else definition.owner.rpartition(".")[2]
        return {
            **evidence.pointers.marks.get(passage, {}),
            **_kind(definition),
            "words": words * (_DECLARATION_FACTOR if definition.flags & Flag.DECLARATION else 1.0),
            "distinct": distinct,
            "said": wording.rarity(definition.name),
            "owner": min(1.0, owner_parts / _part_count(owner)),
            "said_with_owner": float(definition.name in wording.words and owner in wording.words),
        }


def _kind(definition: Definition) -> Features:
    lines = math.log1p(definition.end_line - definition.line) / 4
    if definition.kind in CALLABLE_KINDS:
        return {"lines": lines, "nested": float(bool(definition.flags & Flag.LOCAL))}
    return {"type": 1.0, "long_type": max(0.0, lines - 1)} if definition.kind in TYPE_KINDS else {"value": 1.0}


@lru_cache(maxsize=1 << 14)
def _part_count(name: str) -> int:
    return max(1, sum(map(is_indexed, parts_of(name))))
