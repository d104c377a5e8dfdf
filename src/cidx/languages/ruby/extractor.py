"""The facts of a Ruby file."""

from __future__ import annotations

from cidx.facts.model import Facts
from cidx.languages.policy import Language
from cidx.languages.ruby.table import TABLE
from cidx.lower.parsers import parse
from cidx.lower.walk import Walk


def extract(source: bytes, language: Language) -> Facts:
    walk = Walk(TABLE, language.grammar, source)
    walk.state.defining_calls.update(language.defining_calls)
    walk.lower(parse(language.grammar, source))
    return walk.facts.finish()
