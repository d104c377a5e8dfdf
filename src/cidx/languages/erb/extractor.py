"""The facts of an ERB template: those of its Ruby, with all else blanked."""

from __future__ import annotations

import re

from cidx.facts.model import Facts
from cidx.languages.policy import Language
from cidx.languages.ruby import extractor as ruby
from cidx.lower.blanking import blanked

_TAG = re.compile(rb"<%%|<%(?:==?|-)?(.*?)(?:-?%>|\Z)", re.DOTALL)
_CLOSING_COMMENT = re.compile(rb"(?:^|\s)#[^\n'\"{]*+\Z|^[ \t]*#[^\n]*+\Z", re.MULTILINE)


def extract(source: bytes, language: Language) -> Facts:
    code = bytearray(blanked(source))
    for tag in _TAG.finditer(source):
        if tag[1] is None or tag[0].startswith(b"<%#"):
            continue
        comment = _CLOSING_COMMENT.search(tag[1])  # it ends with its tag, not with its line
        kept = tag[1][: comment.start()] if comment else tag[1]
        code[tag.start(1) : tag.start(1) + len(kept)] = kept
        code[tag.end(1) : tag.end(1) + 1] = b";"
    return ruby.extract(bytes(code), language)
