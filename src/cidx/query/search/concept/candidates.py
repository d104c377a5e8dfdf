"""The first stage: each term's rarity, and the files worth a closer look, from the posting alone."""

from __future__ import annotations

import heapq
import math
from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct

from cidx import languages
from cidx.facts.files import File
from cidx.index.store.snapshot import Snapshot
from cidx.index.terms.impacts import impact_of, key_prefix
from cidx.query.search.concept.query import Query, Term
from cidx.query.search.hits import Admits

_IN_A_NAME = 0.2
_IN_FOLDER = 0.2
_IN_FILE_NAME = 0.35
_NOT_SOURCE = 0.45  # the part of its score that such a file loses
_SETTINGS_IN_CODE = 0.4


class KnownTerm(Struct, frozen=True):
    """A term that some file holds."""

    term: Term
    spellings: tuple[tuple[int, float], ...]  # those that some file holds
    share: float  # of the query's whole weight, rarity included
    name_share: float  # the same, by its rarity in names
    file_name_share: float


class Candidates(Struct, frozen=True):
    terms: dict[int, KnownTerm]  # by their place in the query
    absent: tuple[Term, ...]
    known_share: float  # of the query's weight, had the absent terms been rare ones
    scores: Mapping[int, float]  # by file id, for each file that holds a term


def find_candidates(snapshot: Snapshot, query: Query) -> Candidates:
    file_count = len(snapshot.by_id)
    scores: defaultdict[int, float] = defaultdict(float)
    found: dict[int, tuple[Term, tuple[tuple[int, float], ...], tuple[float, ...]]] = {}
    absent = []
    for place, term in enumerate(query.terms):
        snapshot.checkpoint()
        postings = [
            (spelling, snapshot.posted_by_prefix("concepts", key_prefix(spelling[0]))) for spelling in term.spellings
        ]
        groups = [(key, ids, trust) for (_, trust), posting in postings for key, ids in posting.items()]
        if not groups:
            absent.append(term)
            continue
        counts = (
            sum(len(ids) * trust for _, ids, trust in groups),
            sum(len(ids) * trust for key, ids, trust in groups if impact_of(key).in_a_name),
            sum(len(ids) * trust for key, ids, trust in groups if impact_of(key).in_file_name),
        )
        weights = tuple(term.weight * _rarity(count, file_count) for count in counts)
        found[place] = term, tuple(spelling for spelling, posting in postings if posting), weights
        for key, ids, trust in groups:
            gain = trust * _gain(key, *weights)
            for file_id in ids:
                scores[file_id] += gain
    totals = [sum(column) for column in zip(*(weights for _, _, weights in found.values()), strict=True)]
    terms = {
        place: KnownTerm(term, spellings, *(weight / total for weight, total in zip(weights, totals, strict=True)))
        for place, (term, spellings, weights) in found.items()
    }
    missing = sum(term.weight for term in absent if term.is_telling) * _rarity(1, file_count)
    return Candidates(terms, tuple(absent), totals[0] / (totals[0] + missing) if totals else 0.0, scores)


def _gain(key: str, text: float, name: float, file_name: float) -> float:
    impact = impact_of(key)
    return (
        text * (impact.text + _IN_FOLDER * impact.in_folder)
        + name * _IN_A_NAME * impact.in_a_name
        + file_name * _IN_FILE_NAME * impact.in_file_name
    )


def _rarity(holders: float, file_count: int) -> float:
    return math.log(1 + (file_count + 1) / (max(1, min(holders, file_count)) + 0.5)) - 0.45


def distance_from_source(file: File) -> float:
    """0 for source and 1 for the other roles, except that settings written as code lie between."""
    if file.role == "config" and (language := languages.by_key(file.language)) and language.content == "code":
        return _SETTINGS_IN_CODE
    return float(file.role != "source")


def best_files(snapshot: Snapshot, query: Query, scores: Mapping[int, float], admits: Admits, count: int) -> list[File]:
    """The `count` best, once each score is weighted by the file's role."""
    best: list[tuple[float, str]] = []
    weighted: list[tuple[float, str]] = []
    for file_id in sorted(scores, key=scores.__getitem__, reverse=True):
        score = scores[file_id]
        if len(best) == count and score < best[0][0]:
            break
        file = snapshot.by_id[file_id]
        if admits(file):
            score *= 1.0 if file.role in query.asked_roles else 1 - _NOT_SOURCE * distance_from_source(file)
            weighted.append((-score, file.path))
            (heapq.heappushpop if len(best) == count else heapq.heappush)(best, (score, file.path))
    return [snapshot.by_path[path] for _, path in heapq.nsmallest(count, weighted)]
