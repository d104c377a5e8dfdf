"""Finds the keys of block mappings by their indentation: the grammar is slow, and crashes on deep nesting."""

from __future__ import annotations

import re

from cidx.facts.model import Facts
from cidx.languages.policy import Language
from cidx.lower.dotted import with_dotted_paths
from cidx.lower.nesting import Nesting, comment_above

_LINE = re.compile(
    rb"""(?P<indent>[ ]*+) (?P<dashes>(?:-(?:[ ]++|$))*+)
    (?: (?:[&!]\S*+[ ]++)*+
        (?: "(?P<double>[^"]*+)" | '(?P<single>[^']*+)' | (?P<plain>[^\s"'\[\]{}\#|>%*](?:[^:\#]|:(?=\S)|(?<=\S)\#)*+) )
        [ ]*+ :(?:\s++|$) (?P<keyed>) )?
    (?:[&!]\S*+\s*+)*+ (?P<value>[^\s\#])?""",
    re.VERBOSE,
)
_NO_SCALAR = 1 << 30


def extract(source: bytes, language: Language) -> Facts:
    lines = source.split(b"\n")
    nesting = Nesting()
    last = 0  # the last line with content
    scalar_column = _NO_SCALAR  # lines indented beyond this continue a scalar, whatever they look like
    for number, text in enumerate(lines, 1):
        content = text.lstrip()
        if not content or (content.startswith(b"#") and len(text) - len(content) <= scalar_column):
            continue
        if len(text) - len(content) > scalar_column:
            last = number
            continue
        scalar_column = _NO_SCALAR
        if text.startswith((b"---", b"...")):
            nesting.close(0, last)
            continue
        parts = _LINE.match(text)
        assert parts  # every part is optional
        indent, column = parts.end("indent"), parts.end("dashes")
        if column > indent:
            nesting.close(indent + 1, last)  # a list may stand at the indentation of its own key
        if parts["keyed"] is not None:
            nesting.close(column, last)
            name = parts["plain"] or parts["double"] or parts["single"] or b""
            if name != b"<<":
                doc = comment_above(lines, number) if last < number - 1 else b""
                nesting.open(column, name, "key", number, text[column:].rstrip().removesuffix(b":"), doc=doc)
            if parts["value"]:
                scalar_column = column
        elif column > indent and parts["value"]:
            scalar_column = indent
        last = number
    return with_dotted_paths(nesting.finish(last), source)
