"""Finds what each CREATE statement makes, and the columns of tables, in any common dialect."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.model import Facts
from cidx.languages.policy import Language
from cidx.lower.blanking import blanked
from cidx.lower.nesting import Nesting, comment_above

_NOT_CODE = re.compile(
    rb"--[^\n]*|/\*.*?(?:\*/|\Z)"
    rb"|'(?:[^'\\]++|\\'(?![,);\s])|\\\\?)*+'"  # only some dialects escape a quote with a backslash
    rb"|(?:(?<=\b[Aa][Ss])|(?<=\b[Dd][Oo]))\s*+(\$\w*\$).*?(?:\1|\Z)",  # elsewhere, $$ is MySQL's delimiter
    re.DOTALL,
)
_NAME = rb"""(?:[\w\x80-\xff]++|"[^"\n]++"|`[^`\n]++`|\[[^\]\n]++\])"""
_CREATE = re.compile(
    rb"\bcreate\s++(?:(?:or|replace|alter|temp|temporary|global|local|unique|materialized|virtual|unlogged|foreign"
    rb"|external|recursive|constraint|clustered|nonclustered|fulltext|spatial|sql\s+security\s+\w+"
    rb"|(?:definer|algorithm)\s*=\s*\S*)\s++)*+"
    rb"(?P<what>table|view|index|function|procedure|proc|trigger|type|domain|sequence|schema|database|policy|role"
    rb"|extension|aggregate)\s++(?:concurrently\s++)?+(?:if\s+not\s+exists\s++)?+(?!on\s)"
    rb"(?:" + _NAME + rb"\.)*+(?P<name>" + _NAME + rb")",
    re.IGNORECASE,
)
_KINDS = {"procedure": "function", "proc": "function", "aggregate": "function", "domain": "type"}
_END_TOKEN = re.compile(rb";|\b(?:begin|case|end(?:\s+(?:if|loop|while|repeat|case))?)\b|^go\b", re.I | re.M)
_COLUMN = re.compile(
    rb"\s*+(?!(?:constraint|primary|foreign|unique|check|exclude|like|fulltext)\b|(?:key|index)\s++"
    rb"(?!(?:var)?char|text|int)" + _NAME + rb"?\s*\()(" + _NAME + rb")",
    re.IGNORECASE,
)
_QUOTES = b'"`[]'


class _Lines:
    """Line numbers of offsets that are asked for in about rising order."""

    def __init__(self, source: bytes) -> None:
        self._source, self._offset, self._line = source, 0, 1

    def at(self, offset: int) -> int:
        count = self._source.count
        self._line += count(b"\n", self._offset, offset) - count(b"\n", offset, self._offset)
        self._offset = offset
        return self._line


def extract(source: bytes, language: Language) -> Facts:
    code = _NOT_CODE.sub(lambda match: blanked(match[0]), source)
    lines, numbers = source.split(b"\n"), _Lines(source)
    nesting = Nesting()
    creates = list(_CREATE.finditer(code))
    for create, limit in zip(creates, [*(later.start() for later in creates[1:]), len(code)], strict=False):
        what = create["what"].decode().lower()
        first, line = numbers.at(create.start()), numbers.at(create.start("name"))
        end = _statement_end(code, create.end(), limit)
        signature = source[create.start() : create.end()] + source[create.end() : end].partition(b"\n")[0]
        name, doc = create["name"].strip(_QUOTES), comment_above(lines, first, b"--")
        nesting.open(0, name, _KINDS.get(what, what), line, signature.rstrip(b" (;"), start_line=first, doc=doc)
        for column, column_end in _columns(code, create.end(), end) if what == "table" else ():
            start = column.start(1)
            nesting.open(1, column[1].strip(_QUOTES), "field", numbers.at(start), source[start:column_end])
            nesting.close(1, numbers.at(column_end))
        nesting.close(0, numbers.at(end))
    return nesting.finish(len(lines))


def _statement_end(code: bytes, start: int, limit: int) -> int:
    """The first semicolon outside BEGIN and END, or else the end of the code before the next CREATE."""
    depth = 0
    for token in _END_TOKEN.finditer(code, start, limit):
        words = token[0].lower().split()
        if words in ([b"begin"], [b"case"]):
            depth += 1
        elif words in ([b"end"], [b"end", b"case"]):
            depth -= 1
        elif words == [b";"] and depth <= 0:
            return token.start()
        elif words == [b"go"]:
            limit = token.start()
            break
    return start + len(code[start:limit].rstrip())


def _columns(code: bytes, start: int, end: int) -> Iterator[tuple[re.Match[bytes], int]]:
    """Each column's name and the end of its declaration."""
    if not code[start:end].lstrip().startswith(b"("):
        return
    depth = 0
    for mark in re.compile(rb"[(),]").finditer(code, start, end):
        if depth == 1 and mark[0] != b"(" and (column := _COLUMN.match(code, start, mark.start())):
            yield column, start + len(code[start : mark.start()].rstrip())
        if depth == 0 or (depth == 1 and mark[0] == b","):
            start = mark.end()
        depth += (mark[0] == b"(") - (mark[0] == b")")
        if depth == 0:
            return
