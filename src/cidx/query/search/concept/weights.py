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
    "words": Weight(3.80, 2.25),
    "distinct": Weight(0, 2.81),
    "said": Weight(0, 1.20, "named in the query"),
    "pointed": Weight(3.75, 0, "named in the query"),
    "owner": Weight(0, 0.89, "its type is named"),
    "said_with_owner": Weight(0, 0.70, "named with its type"),
    "resolved": Weight(0, 0.45, "called by the example"),
    "called": Weight(0, 0.46, "called below the example"),
    "near": Weight(0, 1.33, "called by other hits"),
    "in_trace": Weight(0, 0.65, "stack frame"),
    "pasted": Weight(0, 2.05, "its code is quoted"),
    "cited": Weight(0, 2.23, "its line is cited"),
    "lines": Weight(0, 1.03),
    "nested": Weight(0, -1.44),
    "type": Weight(0, -2.55),
    "long_type": Weight(-1.50, 0),
    "value": Weight(0, -2.97),
    "window": Weight(0, -1.51),
}

# Which file.
FROM_DEFINITIONS = "definitions"  # the log of the summed odds of its passages
FILE = {
    "definitions": Weight(0, 0.42),
    "passage": Weight(1.76, 2.32, "best definition"),
    "text": Weight(2.03, 0, "words in the file"),
    "coverage": Weight(0, 4.75, "words in the file"),
    "phrase": Weight(1.45, 2.05, "phrase"),
    "names": Weight(1.22, 2.47, "words in names"),
    "all_names": Weight(0, 4.64, "words in names"),
    "file_name": Weight(1.61, 0.62, "file name"),
    "whole_file_name": Weight(1.19, 0, "whole file name"),
    "folder": Weight(1.46, 1.21, "folder name"),
    "defines": Weight(1.15, 0, "defines a name in the query"),
    "defines_function": Weight(2.00, 0, "defines a name in the query"),
    "says_a_name": Weight(0.81, 1.07, "defines a name in the query"),
    "named": Weight(3.10, 1.66, "path in the query"),
    "quoted": Weight(3.00, 0.74, "quoted message"),
    "frame": Weight(3.00, 0, "stack frame"),
    "size": Weight(1.99, -2.04),
    "no_functions": Weight(0, -0.69),
    "not_source": Weight(-5.01, -3.22),
    "asked_role": Weight(1.50, 0, "role asked for"),
    "mentioned": Weight(1.58, 0, "used by other hits"),
    "neighbours": Weight(1.23, 0.96, "near other hits"),
    "twin": Weight(1.68, 0, "its test or docs match"),
}

# The labelled questions say too little of these, so the fit leaves their weights for questions as they are.
CHOSEN_FOR_QUESTIONS = frozenset({"long_type", "defines_function", "named", "quoted", "frame", "asked_role"})


class Turns(NamedTuple):
    further: float  # what a file's second hit gives up, so that other files get a turn; later ones give up more
    most_behind: float  # a passage that is further behind its file's best is no hit
    high: float  # the least chance of a hit that is rated high


# The rest are chosen, on the scale of the scores above.
TURNS_FOR_A_QUESTION = Turns(2.5, 2.2, 0.65)
TURNS_FOR_A_REPORT = Turns(0.0, 6.0, 0.9)
MEDIUM_CHANCE = 0.15
RECENT_CHANGE = 0.1
LEAST_REASON = 0.4
LEAST_FOUND_FOR_HIGH = 0.5  # of the query's weight, in one file
LEAST_FOUND = 0.3  # below this there are no matches
LEAST_FOUND_OF_A_REPORT = 0.1
