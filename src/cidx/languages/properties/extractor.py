"""Finds the keys. A value goes on past a line that ends in a backslash."""

from __future__ import annotations

import re

from cidx.facts.model import Definition, Facts
from cidx.languages.policy import Language
from cidx.lower.builder import one_line
from cidx.lower.dotted import with_dotted_paths

_ENTRY = re.compile(rb"[ \t]*+(?:[#!][^\n]*+|(?P<key>(?:[^\s=:\\]|\\[^\n])++)?(?:[^\n\\]|\\.?)*+)\n?", re.DOTALL)


def extract(source: bytes, language: Language) -> Facts:
    definitions, line = list[Definition](), 1
    for entry in _ENTRY.finditer(source):
        if entry["key"]:
            name, last = (
                entry["key"].replace(b"\\", b"").decode(errors="replace"),
                line + entry[0].rstrip().count(b"\n"),
            )
            definitions.append(Definition(name, "key", line, line, last, one_line(entry[0])))
        line += entry[0].count(b"\n")
    return with_dotted_paths(Facts(definitions), source)
