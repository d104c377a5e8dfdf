"""Finds keys with one pass over the tokens. Comments, trailing commas and half-written files do no harm."""

from __future__ import annotations

import re

from cidx.facts.model import Facts
from cidx.languages.policy import Language
from cidx.lower.nesting import LONGEST_NAME, Nesting

_STRING = rb""""(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?"""
_TOKEN = re.compile(
    rb"(?P<comment>//[^\n]*|/\*(?s:.*?)(?:\*/|\Z))"
    rb"|(?P<text>" + _STRING + rb"|[\w$.+-]++)(?P<key>\s*+:)?"
    rb"|(?P<opening>[{\[])|(?P<closing>[}\]])"
)
_SCALAR = re.compile(rb"[ \t]*(?:" + _STRING + rb"|[\w.+-]+|\[[^\[\]{}\n]*\])")


def extract(source: bytes, language: Language) -> Facts:
    nesting = Nesting()
    depth = 0
    line, counted = 1, 0  # the line of the offset up to which line ends have been counted
    value_end = 0
    for token in _TOKEN.finditer(source):
        kind = token.lastgroup
        if kind == "opening":
            depth += 1
        elif kind in ("key", "closing"):
            line += source.count(b"\n", counted, value_end)
            nesting.close(depth, line)
            counted = token.start()
            line += source.count(b"\n", value_end, counted)
            if kind == "key":
                value = _SCALAR.match(source, token.end(), token.end() + LONGEST_NAME)
                name = token["text"].strip(b"\"'")
                nesting.open(depth, name, "key", line, name + b":" + value[0] if value else name)
            else:
                depth = max(depth - 1, 0)
        if kind != "comment":
            value_end = token.end()
    return nesting.finish(line + source.count(b"\n", counted, value_end))
