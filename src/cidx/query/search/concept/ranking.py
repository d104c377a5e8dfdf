"""Concept search from end to end: candidates, their scores, and the hits in order."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from cidx.facts.model import CALLABLE_KINDS, Flag
from cidx.index.store.snapshot import Snapshot
from cidx.query.search.concept import weights
from cidx.query.search.concept.candidates import Candidates, find_candidates
from cidx.query.search.concept.chances import Place, log_sum, places_of
from cidx.query.search.concept.evidence import Evidence
from cidx.query.search.concept.passages import Features
from cidx.query.search.concept.pool import Entry, gather
from cidx.query.search.concept.query import read_query
from cidx.query.search.hits import Admits, Hit, Ranking

RecentCommits = Callable[[], Sequence[frozenset[str]]]

_MOST_REASONS = 3
_MOST_WORDS_NAMED = 8


class _Scored(Struct):
    evidence: Evidence
    parts: Features  # each feature times its weight
    passages: list[tuple[float, int, Features]]  # each one's score, index and parts, the best first
    score: float
    reasons: tuple[str, ...] = ()


def search_concept(snapshot: Snapshot, text: str, admits: Admits, limit: int, recent: RecentCommits = tuple) -> Ranking:
    query = read_query(text)
    candidates = find_candidates(snapshot, query)
    pool = gather(snapshot, query, candidates, admits, limit)
    absent = [term.word for term in candidates.absent if term.is_telling]
    notes = (f"Not in any file: {', '.join(absent[:_MOST_WORDS_NAMED])}.",) if absent and not query.is_report else ()
    found = max((_found_share(entry.evidence, candidates) for entry in pool), default=0.0)
    if found < (weights.LEAST_FOUND_OF_A_REPORT if query.is_report else weights.LEAST_FOUND):
        return Ranking([], 0, notes=notes or ("No file holds enough of these words.",))
    files = [_scored(entry, query.is_report) for entry in pool]
    _break_near_ties(files, recent)
    files.sort(key=lambda file: (-round(file.score, 9), file.evidence.file.path))
    scores = [[score for score, _, _ in file.passages] for file in files]
    places = list(_without_repeats(files, places_of([file.score for file in files], scores, query.is_report)))
    means = {name: math.fsum(file.parts[name] for file in files) / len(files) for name in files[0].parts}
    is_partial = not query.is_report and found < weights.LEAST_FOUND_FOR_HIGH
    hits = [_hit(files[place.file], place, means, is_partial) for place in places[:limit]]
    summary = f"{len(candidates.terms)} terms in {len(candidates.scores)} files; the best {len(pool)} were re-ranked"
    explained = _explained(files[places[0].file], places[0])
    return Ranking(hits, len(places), len(candidates.scores) > len(pool), notes, (summary, *explained))


def _found_share(evidence: Evidence, candidates: Candidates) -> float:
    """How much of the query a file holds, where a word that no file holds counts as a rare one."""
    if evidence.pointers.strength >= 1 or evidence.pointers.most("resolved"):
        return 1.0
    held = sum(match.known.share * match.trust for match in evidence.matches.values())
    return held * candidates.known_share


def _scored(entry: Entry, is_report: bool) -> _Scored:
    rows = ((index, _weighted(row, weights.DEFINITION, is_report)) for index, row in entry.passages.items())
    passages = [(sum(parts.values()), index, parts) for index, parts in rows]
    passages.sort(key=lambda each: (-round(each[0], 9), each[1]))
    together = log_sum([score for score, _, _ in passages])
    parts = _weighted(entry.features | {weights.FROM_DEFINITIONS: together}, weights.FILE, is_report)
    return _Scored(entry.evidence, parts, passages, sum(parts.values()))


def _weighted(row: Features, table: dict[str, weights.Weight], is_report: bool) -> Features:
    return {name: value * table[name].of(is_report) for name, value in row.items() if name in table}


def _break_near_ties(files: list[_Scored], recent: RecentCommits) -> None:
    """History is read only if it could change the order of the first few files."""
    first = sorted((file.score for file in files), reverse=True)[:3]
    if all(higher - lower > weights.RECENT_CHANGE for higher, lower in pairwise(first)):
        return
    commits = recent()
    for file in files:
        age = next((age for age, paths in enumerate(commits) if file.evidence.file.path in paths), None)
        if age is not None:
            file.score += weights.RECENT_CHANGE * (1 - age / len(commits))
            file.reasons = ("changed recently",)


def _without_repeats(files: list[_Scored], places: list[Place]) -> Iterator[Place]:
    """Leaves out a prototype whose body is a file's best passage, and a field that a better file has too."""
    best = (file.evidence.definition(file.passages[0][1]) for file in files)
    shown = {each.name for each in best if each and each.kind in CALLABLE_KINDS and not each.flags & Flag.DECLARATION}
    for place in places:
        file = files[place.file]
        definition = file.evidence.definition(file.passages[place.passage][1])
        if definition and (definition.kind == "field" or definition.flags & Flag.DECLARATION):
            if definition.name in shown:
                continue
            shown.add(definition.name)
        yield place


def _hit(file: _Scored, place: Place, means: Features, is_partial: bool) -> Hit:
    """Its reasons are what points at the definition, then what lifts its file furthest above the other candidates."""
    _, passage, parts = file.passages[place.passage]
    own = sorted((name for name, part in parts.items() if part >= weights.LEAST_REASON), key=lambda name: -parts[name])
    shared = [name for name, part in file.parts.items() if part > 0]
    shared.sort(key=lambda name: (means[name] - file.parts[name], -file.parts[name]))
    pointing = [reason for name in own if (reason := weights.DEFINITION[name].reason)][: _MOST_REASONS - 1]
    reasons = dict.fromkeys((*pointing, *filter(None, (weights.FILE[name].reason for name in shared))))
    # The best of a poor lot has a high chance, so much of a question must also be found.
    confidence = "medium" if place.confidence == "high" and is_partial else place.confidence
    evidence = file.evidence
    definition = passage if evidence.definition(passage) else -1
    named = (*list(reasons)[:_MOST_REASONS], *file.reasons)
    return Hit(evidence.file, definition, evidence.best_line(passage), place.score, confidence, named)


def _explained(file: _Scored, place: Place) -> Iterator[str]:
    own = file.passages[place.passage][2]
    for subject, parts in ((file.evidence.file.path, file.parts), ("its passage", own)):
        terms = ", ".join(f"{name} {part:+.1f}" for name, part in parts.items() if abs(part) >= 0.05)
        yield f"{subject} scores {sum(parts.values()):.1f}: {terms}"
