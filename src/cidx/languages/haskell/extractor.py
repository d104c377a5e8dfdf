"""The facts of a Haskell file."""

from __future__ import annotations

import re

from cidx.facts.model import Facts
from cidx.languages.haskell.modules import exports_of
from cidx.languages.haskell.table import TABLE
from cidx.languages.policy import Language
from cidx.lower.blanking import blanked
from cidx.lower.parsers import parse
from cidx.lower.walk import Walk

_DIRECTIVE = re.compile(rb"(?m)^#(?:.*\\\n)*.*")


def extract(source: bytes, language: Language) -> Facts:
    # The grammar skips every `#else` branch. Without the directives, each branch is read.
    source = _DIRECTIVE.sub(lambda line: blanked(line[0]), source)
    walk = Walk(TABLE, language.grammar, source)
    walk.lower(parse(language.grammar, source))
    walk.facts.exports += exports_of(source)
    return walk.facts.finish()
