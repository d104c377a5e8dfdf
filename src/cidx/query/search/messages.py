"""The line that prints a pasted message, though values were filled into it."""

from __future__ import annotations

import re
from itertools import islice

from cidx.facts.files import File
from cidx.index.store.snapshot import Snapshot
from cidx.query.search.hits import Admits
from cidx.query.search.verbatim import lines_holding

_MOST_TRIED = 10
_MOST_LINES = 5  # a stretch that more lines hold is a turn of phrase, not this message
_LEAST_WORDS = 3
_LEAST_WORDS_WITHOUT_VALUES = 4

_VALUE = re.compile(
    r"""
      (?<!\w)'[^']*'(?!\w) | "[^"]*" | `[^`]*` | \[[^\]]*\] | \([^)]*\) | <[^>]*> | \{[^}]*\}
    | (?<!\S)(?=\S*(?:\d|\w[./\\_]\w))\S+   # a number, a path or a name
    | :(?!\S)
    """,
    re.VERBOSE,
)
# No comment, and then a quote; or the end of a value, in a template that began on an earlier line.
_OPENS_A_STRING = re.compile(r"\s*(?!\s|//|#(?!\s*define)|/?\*|--)[^\"'`]*(?:[\"'`]|\} ?$)")


def fixed_stretches(message: str) -> list[str]:
    """What may stand in the source, longest first: the text between values, and that less a word or two at an end."""
    pieces = _VALUE.split(message)
    if len(pieces) == 1 and not message[:1].isupper():
        return []
    least = _LEAST_WORDS if len(pieces) > 1 else _LEAST_WORDS_WITHOUT_VALUES
    runs = [piece.strip(" .,;!").split() for piece in pieces]
    cuts = ((0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2))
    stretches = [run[start : len(run) - end] for run in runs for start, end in cuts if len(run) - start - end >= least]
    return list(dict.fromkeys(" ".join(words) for words in sorted(stretches, key=len, reverse=True)))


def lines_printing(snapshot: Snapshot, message: str, admits: Admits) -> list[tuple[File, int]]:
    """The few lines of source that hold the longest fixed stretch inside a string."""
    for stretch in fixed_stretches(message)[:_MOST_TRIED]:
        held = islice(lines_holding(snapshot, stretch, lambda file: file.role == "source" and admits(file)), 50)
        lines = [(f, n) for f, n in held if _OPENS_A_STRING.match(snapshot.lines(f)[n - 1].partition(stretch)[0])]
        if lines:
            return lines if len(lines) <= _MOST_LINES else []
    return []
