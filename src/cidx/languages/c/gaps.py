"""What the punctuation between two names says about them. A few hundred such gaps make up most C code."""

from __future__ import annotations

import re
from typing import Final

from cidx.facts.model import CALL, KIND_BITS, READ, WRITE

# How a gap leads to the name after it. The first three can lead from a type to the name that it declares.
SPACE, STARS, POINTER, MEMBER, LOOSE_MEMBER, START, COMMA, PARENTHESIS, OTHER = range(9)
# Beside the kinds of use, what a gap can make of the name before it.
LABEL: Final = 6
CALLED_POINTER: Final = 7

# The lead; the kind of the name before; the lines passed, shifted as in a packed use; the brackets opened less
# those closed; and each `{`, `}` and `;` in order, with `B` for a brace that follows a parenthesis.
Gap = tuple[int, int, int, int, str]

_MOST_REMEMBERED = 50_000
_LONGEST_REMEMBERED = 48
_EVENTS = re.compile(r"\)\{|[{};]").findall
_ASSIGNS = re.compile(r"(?:[-+*/%&|^]|<<|>>)?=(?!=)|\+\+|--").match
_TO_MEMBER = re.compile(r"(?:\[\d+\])*(?:->|\.)").fullmatch
_OPENS_STATEMENT = re.compile(r"(?:[;}]|(?:^|[);:}])\{)$").search


class Gaps(dict[str, Gap]):
    def __missing__(self, text: str) -> Gap:
        marks = "".join(text.replace("\\", "").split())
        nesting = sum(map(marks.count, "([{")) - sum(map(marks.count, ")]}"))
        events = "".join(_EVENTS(marks)).replace("){", "B")
        gap = _lead(marks), _kind(marks), text.count("\n") << KIND_BITS, nesting, events
        if len(text) <= _LONGEST_REMEMBERED:
            if len(self) >= _MOST_REMEMBERED:
                self.clear()
            self[text] = gap
        return gap


def _lead(marks: str) -> int:
    bare = marks.rstrip("*")
    if not bare:
        return STARS if marks else SPACE
    if _TO_MEMBER(marks):
        return MEMBER
    if marks.endswith(("->", ".", "::")) and not marks.endswith(".."):
        return LOOSE_MEMBER
    if bare == "(" and marks != bare:
        return POINTER
    if bare[-1] == ",":
        return COMMA
    if marks[-1] == "(":
        return PARENTHESIS
    return START if _OPENS_STATEMENT(marks[-2:]) else OTHER


def _kind(marks: str) -> int:
    if marks.startswith("("):
        return CALL
    if marks.startswith(")("):
        return CALLED_POINTER
    if marks.startswith(":") and not marks.startswith("::"):
        return LABEL
    return WRITE if _ASSIGNS(marks) else READ
