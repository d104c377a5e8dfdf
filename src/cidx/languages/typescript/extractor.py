"""Turns a script or a component into facts."""

from __future__ import annotations

import re

from cidx.facts.model import Facts
from cidx.languages.html.inline import read_inline_templates
from cidx.languages.policy import Language
from cidx.languages.typescript import components, exports
from cidx.languages.typescript.embedded import lower_script
from cidx.lower.builder import FactsBuilder

_NESTED_GLOBAL = re.compile(rb"(?m)^( +)(global \{$)")  # inside `declare module`, where the grammar wants a `declare`


def extract(source: bytes, language: Language) -> Facts:
    if b" global {" in source:
        source = _NESTED_GLOBAL.sub(rb"\1declare \2", source)
    facts = FactsBuilder()
    grammar = language.grammar
    walk = lower_script(facts, source, grammar) if grammar else components.lower(facts, source, language.name)
    if grammar:
        read_inline_templates(facts, source)
    exports.settle_visibility(walk)
    return facts.finish()
