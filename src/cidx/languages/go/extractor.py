"""The facts of a Go file."""

from __future__ import annotations

from cidx.facts.model import Facts
from cidx.languages.go.table import TABLE
from cidx.languages.policy import Language
from cidx.lower.brackets import parse_mended
from cidx.lower.walk import lower_file

_DECLARATION = rb"(?<=\n)(?:func|type|var|const|import)\b"


def extract(source: bytes, language: Language) -> Facts:
    return lower_file(TABLE, language.grammar, *parse_mended(language.grammar, source, _DECLARATION))
