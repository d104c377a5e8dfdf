"""Concept search from end to end: candidates, their scores, and the hits in order."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from cidx.facts.model import CALLABLE_KINDS, Flag
from cidx.index.store.snapshot import Snapshot
from cidx.query.search.concept import weights
from cidx.query.search.concept.candidates import Candidates, best_files, find_candidates
from cidx.query.search.concept.clues import Pointers, resolve_clues
from cidx.query.search.concept.evidence import Evidence, Passage
from cidx.query.search.concept.features import Features, features_of
from cidx.query.search.concept.query import Query, read_query
from cidx.query.search.hits import Admits, Confidence, Hit, Ranking

RecentCommits = Callable[[], Sequence[frozenset[str]]]

_POOL_FOR_A_QUESTION = 24
_POOL_FOR_A_REPORT = 50
_LARGEST_POOL = 1000
_MOST_POINTED_AT = 15
_PASSAGES_OF_A_FILE = 6
_MOST_REASONS = 3
_MOST_WORDS_NAMED = 8


class _Scored(Struct):
    evidence: Evidence
    parts: Features  # each feature times its weight
    score: float
    reasons: tuple[str, ...] = ()


def search_concept(snapshot: Snapshot, text: str, admits: Admits, limit: int, recent: RecentCommits = tuple) -> Ranking:
    query = read_query(text)
    candidates = find_candidates(snapshot, query)
    pool = gather(snapshot, query, candidates, admits, limit)
    absent = [term.word for term in candidates.absent if term.is_telling]
    notes = (f"Not in any file: {', '.join(absent[:_MOST_WORDS_NAMED])}.",) if absent and not query.is_report else ()
    found = max((_found_share(evidence, candidates) for evidence in pool), default=0.0)
    if found < (weights.LEAST_FOUND_OF_A_REPORT if query.is_report else weights.LEAST_FOUND):
        return Ranking([], 0, notes=notes or ("No file holds enough of these words.",))
    files = [
        _scored(evidence, row, query) for evidence, row in zip(pool, features_of(query, pool, candidates), strict=True)
    ]
    _break_near_ties(files, recent)
    places = sorted(
        (
            (score, file, passage)
            for file, passages in _without_repeats(files)
            for score, passage in _places(file, passages)
        ),
        key=lambda place: (-round(place[0], 9), place[1].evidence.file.path, place[2]),
    )
    top = places[0][0]
    whole = math.fsum(math.exp(file.score - top) for file in files)
    means = {name: math.fsum(file.parts[name] for file in files) / len(files) for name in weights.WEIGHTS}
    hits = [
        _hit(file, passage, score, _confidence(math.exp(score - top) / whole, found, query), means)
        for score, file, passage in places[:limit]
    ]
    summary = f"{len(candidates.terms)} terms in {len(candidates.scores)} files; the best {len(pool)} were re-ranked"
    return Ranking(hits, len(places), len(candidates.scores) > len(pool), notes, (summary, _explained(places[0][1])))


def gather(snapshot: Snapshot, query: Query, candidates: Candidates, admits: Admits, limit: int) -> list[Evidence]:
    """The evidence of the first stage's best files and of those that the query points at."""
    pointers = resolve_clues(snapshot, query, admits)
    size = max(_POOL_FOR_A_REPORT if query.is_report else _POOL_FOR_A_QUESTION, min(limit, _LARGEST_POOL))
    paths = [file.path for file in best_files(snapshot, query, candidates.scores, admits, size)]
    paths += sorted(pointers, key=lambda path: (-pointers[path].strength, path))[:_MOST_POINTED_AT]
    paths = list(dict.fromkeys(paths))
    kept = max(_PASSAGES_OF_A_FILE, 2 * limit // max(1, len(paths)))
    return [
        Evidence(snapshot, snapshot.by_path[path], candidates.terms, pointers.get(path) or Pointers(), kept)
        for path in paths
    ]


def _found_share(evidence: Evidence, candidates: Candidates) -> float:
    """How much of the query a file holds, where a word that no file holds counts as a rare one."""
    if evidence.pointers.strength >= 1:
        return 1.0
    held = sum(match.known.share * match.trust for match in evidence.matches.values())
    return held * candidates.known_share


def _scored(evidence: Evidence, features: Features, query: Query) -> _Scored:
    parts = {
        name: features[name] * (weight.report if query.is_report else weight.question)
        for name, weight in weights.WEIGHTS.items()
    }
    return _Scored(evidence, parts, sum(parts.values()))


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


def _without_repeats(files: list[_Scored]) -> Iterator[tuple[_Scored, list[Passage]]]:
    """Leaves out a prototype whose body is a file's best passage, and a field that a better file has too."""
    best = (file.evidence.definition(file.evidence.passages[0].index) for file in files if file.evidence.passages)
    shown = {each.name for each in best if each and each.kind in CALLABLE_KINDS and not each.flags & Flag.DECLARATION}
    for file in sorted(files, key=lambda file: (-file.score, file.evidence.file.path)):
        fresh = []
        for passage in file.evidence.passages:
            definition = file.evidence.definition(passage.index)
            if definition and (definition.kind == "field" or definition.flags & Flag.DECLARATION):
                if definition.name in shown:
                    continue
                shown.add(definition.name)
            fresh.append(passage)
        if fresh or not file.evidence.passages:
            yield file, fresh


def _places(file: _Scored, passages: list[Passage]) -> Iterator[tuple[float, int]]:
    """A file's best passage has the file's score, and each further one less, so that other files get a turn."""
    if not passages:
        yield file.score, file.evidence.index.definition_count
    for count, passage in enumerate(passages):
        strength = passage.score / passages[0].score if count else 1.0
        if strength >= weights.LEAST_FURTHER_PASSAGE:
            penalty = weights.FURTHER_HIT * math.sqrt(count) + weights.WEAKER_PASSAGE * (1 - strength)
            yield file.score - penalty, passage.index


def _confidence(chance: float, found: float, query: Query) -> Confidence:
    """The best of a poor lot has a high chance, so much of a question must also be found."""
    confidence = weights.confidence_of(chance, query.is_report)
    is_partial = not query.is_report and found < weights.LEAST_FOUND_FOR_HIGH
    return "medium" if confidence == "high" and is_partial else confidence


def _hit(file: _Scored, passage: int, score: float, confidence: Confidence, means: Features) -> Hit:
    """Its reasons are the features that lift it furthest above the other candidates."""
    named = [name for name, part in file.parts.items() if part > 0 and weights.WEIGHTS[name].reason]
    named.sort(key=lambda name: (means[name] - file.parts[name], -file.parts[name]))
    reasons = (*(weights.WEIGHTS[name].reason for name in named[:_MOST_REASONS]), *file.reasons)
    evidence = file.evidence
    definition = passage if evidence.definition(passage) else -1
    return Hit(evidence.file, definition, evidence.best_line(passage), score, confidence, reasons)


def _explained(file: _Scored) -> str:
    terms = ", ".join(f"{name} {part:+.1f}" for name, part in file.parts.items() if abs(part) >= 0.05)
    return f"{file.evidence.file.path} scores {file.score:.1f}: {terms}"
