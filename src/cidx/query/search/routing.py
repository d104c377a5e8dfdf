"""What kind of query a text is, by its look alone. The index then has the last word: see `search.ranked`."""

from __future__ import annotations

import re
from enum import Enum

from cidx.query.search.frames import read_trace
from cidx.query.search.symbols import read_symbol

_MOST_WORDS_BESIDE_A_TRACE = 40
_MOST_WORDS_IN_CODE = 8
_LONGEST_LINE = 1000

_REGEX_SYNTAX = re.compile(
    r"""
      \\[wWdDsSbB](?![a-z]{2}\w*\\) | \\[.()\[\]{}*+?|$^]     # a class or an escape, but not a Windows path
    | \.[*+] | [\])][*+?](?!$) | [\])][*+]$                   # repetition
    | \[\^ | \[[^\]\s]*\w-\w[^\]\s]*\] | \[[A-Z][a-z]\]       # a set
    | \(\?[a-z:=!<P] | [\w\])]\{\d+(?:,\d*)?\}                # a group with flags, a count
    | ^\^ | [^\s$]\$$ | [^\s|]\|[^\s|=]                       # anchors, alternatives
    """,
    re.VERBOSE,
)
_CODE_PUNCTUATION = re.compile(r"[(){}\[\]=<>;@%&*\"/\\]|(?:^|\s)[-.#$]+\w")


class Look(Enum):
    TRACE = "a stack trace"
    NAME = "a name"
    REGEX = "a regular expression"
    CODE = "a piece of code"
    PROSE = "prose"


def look_of(query: str) -> Look:
    text = query.strip()
    trace = read_trace(text)
    if trace.frames and len(re.findall(r"[^\W\d]{2,}", trace.rest)) <= _MOST_WORDS_BESIDE_A_TRACE:
        return Look.TRACE
    if "\n" in text or len(text) > _LONGEST_LINE:
        return Look.PROSE
    if read_symbol(text):
        return Look.NAME
    words = text.split()
    if _REGEX_SYNTAX.search(text) and (len(words) <= _MOST_WORDS_IN_CODE or text.count("|") * 4 >= len(words)):
        return Look.REGEX
    if len(words) == 1 or (len(words) <= _MOST_WORDS_IN_CODE and _CODE_PUNCTUATION.search(text)):
        return Look.CODE
    return Look.PROSE
