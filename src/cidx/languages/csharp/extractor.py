"""The facts of a C# file."""

from __future__ import annotations

from cidx.facts.model import READ, Facts
from cidx.languages.csharp.directives import dropped_names, without_directives
from cidx.languages.csharp.table import TABLE
from cidx.languages.policy import Language
from cidx.lower.brackets import parse_mended
from cidx.lower.walk import Walk

_DECLARATION = rb"(?:public|private|protected|internal|static|class|struct|interface|enum|record|void)\b"


def extract(source: bytes, language: Language) -> Facts:
    source, root = parse_mended(language.grammar, source, _DECLARATION, without_directives)
    kept = without_directives(source)
    walk = Walk(TABLE, language.grammar, kept)
    walk.lower(root)
    for name, line in dropped_names(source, kept):
        walk.use(name, line, READ, None)
    return walk.facts.finish()
