"""The facts of a Python file."""

from __future__ import annotations

from cidx.facts.model import Facts
from cidx.languages.policy import Language
from cidx.languages.python.repair import blank_comment_runs, repair
from cidx.languages.python.table import TABLE
from cidx.lower.parsers import parse
from cidx.lower.walk import lower_file


def extract(source: bytes, language: Language) -> Facts:
    source = blank_comment_runs(source)
    root = parse(language.grammar, source)
    if root.has_error and (repaired := repair(source)) != source:
        source, root = repaired, parse(language.grammar, repaired)
    return lower_file(TABLE, language.grammar, source, root)
