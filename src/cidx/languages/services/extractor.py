"""Finds the class that each line names."""

from __future__ import annotations

import re

from cidx.facts.model import Facts
from cidx.languages.policy import Language
from cidx.lower.dotted import links_matching

_ENTRY = re.compile(rb"(?m)^[ \t]*+([\w$]++(?:\.[\w$]++)++)[ \t\r]*+(?:#|$)")


def extract(source: bytes, language: Language) -> Facts:
    return Facts(links=links_matching(_ENTRY, source))
