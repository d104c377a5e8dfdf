"""The facts of a Scala file."""

from __future__ import annotations

import re

from cidx.facts.model import Facts
from cidx.languages.policy import Language
from cidx.languages.scala.table import TABLE
from cidx.lower.brackets import parse_mended
from cidx.lower.walk import lower_file

_DECLARATION = rb"(?:def|class|object|trait|private|override|implicit)\b"
_KEYWORD_IN_PATH = re.compile(rb"(?m)^([ \t]*(?:package|import) [\w.]+\.)(export|enum|then)\b")


def extract(source: bytes, language: Language) -> Facts:
    return lower_file(TABLE, language.grammar, *parse_mended(language.grammar, source, _DECLARATION, _respelled))


def _respelled(source: bytes) -> bytes:
    """Scala 2 allows packages named by the keywords of Scala 3."""
    return _KEYWORD_IN_PATH.sub(lambda match: match[1] + match[2].upper(), source)
