"""Finds sections and their keys. An indented line continues the value above it."""

from __future__ import annotations

import re

from cidx.facts.model import Facts
from cidx.languages.policy import Language
from cidx.lower.dotted import with_dotted_paths
from cidx.lower.nesting import Nesting, comment_above

_STATEMENT = re.compile(rb"\[(?P<section>[^\]]++)\]|(?P<key>[\w.-][^=:]*+)[=:]")
_SECTION_LEVEL, _KEY_LEVEL = 0, 1


def extract(source: bytes, language: Language) -> Facts:
    lines = source.split(b"\n")
    nesting = Nesting()
    last = 0
    for number, text in enumerate(lines, 1):
        if statement := _STATEMENT.match(text):
            level = _SECTION_LEVEL if statement["section"] else _KEY_LEVEL
            doc = comment_above(lines, number) if last < number - 1 else b""
            nesting.close(level, last)
            nesting.open(level, statement["section"] or statement["key"], "key", number, text, doc=doc)
        if text.strip()[:1] not in (b"", b"#", b";"):
            last = number
    return with_dotted_paths(nesting.finish(last), source)
