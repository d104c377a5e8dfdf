"""The facts of a Razor file: those of its transcript, whose scaffolding has no name."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts.model import Facts, Flag, Shape
from cidx.languages.csharp.directives import without_directives
from cidx.languages.csharp.table import TABLE
from cidx.languages.policy import Language
from cidx.languages.razor.transcript import BASE, SCAFFOLD, Transcript
from cidx.languages.razor.vocabulary import MODEL_FIELD
from cidx.lower.builder import FactsBuilder
from cidx.lower.elements import Document
from cidx.lower.parsers import parse
from cidx.lower.walk import Walk


def extract(source: bytes, language: Language) -> Facts:
    document, facts = Document(source), FactsBuilder()
    transcript = Transcript(document)
    for code in (transcript.usings, without_directives(transcript.body)):
        Walk(TABLE, language.grammar, code, facts).lower(parse(language.grammar, code))
    last = document.line(len(document.text))
    for index, each in enumerate(facts.definitions):
        shape = facts.shapes.get(index, Shape())
        if each.name == BASE and each.parent >= 0:
            facts.shapes[each.parent] = Shape(bases=(shape.type,))
        is_scaffold = each.name in (SCAFFOLD, BASE, MODEL_FIELD)
        flags = each.flags & ~Flag.PARTIAL | Flag.ANONYMOUS if is_scaffold else each.flags
        facts.definitions[index] = replace(each, flags=flags, end_line=min(each.end_line, last))
    facts.package = transcript.namespace
    facts.links += transcript.links
    facts.mentions.pop("_", None)
    return facts.finish()
