"""Turns a script or a component into facts."""

from __future__ import annotations

from cidx.facts.model import Facts
from cidx.languages.policy import Language
from cidx.languages.typescript import components, exports
from cidx.languages.typescript.repair import parse_forgivingly
from cidx.languages.typescript.table import TABLE
from cidx.lower.walk import Walk


def extract(source: bytes, language: Language) -> Facts:
    component = None if language.grammar else components.split(source)
    grammar, script = (component.grammar, component.script) if component else (language.grammar, source)
    parsed_as, script, root = parse_forgivingly(grammar, script)
    walk = Walk(TABLE, parsed_as, script)
    walk.state.untyped = grammar == "javascript"
    walk.lower(root)
    if component:
        components.record_markup(walk.facts, component, language.name)
    exports.settle_visibility(walk)
    return walk.facts.finish()
