"""Finds tables and their keys. A table is named as it is written, so `[tool.ruff]` is `tool.ruff`."""

from __future__ import annotations

import re

from cidx.facts.model import Facts
from cidx.languages.policy import Language
from cidx.lower.dotted import with_dotted_paths
from cidx.lower.nesting import Nesting, comment_above

_KEY = rb"""(?:[\w.\x80-\xff \t-]++|"[^"\n]*+"|'[^'\n]*+')++"""
_STATEMENT = re.compile(rb"[ \t]*+(?:\[\[?(?P<table>" + _KEY + rb")\]|(?P<key>" + _KEY + rb")=)")
_VALUE_TOKEN = re.compile(
    rb'''"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}|\'\'\'(?:[^']++|'(?!''))*+'{0,5}'''
    rb"""|"(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?|#.*|[\[\]{}\n]"""
)
_TABLE_LEVEL, _KEY_LEVEL = 0, 1


def extract(source: bytes, language: Language) -> Facts:
    lines = source.split(b"\n")
    nesting = Nesting()
    offset, line, last = 0, 1, 0
    while line <= len(lines):
        text = lines[line - 1]
        end, end_line = offset + len(text), line
        if statement := _STATEMENT.match(text):
            level = _TABLE_LEVEL if statement["table"] else _KEY_LEVEL
            name = (statement["table"] or statement["key"]).replace(b'"', b"").replace(b"'", b"")
            nesting.close(level, last)
            nesting.open(level, name, "key", line, text, doc=comment_above(lines, line) if last < line - 1 else b"")
            if level == _KEY_LEVEL:
                end = _value_end(source, offset + statement.end())
                end_line += source.count(b"\n", offset, end)
            last = end_line
        offset, line = end + 1, end_line + 1
    return with_dotted_paths(nesting.finish(last), source)


def _value_end(source: bytes, start: int) -> int:
    """The offset of the first line end that is outside strings and brackets."""
    depth = 0
    for token in _VALUE_TOKEN.finditer(source, start):
        text = token[0]
        depth += (text in (b"[", b"{")) - (text in (b"]", b"}"))
        if text == b"\n" and depth <= 0:
            return token.start()
    return len(source.rstrip())
