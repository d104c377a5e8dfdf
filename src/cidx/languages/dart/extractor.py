"""The facts of a Dart file."""

from __future__ import annotations

import re

from cidx.facts.model import Facts
from cidx.languages.dart.table import TABLE
from cidx.languages.policy import Language
from cidx.lower.brackets import parse_mended
from cidx.lower.walk import lower_file

_DECLARATION = rb"(?:class|abstract|mixin|extension|enum|typedef|void|static|factory)\b"
_NAMELESS_LIBRARY = re.compile(rb"(?m)^library;")


def _repair(source: bytes) -> bytes:
    """The grammar wants a library to have a name."""
    return _NAMELESS_LIBRARY.sub(b"        ", source)


def extract(source: bytes, language: Language) -> Facts:
    return lower_file(TABLE, language.grammar, *parse_mended(language.grammar, source, _DECLARATION, _repair))
