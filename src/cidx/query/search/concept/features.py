"""The features of a candidate file.

Most are shares of the query's weight or of the best candidate's value, between 0 and 1, so that one set of weights
suits every query and tree.
"""

from __future__ import annotations

import math
from array import array
from collections.abc import Collection, Iterable

from cidx.facts.model import CALLABLE_KINDS
from cidx.index.terms.impacts import half_saturation
from cidx.index.terms.stems import parts_of
from cidx.query.search.concept.candidates import Candidates, distance_from_source
from cidx.query.search.concept.evidence import Evidence, Match
from cidx.query.search.concept.file_names import QueryWords, subject_of
from cidx.query.search.concept.passages import Features
from cidx.query.search.concept.query import Query

_DENSITY = 4  # the second stage saturates later than the first, so that a file that dwells on a word gains more
_LEADERS = 8  # the candidates whose company counts


def features_of(
    query: Query, pool: list[Evidence], passages: list[dict[int, Features]], candidates: Candidates
) -> list[Features]:
    words = QueryWords(candidates.terms.values())
    title = sum(known.share for known in candidates.terms.values() if known.term.in_title) or 1.0
    rows = [
        _text(query, each, candidates)
        | _definitions(each, own.values(), title)
        | _path(each, words)
        | _clues(each)
        | _kind(query, each)
        for each, own in zip(pool, passages, strict=True)
    ]
    scale_to_best(rows, "passage")
    for row in rows:
        row["whole_file_name"] *= row["passage"]  # a name counts as far as a definition bears it out
    rows = [row | company for row, company in zip(rows, _company(pool, rows), strict=True)]
    for name in ("text", "file_name", "folder"):
        scale_to_best(rows, name)
    return rows


def scale_to_best(rows: Collection[Features], name: str) -> None:
    best = max((row[name] for row in rows), default=0.0) or 1.0
    for row in rows:
        row[name] /= best


def _length(evidence: Evidence) -> int:
    return array("I", evidence.file.lengths)[0]


def _text(query: Query, evidence: Evidence, candidates: Candidates) -> Features:
    matches = evidence.matches.values()
    half = half_saturation(_length(evidence))
    return {
        "text": sum(each.known.share * each.frequency / (each.frequency + _DENSITY * half) for each in matches),
        "coverage": sum(each.known.share * each.trust for each in matches),
        "phrase": _phrase(query, evidence.matches, candidates, half),
    }


def _phrase(query: Query, matches: dict[int, Match], candidates: Candidates, half: float) -> float:
    """How often words that follow each other in the query share a line."""
    earned = possible = 0.0
    for first, second in query.pairs:
        if first in candidates.terms and second in candidates.terms:
            worth = candidates.terms[first].share + candidates.terms[second].share
            possible += worth
            if first in matches and second in matches:
                lines = len(set(matches[first].rows).intersection(matches[second].rows))
                earned += worth * lines / (lines + (half + 1) / 2)
    return earned / possible if possible else 0.0


def _definitions(evidence: Evidence, passages: Collection[Features], title_share: float) -> Features:
    counts = [(each.known, sum(each.names.values())) for each in evidence.matches.values() if each.names]
    in_title = ((known, count) for known, count in counts if known.term.in_title)
    return {
        "names": sum(known.name_share * count / (count + 1) for known, count in in_title) / title_share,
        "all_names": sum(known.share * count / (count + 1) for known, count in counts),
        "passage": max(passage["words"] for passage in passages),
        "says_a_name": max(passage.get("said", 0.0) for passage in passages),
        "no_functions": float(not any(each.kind in CALLABLE_KINDS for each in evidence.outline.definitions)),
    }


def _path(evidence: Evidence, words: QueryWords) -> Features:
    matches = evidence.matches.values()
    return {
        "file_name": sum(each.known.file_name_share * each.in_file_name for each in matches),
        "whole_file_name": words.share_of(subject_of(evidence.file.path)),
        "folder": sum(each.known.share * each.in_folder for each in matches),
    }


def _clues(evidence: Evidence) -> Features:
    pointers = evidence.pointers
    named = ((evidence.outline.definitions[index], weight) for index, weight in pointers.definitions.items())
    functions = (weight for each, weight in named if each.kind in CALLABLE_KINDS and len(parts_of(each.name)) > 1)
    return {
        "defines_function": min(1.0, max(functions, default=0.0)),
        "defines": math.log1p(pointers.defines),
        "named": pointers.named,
        "quoted": pointers.quoted,
        "frame": pointers.frame,
    }


def _kind(query: Query, evidence: Evidence) -> Features:
    is_asked = evidence.file.role in query.asked_roles
    return {
        "size": math.log1p(_length(evidence)) / 5,
        "not_source": 0.0 if is_asked else distance_from_source(evidence.file),
        "asked_role": float(is_asked),
    }


def _company(pool: list[Evidence], rows: list[Features]) -> Iterable[Features]:
    """How the other good candidates bear on each: those that mention it, and those in its folder."""
    rough = [6 * row["text"] + 3 * row["passage"] + 4 * row["file_name"] - 4 * row["not_source"] for row in rows]
    odds = [math.exp(score) for score in rough]
    leaders = sorted(range(len(pool)), key=lambda place: -odds[place])[:_LEADERS]
    folders = [each.file.path.rpartition("/")[0] for each in pool]
    subjects = [subject_of(each.file.path) for each in pool]
    for place, subject in enumerate(subjects):
        others = [other for other in leaders if other != place]
        whole = sum(odds[other] for other in others) or 1.0
        twins = (
            rows[other]["text"]
            for other, its in enumerate(subjects)
            if rows[other]["not_source"] and its.term == subject.term
        )
        yield {
            "mentioned": sum(odds[other] for other in others if subject.term in pool[other].index) / whole,
            "neighbours": sum(odds[other] for other in others if folders[other] == folders[place]) / whole,
            "twin": 0.0 if rows[place]["not_source"] else max(twins, default=0.0),
        }
