"""The facts of a C++ file: the table reads what the grammar gets to see, and C's scanner the rest."""

from __future__ import annotations

import re

from cidx.facts.model import Facts, Import
from cidx.languages.c.names import NameReader
from cidx.languages.c.words import USING
from cidx.languages.cpp.masking import mask
from cidx.languages.cpp.recovery import parse_whole
from cidx.languages.cpp.table import TABLE
from cidx.languages.cpp.vocabulary import NAMESPACE_MACRO
from cidx.languages.policy import Language
from cidx.lower.brackets import close_brackets
from cidx.lower.builder import FactsBuilder
from cidx.lower.preambles import Preambles
from cidx.lower.walk import Walk

_DEFINE = re.compile(r"\s*#\s*\w*(?:(?<=define)\s+\w+(?:\(([^)]*)\))?)?").match
_DECLARATION = re.compile(rb"(?:class|struct|template)\b|(?!else|return)\w[\w:<>,]*[ *&]+[\w:<>,*& ~]+\(")


def _read_hidden(builder: FactsBuilder, bare: bytes, hidden: list[tuple[int, int]]) -> None:
    """The names in directives, macro bodies and blanked macros are uses all the same."""
    names = NameReader(builder)
    offset, line = 0, 1
    for start, end in sorted(hidden):
        line += bare.count(b"\n", offset, start)
        offset = start
        text = bare[start:end].decode(errors="replace")
        if "NAMESPACE" in text and text.isidentifier():
            builder.add_import(Import(text, "", "", line, USING | NAMESPACE_MACRO))
        head = _DEFINE(text)
        parameters = re.findall(r"\w+", head[1] or "") if head else []
        names.read(
            text[head.start(1) if head[1] else head.end() :] if head else text,
            line,
            in_body=True,
            parameters=parameters,
        )


def extract(source: bytes, language: Language) -> Facts:
    masked = mask(source)
    if masked.code.count(b"{") > masked.code.count(b"}") and b"#el" not in source:  # branches may each open a brace
        source = close_brackets(source, _DECLARATION)
        masked = mask(source)
    root, hidden = parse_whole(masked)
    walk = Walk(TABLE, language.grammar, source)
    walk.preambles = Preambles(masked.text)  # a blanked macro does not part a definition from its comment
    walk.lower(root)
    _read_hidden(walk.facts, masked.bare, hidden)
    return walk.facts.finish()
