"""C's facts, in three passes: directives, declarations, and names."""

from __future__ import annotations

from cidx.facts.model import Facts
from cidx.languages.c.declarations import DeclarationReader
from cidx.languages.c.names import NameReader
from cidx.languages.c.preprocessor import Preprocessor
from cidx.languages.policy import Language
from cidx.lower.builder import FactsBuilder


def extract(source: bytes, language: Language) -> Facts:
    builder = FactsBuilder()
    names = NameReader(builder)
    text = source.decode(errors="replace")
    lines = text.split("\n")
    preprocessed = Preprocessor(text, lines, builder, names)
    code = preprocessed.code
    declarations = DeclarationReader(code, lines, preprocessed.macros, builder)
    for index, definition in enumerate(builder.definitions):
        if definition.kind != "macro":
            names.defined.setdefault(definition.name, set()).add(definition.line)
        elif definition.line in preprocessed.shapes:
            builder.shapes[index] = preprocessed.shapes[definition.line]
    start, line = 0, 1
    for end in (*declarations.function_ends, len(code)):
        names.read(code[start:end], line)
        line += code.count("\n", start, end)
        start = end
    return builder.finish()
