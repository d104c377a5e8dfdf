"""The second stage: where one file holds the query's terms, and which of its passages answer best."""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, Definition, Flag
from cidx.index.store.snapshot import Snapshot
from cidx.index.terms.passages import WINDOW, Occurrences, Passages
from cidx.index.terms.stems import is_indexed, parts_of
from cidx.query.search.concept.candidates import KnownTerm
from cidx.query.search.concept.clues import Pointers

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


class Match(Struct, frozen=True):
    """One term in one file. A value is how far the spelling that was found there stands for the term."""

    known: KnownTerm
    in_folder: float
    in_file_name: float
    names: dict[int, float]
    docs: dict[int, float]
    rows: list[int]
    spelled: list[tuple[list[int], float]]  # the rows of each spelling
    frequency: float
    trust: float


class Passage(Struct, frozen=True):
    index: int  # of a definition, or beyond the definitions for a window of lines
    score: float
    text: float
    name: float


class Evidence:
    def __init__(
        self, snapshot: Snapshot, file: File, terms: Mapping[int, KnownTerm], pointers: Pointers, kept: int
    ) -> None:
        self.file = file
        self.pointers = pointers
        self.index = Passages(snapshot.passages(file))
        self.outline = snapshot.outline(file)
        self.matches = {place: match for place, known in terms.items() if (match := self._match(known))}
        self.passages = self._best_passages(kept)

    def definition(self, passage: int) -> Definition | None:
        return self.outline.definitions[passage] if passage < self.index.definition_count else None

    def best_line(self, passage: int) -> int:
        """The line that holds most of the query, where a term that the passage's name holds adds little."""
        for line in self.pointers.lines:
            if self._passage_at(line) == passage:
                return line
        worth: defaultdict[int, float] = defaultdict(float)
        owners = self.index.passage_of_row
        for match in self.matches.values():
            for row in match.rows:
                if owners[row] == passage:
                    worth[self.index.line_of(row)] += match.known.share
        definition = self.definition(passage)
        if definition is None:
            return max(
                sorted(worth), key=worth.__getitem__, default=max(0, passage - self.index.definition_count) * WINDOW + 1
            )
        worth[definition.line] += 1e-6
        lines = [line for line in sorted(worth) if definition.start_line <= line <= definition.end_line]
        return max(lines, key=worth.__getitem__, default=definition.line)

    def _passage_at(self, line: int) -> int:
        row = line - self.index.line_of(0)
        return self.index.passage_of_row[min(row, len(self.index.passage_of_row) - 1)]

    def _match(self, known: KnownTerm) -> Match | None:
        found = [(each, trust) for term, trust in known.spellings if (each := self.index.find(term))]
        return _merged(known, found) if found else None

    def _best_passages(self, kept: int) -> list[Passage]:
        """A rough sum picks a few passages, and only those are scored in full."""
        rough: defaultdict[int, float] = defaultdict(float)
        counted = [(match, self._earned(match)) for match in self.matches.values()]
        for match, counts in counted:
            share = match.known.share * (1 - _IN_FILE_NAME * match.in_file_name)
            for passage, earned in counts.items():
                rough[passage] += share * earned
            for passage, trust in match.names.items():
                rough[passage] += share * trust * _IN_NAME / 2
        pointed = self._pointed_at()
        for passage, bonus in pointed.items():
            rough[passage] += bonus
        best = heapq.nlargest(kept, rough, key=rough.__getitem__)
        passages = [self._scored(passage, counted, pointed.get(passage, 0.0)) for passage in best]
        return sorted(passages, key=lambda passage: (-passage.score, passage.index))

    def _earned(self, match: Match) -> dict[int, float]:
        """BM25's saturated frequency of a term in each passage, by the spelling that earns most there."""
        owners, lengths = self.index.passage_of_row, self.index.lengths
        earned: dict[int, float] = {}
        for rows, trust in match.spelled:
            for passage, count in Counter(map(owners.__getitem__, rows)).items():
                value = trust * count / (count + _LEAST_HALF + _HALF_PER_TERM * lengths[passage])
                if value > earned.get(passage, 0.0):
                    earned[passage] = value
        return earned

    def _pointed_at(self) -> dict[int, float]:
        bonuses: defaultdict[int, float] = defaultdict(float)
        for passage, weight in self.pointers.definitions.items():
            if passage < self.index.definition_count:
                bonuses[passage] += _POINTED_AT * weight / (1 + weight)
        for line, weight in self.pointers.lines.items():
            bonuses[self._passage_at(line)] += _POINTED_AT * weight
        return bonuses

    def _scored(self, passage: int, counted: list[tuple[Match, dict[int, float]]], bonus: float) -> Passage:
        definition = self.definition(passage)
        parent = definition.parent if definition else -1
        score = text = name = parts = 0.0
        for match, counts in counted:
            share = match.known.share
            left = 1 - _IN_FILE_NAME * match.in_file_name
            if earned := counts.get(passage):
                text += share * earned
                left *= (1 - _IN_TEXT * earned) * (1 - _IN_DOC * match.docs.get(passage, 0.0))
                if trust := match.names.get(passage):
                    name += share * trust
                    parts += not match.known.term.is_joined
                    left *= 1 - _IN_NAME * trust
            if parent in match.names:
                left *= 1 - _IN_OWNER * match.names[parent]
            score += share * (1 - left)
        if definition is None:
            return Passage(passage, score * _KIND_FACTORS[""] + bonus, text, 0.0)
        whole = name and name * min(1.0, parts / _part_count(definition.name)) ** 2
        score = (score + _WHOLE_NAME * whole) * _KIND_FACTORS.get(definition.kind, _OTHER_KIND_FACTOR) + bonus
        return Passage(
            passage, score * (_DECLARATION_FACTOR if definition.flags & Flag.DECLARATION else 1.0), text, whole
        )


def _merged(known: KnownTerm, found: list[tuple[Occurrences, float]]) -> Match:
    first, trust = found[0]
    names, docs = dict.fromkeys(first.names, trust), dict.fromkeys(first.docs, trust)
    in_folder, in_file_name = trust * first.in_folder, trust * first.in_file_name
    rows, frequency = first.rows, trust * len(first.rows)
    for other, less in found[1:]:
        names, docs = dict.fromkeys(other.names, less) | names, dict.fromkeys(other.docs, less) | docs
        in_folder, in_file_name = in_folder or less * other.in_folder, in_file_name or less * other.in_file_name
        rows, frequency = sorted({*rows, *other.rows}), frequency + less * len(other.rows)
    return Match(
        known, in_folder, in_file_name, names, docs, rows, [(each.rows, how) for each, how in found], frequency, trust
    )


@lru_cache(maxsize=1 << 14)
def _part_count(name: str) -> int:
    return max(1, sum(map(is_indexed, parts_of(name))))
