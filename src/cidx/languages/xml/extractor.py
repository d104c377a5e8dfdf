"""Finds the tags, values and texts that may be the full name of a class."""

from __future__ import annotations

import re

from cidx.facts.model import Facts
from cidx.languages.policy import Language
from cidx.languages.xml import CLASS_NAME
from cidx.lower.dotted import links_matching

_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)


def extract(source: bytes, language: Language) -> Facts:
    source = _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source)
    return Facts(links=links_matching(CLASS_NAME, source))
