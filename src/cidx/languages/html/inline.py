"""A template that a script holds as a string, in the decorator of the class whose members it names."""

from __future__ import annotations

import re
from functools import partial

from cidx.facts.expressions import Member, This
from cidx.languages.html.markup import read_markup
from cidx.languages.html.reading import Reader, scripted
from cidx.lower.builder import FactsBuilder

_TEMPLATE = re.compile(rb"""\btemplate\s*:\s*(`[^`]*`|'[^'\n]*'|"[^"\n]*")""")


def read_inline_templates(facts: FactsBuilder, source: bytes) -> None:
    decorated = [
        (at, each) for at, each in enumerate(facts.definitions) if each.kind == "class" and each.start_line < each.line
    ]
    if not decorated or b"template" not in source:
        return
    reader = Reader(facts, source)
    for found in _TEMPLATE.finditer(source):
        line = reader.line(found.start())
        for index in (at for at, each in decorated if each.start_line <= line < each.line):
            reader.dialect = scripted(partial(Member, This(index)))
            read_markup(reader, found.start(1) + 1, found.end(1) - 1)
