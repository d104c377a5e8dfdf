"""Every weight of the ranker, as `benchmark/fit` prints them. A weight of 0 leaves its feature out of the fit too."""

from __future__ import annotations

from typing import NamedTuple


class Weight(NamedTuple):
    question: float
    report: float
    reason: str = ""

    def of(self, is_report: bool) -> float:
        return self.report if is_report else self.question


# Which passage of a file. These are log-odds.
DEFINITION = {
    "words": Weight(3.80, 1.86),
    "distinct": Weight(0, 1.16),
    "distinct_in_file": Weight(0, 1.50),
    "rare_name": Weight(0, 4.74, "words in its name"),
    "said": Weight(0, 1.06, "named in the query"),
    "pointed": Weight(3.75, 0, "named in the query"),
    "owner": Weight(0, 0.94, "its type is named"),
    "said_with_owner": Weight(0, 0.73, "named with its type"),
    "resolved": Weight(0, 0.45, "called by the example"),
    "called": Weight(0, 0.45, "called below the example"),
    "near": Weight(0, 1.30, "called by other hits"),
    "in_trace": Weight(0, 0.92, "stack frame"),
    "pasted": Weight(0, 2.06, "its code is quoted"),
    "cited": Weight(0, 2.24, "its line is cited"),
    "lines": Weight(0, 0.99),
    "nested": Weight(0, -1.42),
    "type": Weight(0, -2.59),
    "long_type": Weight(-1.50, 0),
    "value": Weight(0, -3.12),
    "window": Weight(0, -1.56),
}

# Which file.
FROM_DEFINITIONS = "definitions"  # the log of the summed odds of its passages
FILE = {
    "definitions": Weight(0, 0.34),
    "passage": Weight(2.47, 2.32, "best definition"),
    "text": Weight(2.02, 0, "words in the file"),
    "coverage": Weight(0, 5.15, "words in the file"),
    "opening": Weight(0, 3.35, "words at the top of the file"),
    "phrase": Weight(1.13, 1.90, "phrase"),
    "names": Weight(1.29, 2.70, "words in names"),
    "all_names": Weight(0, 3.66, "words in names"),
    "file_name": Weight(0.89, 0.57, "file name"),
    "whole_file_name": Weight(1.79, 0, "whole file name"),
    "folder": Weight(1.63, 1.03, "folder name"),
    "defines": Weight(1.36, 0, "defines a name in the query"),
    "says_a_name": Weight(0.86, 1.14, "defines a name in the query"),
    "named": Weight(3.10, 1.75, "path in the query"),
    "quoted": Weight(3.00, 0.66, "quoted message"),
    "frame": Weight(3.00, 0.31, "stack frame"),
    "size": Weight(1.84, -1.73),
    "depth": Weight(-1.18, 0.55),
    "no_functions": Weight(0, -0.95),
    "not_source": Weight(-4.92, -3.23),
    "asked_role": Weight(1.50, 0, "role asked for"),
    "mentioned": Weight(1.24, 0, "used by other hits"),
    "neighbours": Weight(1.18, 1.11, "near other hits"),
    "twin": Weight(1.57, 0, "its test or docs match"),
}

# The labelled questions say too little of these, so the fit leaves their weights for questions as they are.
CHOSEN_FOR_QUESTIONS = frozenset({"long_type", "named", "quoted", "frame", "asked_role"})


class Turns(NamedTuple):
    further: float  # what a file's second hit gives up, so that other files get a turn; later ones give up more
    most_behind: float  # a passage that is further behind its file's best is no hit
    high: float  # the least chance of a hit that is rated high


# The rest are chosen, on the scale of the scores above.
TURNS_FOR_A_QUESTION = Turns(2.5, 2.2, 0.6)
TURNS_FOR_A_REPORT = Turns(0.0, 6.0, 0.85)
MEDIUM_CHANCE = 0.15
RECENT_CHANGE = 0.1
LEAST_REASON = 0.4
LEAST_FOUND_FOR_HIGH = 0.5  # of the query's weight, in one file
LEAST_FOUND = 0.3  # below this there are no matches
LEAST_FOUND_OF_A_REPORT = 0.1
