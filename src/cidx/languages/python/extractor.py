"""Python source to facts, in one walk over the tree."""

from __future__ import annotations

from cidx.facts.model import Facts
from cidx.languages.policy import Language
from cidx.languages.python import assignments, definitions, expressions, flow, imports
from cidx.languages.python.repair import blank_comment_runs, repair
from cidx.languages.python.walker import Walker, handler_table
from cidx.lower.parsers import parse

_HANDLERS = handler_table(
    expressions.HANDLERS | assignments.HANDLERS | flow.HANDLERS | definitions.HANDLERS | imports.HANDLERS
)


def extract(source: bytes, language: Language) -> Facts:
    source = blank_comment_runs(source)
    root = parse(language.grammar, source)
    if root.has_error and (repaired := repair(source)) != source:
        source, root = repaired, parse(language.grammar, repaired)
    walker = Walker(source, _HANDLERS)
    walker.lower(root)
    return walker.facts.finish()
