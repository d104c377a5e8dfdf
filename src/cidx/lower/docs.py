"""The words of a doc comment."""

from __future__ import annotations

import re

from cidx.lower.builder import LONGEST_DOC, one_line

_MARKERS = re.compile(rb"(?m)^[ \t]*(?:/[/*][/*!<]*|\*+/?|#+|--+(?:\[=*\[| ?[|^])?|\{-\|?)|(?:\*+/|-\})[ \t]*$")
_MARKUP = re.compile(rb"</?(?:summary|para|remarks|c)>|[-=*/]{4,}")
_SUMMARY_END = re.compile(rb"\n[ \t]*(?=\n|@|<param)")


def doc_text(comment: bytes) -> str:
    """A comment's words: the summary on one line, and what follows a blank line or a tag on a second."""
    words = _MARKUP.sub(b"", _MARKERS.sub(b"", comment[: LONGEST_DOC * 3])).strip()
    parts = (one_line(part, LONGEST_DOC) for part in _SUMMARY_END.split(words, maxsplit=1))
    return "\n".join(parts)[:LONGEST_DOC]
