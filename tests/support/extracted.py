"""What an extractor finds in one file, as short lines with signatures, for golden tests."""

from textwrap import dedent

from cidx.facts.model import Flag
from cidx.facts.outline import Outline
from cidx.frameworks.defining import with_defining_calls
from cidx.languages import detect, module_of


def _listed(path, text):
    source = dedent(text).lstrip("\n").encode()
    language = with_defining_calls(detect(path, source))
    outline = Outline(module_of(language.key, "extractor").extract(source, language).definitions)
    hidden = Flag.LOCAL | Flag.ANONYMOUS
    return [(outline.qualified(i), each) for i, each in enumerate(outline.definitions) if not each.flags & hidden]


def signatures_of(path, text):
    return [f"{d.start_line}-{d.end_line} {d.kind} {name} | {d.signature}" for name, d in _listed(path, text)]


def docs_of(path, text):
    return {name: each.doc for name, each in _listed(path, text) if each.doc}
