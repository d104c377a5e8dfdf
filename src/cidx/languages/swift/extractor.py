"""The facts of a Swift file."""

from __future__ import annotations

import re

from cidx.facts.model import Facts
from cidx.languages.policy import Language
from cidx.languages.swift.table import TABLE
from cidx.lower.blanking import blanked
from cidx.lower.brackets import parse_mended
from cidx.lower.walk import lower_file

_DECLARATION = rb"(?:func|class|struct|enum|protocol|extension|private|public|static|override|init)\b"
_DIRECTIVE = re.compile(rb"(?m)^[ \t]*#(?:if|elseif|else|endif)\b.*")


def extract(source: bytes, language: Language) -> Facts:
    return lower_file(TABLE, language.grammar, *parse_mended(language.grammar, source, _DECLARATION, _all_branches))


def _all_branches(source: bytes) -> bytes:
    """The grammar loses its place at `#if` in many positions. Without them, every branch is read."""
    return _DIRECTIVE.sub(lambda line: blanked(line[0]), source)
