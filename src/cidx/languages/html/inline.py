"""The template and the host's bindings that a script holds as strings, in the decorator of the class that they name."""

from __future__ import annotations

import re
from functools import partial

from cidx.facts.expressions import Member, This
from cidx.languages.html.markup import read_markup
from cidx.languages.html.reading import Reader, scripted
from cidx.lower.builder import FactsBuilder

_STRING = rb"""`[^`]*`|'[^'\n]*'|"[^"\n]*\""""
_CODE = re.compile(
    rb"""\btemplate\s*:\s*(?P<template>%s)|["'][\[(][\w.:@%%-]+[\])]["']\s*:\s*(?P<bound>%s)""" % (_STRING, _STRING)
)


def read_inline_templates(facts: FactsBuilder, source: bytes) -> None:
    decorated = [
        (at, each) for at, each in enumerate(facts.definitions) if each.kind == "class" and each.start_line < each.line
    ]
    if not decorated or (b"template" not in source and b"host" not in source):
        return
    reader = Reader(facts, source)
    for found in _CODE.finditer(source):
        line, (start, end) = reader.line(found.start()), found.span(found.lastgroup or 0)
        for index in (at for at, each in decorated if each.start_line <= line < each.line):
            reader.dialect = scripted(partial(Member, This(index)))
            if found["template"]:
                read_markup(reader, start + 1, end - 1)
            else:
                reader.read(start + 1, end - 1, assigns=True)
