"""The facts of a Ruby file."""

from __future__ import annotations

from cidx.facts.model import Facts
from cidx.languages.policy import Language
from cidx.languages.ruby.table import TABLE
from cidx.lower.parsers import parse
from cidx.lower.walk import lower_file


def extract(source: bytes, language: Language) -> Facts:
    return lower_file(TABLE, language.grammar, source, parse(language.grammar, source))
