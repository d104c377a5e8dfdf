"""Finds headings with a scan of the lines: the grammar is slow, and crashes on deep nesting."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.model import Facts
from cidx.languages.policy import Language
from cidx.lower.nesting import Nesting, last_filled

_LONGEST_HEADING = 1_000
_HASHES = re.compile(rb" {0,3}(#{1,6})[ \t]+(\S.*)")
_TAG = re.compile(rb"\s*<h([1-6])\b[^<>]*>(.+)</h\1>")
_UNDERLINE = re.compile(rb" {0,3}(?:=+|--+)[ \t]*")
_FENCE = re.compile(rb"[ \t]*(?:(?:[-*+]|\d+[.)])[ \t]+)?(`{3,}(?!.*`)|~{3,})")
_NOT_A_PARAGRAPH = re.compile(rb"\s*(?:[-*+>|<#]|\d+[.)]\s|```|~~~|$)|    |\t")
_CODE = re.compile(rb"(`+[^`]*`+)")
_LINK = re.compile(rb"\[([^\[\]]*)\](?:\([^()]*\)|\[[^\[\]]*\])")
_IMAGE = re.compile(rb"!\[[^\[\]]*\](?:\([^()]*\)|\[[^\[\]]*\])")
_DECORATION = re.compile(rb"</?[a-zA-Z][^<>]*>|\{ ?[#:][^{}]*\}|\*\*|\\(?=\W|_)|\s#+\s*$")


def extract(source: bytes, language: Language) -> Facts:
    lines = source.split(b"\n")
    nesting = Nesting()
    for line, level, text in _headings(lines):
        name = _plain(text[:_LONGEST_HEADING]).strip()
        if name:
            nesting.close(level, last_filled(lines, line))
            nesting.open(level, name, "heading", line, b"#" * level + b" " + name)
    return nesting.finish(last_filled(lines, len(lines) + 1))


def _headings(lines: list[bytes]) -> Iterator[tuple[int, int, bytes]]:
    """The line, level and text of each."""
    previous = b""
    for number, text in _prose(lines):
        if match := _HASHES.match(text):
            yield number, len(match[1]), match[2]
        elif b"</h" in text and (match := _TAG.match(text)):
            yield number, int(match[1]), match[2]
        elif previous and _UNDERLINE.fullmatch(text) and not _NOT_A_PARAGRAPH.match(previous):
            yield number - 1, 1 if b"=" in text else 2, previous
            text = b""
        previous = text


def _prose(lines: list[bytes]) -> Iterator[tuple[int, bytes]]:
    """The numbered lines, with front matter left out and each code block or comment as one blank line."""
    skipped = _front_matter(lines)
    numbered = enumerate(lines[skipped:], skipped + 1)
    for number, text in numbered:
        if (b"```" in text or b"~~~" in text) and (fence := _FENCE.match(text)):
            mark = fence[1]
            next((0 for _, code in numbered if mark in code and not code.strip().strip(mark[:1])), None)
            text = b""
        elif text.startswith(b"<!--") and b"-->" not in text:
            next((0 for _, comment in numbered if b"-->" in comment), None)
            text = b""
        yield number, text


def _front_matter(lines: list[bytes]) -> int:
    mark = lines[0].rstrip()
    if mark not in (b"---", b"+++"):
        return 0
    return next((number for number, text in enumerate(lines[1:], 2) if text.rstrip() == mark), 0)


def _plain(text: bytes) -> bytes:
    """A heading as it reads, without links, anchors or emphasis. Code spans keep their text."""
    pieces = enumerate(_CODE.split(_LINK.sub(rb"\1", _IMAGE.sub(b"", text))))
    return b"".join(piece.strip(b"`") if place % 2 else _DECORATION.sub(b"", piece) for place, piece in pieces)
