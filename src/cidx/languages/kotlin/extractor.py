"""The facts of a Kotlin file."""

from __future__ import annotations

from cidx.facts.model import Facts
from cidx.languages.kotlin.repairs import repair
from cidx.languages.kotlin.table import TABLE
from cidx.languages.policy import Language
from cidx.lower.brackets import parse_mended
from cidx.lower.walk import lower_file

_DECLARATION = rb"(?:fun|class|object|interface|private|internal|public|override|data|suspend)\b"


def extract(source: bytes, language: Language) -> Facts:
    return lower_file(TABLE, language.grammar, *parse_mended(language.grammar, source, _DECLARATION, repair))
