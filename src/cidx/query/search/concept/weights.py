"""Every weight of the re-ranker, as `benchmark/fit` prints them."""

from __future__ import annotations

from typing import NamedTuple

from cidx.query.search.hits import Confidence


class Weight(NamedTuple):
    question: float
    report: float
    reason: str


WEIGHTS = {
    "text": Weight(2.2, 2.7, "words in the file"),
    "opening": Weight(0.2, 4.1, "words at the top of the file"),
    "phrase": Weight(1.1, 1.7, "phrase"),
    "names": Weight(1.9, 2.1, "words in names"),
    "passage": Weight(1.7, 2.2, "best definition"),
    "proximity": Weight(1.7, 1.9, "words close together"),
    "file_name": Weight(3.1, 3.6, "file name"),
    "whole_file_name": Weight(2.0, -0.4, "whole file name"),
    "folder": Weight(7.9, 7.8, "folder name"),
    "defines": Weight(1.9, 0.9, "defines a name in the query"),
    "named": Weight(3.1, 1.9, "path in the query"),
    "quoted": Weight(3.0, 0.5, "quoted message"),
    "frame": Weight(3.0, 1.6, "stack frame"),
    "size": Weight(2.0, 1.3, ""),
    "depth": Weight(-1.0, 0.3, ""),
    "not_source": Weight(-6.4, -6.9, ""),
    "asked_role": Weight(1.5, 0.0, "role asked for"),
    "mentioned": Weight(1.2, 1.1, "used by other hits"),
    "neighbours": Weight(1.2, 0.8, "near other hits"),
    "twin": Weight(1.4, 0.4, "its test or docs match"),
}

# The rest are chosen, not fitted, on the scale of the scores above, which are log-odds.
FURTHER_HIT = 2.0  # what a file's second hit gives up; later ones give up more
WEAKER_PASSAGE = 5.0  # and what it gives up for being weaker than the file's best
LEAST_FURTHER_PASSAGE = 0.5
RECENT_CHANGE = 0.1

HIGH_CHANCE = 0.6
HIGH_CHANCE_FOR_A_REPORT = 0.85
MEDIUM_CHANCE = 0.15
LEAST_FOUND_FOR_HIGH = 0.5  # of the query's weight, in one file
LEAST_FOUND = 0.3  # below this there are no matches
LEAST_FOUND_OF_A_REPORT = 0.1


def confidence_of(chance: float, is_report: bool) -> Confidence:
    """`chance` is a hit's share of the softmax of the scores, which the fit makes a probability."""
    if chance >= (HIGH_CHANCE_FOR_A_REPORT if is_report else HIGH_CHANCE):
        return "high"
    return "medium" if chance >= MEDIUM_CHANCE else "low"
