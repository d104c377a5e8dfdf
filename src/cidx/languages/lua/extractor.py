"""The facts of a Lua file."""

from __future__ import annotations

from cidx.facts.model import Facts
from cidx.languages.lua.table import TABLE
from cidx.languages.policy import Language
from cidx.lower.parsers import parse
from cidx.lower.walk import lower_file


def extract(source: bytes, language: Language) -> Facts:
    return lower_file(TABLE, language.grammar, source, parse(language.grammar, source))
