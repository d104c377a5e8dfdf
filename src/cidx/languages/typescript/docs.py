"""The summary of a doc comment."""

from __future__ import annotations

import re

from cidx.lower.builder import LONGEST_DOC, one_line

_MARGIN = re.compile(rb"^\s*(?:/\*+|\*+(?!/)|//+)|\*+/\s*$", re.M)
_TAG = re.compile(rb"(?:^|\n)\s*@\w")
_DIRECTIVE = re.compile(rb"^[ \t]*(?:eslint|@ts-|prettier-|biome-|istanbul|[#@]__|[-=/*]{4}).*", re.M)


def summary(comment: bytes) -> str:
    """The words before the first tag. What speaks to a tool is left out."""
    text = _DIRECTIVE.sub(b"", _MARGIN.sub(b"", comment[: LONGEST_DOC * 8]))
    return one_line(_TAG.split(text, 1)[0], LONGEST_DOC)
