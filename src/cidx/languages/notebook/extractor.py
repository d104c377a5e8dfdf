"""The facts of a notebook: those of its code cells as one program, moved to the lines of the file."""

from __future__ import annotations

from msgspec.structs import replace

from cidx import languages
from cidx.facts.model import KIND_BITS, KIND_MASK, Facts, Mentions
from cidx.languages.notebook.cells import code_cells
from cidx.languages.notebook.magics import as_python
from cidx.languages.policy import Language


def extract(source: bytes, language: Language) -> Facts:
    kernel, extractor = languages.by_key(language.holds), languages.module_of(language.holds, "extractor")
    code: list[str] = []
    places = [0]
    for cell in code_cells(source):
        texts = [text for _, text in cell]
        code += as_python(texts) if language.holds == "python" else texts
        places += [line for line, _ in cell]
    if not code or extractor is None:
        return Facts()
    return _moved(extractor.extract("\n".join((*code, "")).encode(errors="replace"), kernel), places)


def _moved(facts: Facts, places: list[int]) -> Facts:
    def at(line: int) -> int:
        return places[min(line, len(places) - 1)]

    def packed(entries: list[int]) -> list[int]:
        return [at(each >> KIND_BITS) << KIND_BITS | each & KIND_MASK for each in entries]

    def mentioned(uses: Mentions) -> Mentions:
        others = [replace(each, line=at(each.line)) for each in uses.others]
        return Mentions(packed(uses.free), packed(uses.bound), packed(uses.members), others)

    definitions = [
        replace(each, line=at(each.line), start_line=at(each.start_line), end_line=at(each.end_line))
        for each in facts.definitions
    ]
    imports = tuple(replace(each, line=at(each.line)) for each in facts.interface.imports)
    return Facts(
        definitions,
        replace(facts.interface, imports=imports),
        facts.shapes,
        [replace(each, line=at(each.line)) for each in facts.bindings],
        {name: mentioned(each) for name, each in facts.mentions.items()},
        [replace(each, line=at(each.line)) for each in facts.links],
    )
