"""The facts of a Rust file."""

from __future__ import annotations

import re

from cidx.facts.model import Facts
from cidx.languages.policy import Language
from cidx.languages.rust.table import TABLE
from cidx.lower.blanking import blanked
from cidx.lower.parsers import parse
from cidx.lower.walk import lower_file

# The grammar does not know const traits, which the standard library is written with.
_CONST_TRAITS = re.compile(
    rb"\[const\]|~const\b|\bconst(?= (?:unsafe )?(?:trait|impl)\b)"
    rb"|(?:(?<=impl )|(?<=> ))const(?= [\w:]+[^\n=;]*\sfor\s)"
)


def extract(source: bytes, language: Language) -> Facts:
    tree = parse(language.grammar, source)
    if tree.has_error and (masked := _CONST_TRAITS.sub(lambda match: blanked(match[0]), source)) != source:
        tree = parse(language.grammar, masked)
    return lower_file(TABLE, language.grammar, source, tree)
