"""From the scores of files and of their passages to one list. A passage's chance is its file's times its own there."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from cidx.query.search.concept import weights
from cidx.query.search.hits import Confidence


class Place(NamedTuple):
    score: float
    file: int  # positions in the lists that were given
    passage: int
    confidence: Confidence


def log_sum(scores: Sequence[float]) -> float:
    top = max(scores)
    return top + math.log(math.fsum(math.exp(score - top) for score in scores))


def places_of(files: Sequence[float], passages: Sequence[Sequence[float]], is_report: bool) -> list[Place]:
    """The best first, and ties as given. A file's first hit stands for all of it, so it has the file's chance."""
    turns = weights.TURNS_FOR_A_REPORT if is_report else weights.TURNS_FOR_A_QUESTION
    whole = log_sum(files)
    places = []
    for file, (score, scores) in enumerate(zip(files, passages, strict=True)):
        of_file, together, best = score - whole, log_sum(scores), max(scores)
        for count, passage in enumerate(sorted(range(len(scores)), key=lambda each: -scores[each])):
            if scores[passage] < best - turns.most_behind:
                break
            own = of_file + scores[passage] - together
            standing = own - turns.further * math.sqrt(count) if count else of_file
            confidence: Confidence = "medium" if math.exp(standing) >= weights.MEDIUM_CHANCE else "low"
            places.append(Place(standing, file, passage, "high" if math.exp(own) >= turns.high else confidence))
    return sorted(places, key=lambda place: -round(place.score, 9))
