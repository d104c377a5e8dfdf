"""Finds the tags, values and texts that may be the full name of a class."""

from __future__ import annotations

import re

from cidx.facts.model import Facts, Link
from cidx.languages.policy import Language
from cidx.languages.xml import CLASS_NAME

_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)


def extract(source: bytes, language: Language) -> Facts:
    source = _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source)
    links, line, counted = list[Link](), 1, 0
    for found in CLASS_NAME.finditer(source):
        line += source.count(b"\n", counted, found.start(1))
        counted = found.start(1)
        links.append(Link(line, found[1].decode()))
    return Facts(links=links)
