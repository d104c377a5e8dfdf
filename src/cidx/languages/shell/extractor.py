"""The facts of a shell script."""

from __future__ import annotations

import re

from cidx.facts.model import Facts
from cidx.languages.policy import Language
from cidx.languages.shell.table import TABLE
from cidx.lower.parsers import parse
from cidx.lower.walk import lower_file

_BATS_TEST = re.compile(rb"(?m)^([ \t]*)(@test[ \t]+(.+?)[ \t]*)(?=\{[ \t]*(?:#.*)?$|\{ .*\}$)")


def extract(source: bytes, language: Language) -> Facts:
    """The parser is shown a Bats test as a function of the same length."""
    shown = _BATS_TEST.sub(lambda test: test[1] + b"_()".ljust(len(test[2])), source)
    return lower_file(TABLE, language.grammar, source, parse(language.grammar, shown))
