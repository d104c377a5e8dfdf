"""The facts of a Blade template. Its code is rewritten as PHP on the same lines, each piece a statement of its own."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec.structs import replace

from cidx.facts.model import Facts, Link
from cidx.languages.blade.vocabulary import COMPONENT, TRANSLATION, VIEW
from cidx.languages.php.table import TABLE
from cidx.languages.policy import Language
from cidx.lower.parsers import parse
from cidx.lower.walk import lower_file

_PIECE = re.compile(
    rb"""\{\{--.*?(?:--\}\}|\Z) | @verbatim.*?(?:@endverbatim|\Z) | @(?:@\w+|\{\{|\{!!)
    | \{\{\{?(?P<echo>.*?)(?:\}\}\}?|\Z) | \{!!(?P<raw>.*?)(?:!!\}|\Z)
    | <\?(?:php|=)(?P<php>.*?)(?:\?>|\Z) | \B@php\b(?![ \t]*\()(?P<block>.*?)(?:@endphp|\Z)
    | \B@(?P<directive>\w+)[ \t]*\( | <x[-:](?!slot\b|dynamic-component\b)(?P<component>[\w.:-]+)
    | (?<=\s):(?:[\w-]+="(?P<bound>[^"]*)"|(?P<short>\$\w+))""",
    re.DOTALL | re.VERBOSE,
)
_IN_ARGUMENTS = re.compile(rb"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+"|[()]""", re.DOTALL)
_STRING = re.compile(rb"""\s*(['"])([^'"$\n]+)\1\s*(?:,|\Z)""")
_LATER_STRING = re.compile(rb""",\s*(['"])([^'"$\n]+)\1\s*(?:,|\Z)""")
_LOOKS_LIKE_PHP = re.compile(rb"""[$'"]|::|\w\(""")
_COMPONENT_TAG = re.compile(rb"<(?:x[-:]|livewire:)")
_LONGEST_ARGUMENTS = 20_000

_STATEMENTS = {
    b"foreach": b"foreach(%s);",
    b"forelse": b"foreach(%s);",
    b"for": b"for(%s);",
    b"php": b"%s;",
}
_LINKS = {
    **dict.fromkeys((b"extends", b"include", b"includeIf", b"component", b"each"), (VIEW, _STRING.match)),
    **dict.fromkeys((b"includeWhen", b"includeUnless"), (VIEW, _LATER_STRING.search)),
    **dict.fromkeys((b"lang", b"choice"), (TRANSLATION, _STRING.match)),
}


def extract(source: bytes, language: Language) -> Facts:
    pieces, links = [b"<?php "], list[Link]()
    copied, line = 0, 1
    for start, end, code, link in _pieces(source):
        skipped = source.count(b"\n", copied, start)
        if link is not None:
            links.append(replace(link, line=line + skipped + link.line))
        spanned = source.count(b"\n", start, end)
        pieces += b"\n" * skipped, code, b"\n" * (spanned - code.count(b"\n"))
        copied, line = end, line + skipped + spanned
    php = b"".join(pieces)
    facts = lower_file(TABLE, language.grammar, php, parse(language.grammar, php))
    placed = {(each.line, each.text): each for each in facts.links}
    links = [replace(placed.get((each.line, each.text), each), kind=each.kind) for each in links]
    known = {(each.line, each.text) for each in links}
    return replace(facts, links=[*links, *(each for each in facts.links if (each.line, each.text) not in known)])


def _pieces(source: bytes) -> Iterator[tuple[int, int, bytes, Link | None]]:
    """Each with its span, its PHP, and its link, whose line counts from the piece's first."""
    end = 0
    while found := _PIECE.search(source, end):
        start, end = found.span()
        match found.lastgroup:
            case "echo" | "raw":
                yield start, end, found[found.lastgroup] + b";", None
            case "php" | "block":  # the closing tag ends a comment too
                yield start, end, found[found.lastgroup] + b"?><?php ", None
            case "bound" | "short" if _COMPONENT_TAG.match(source, source.rfind(b"<", 0, start)):
                yield start, end, found[found.lastgroup] + b";", None
            case "component":
                yield start, end, b"", Link(0, found["component"].decode(), None, COMPONENT)
            case "directive" if closing := _closing(source, end):
                arguments, end = source[end:closing], closing + 1
                yield start, end, _statement(found["directive"], arguments), _link(found["directive"], arguments)


def _closing(source: bytes, start: int) -> int:
    depth = 1
    for token in _IN_ARGUMENTS.finditer(source, start, start + _LONGEST_ARGUMENTS):
        depth += (token[0] == b"(") - (token[0] == b")")
        if not depth:
            return token.start()
    return 0


def _statement(directive: bytes, arguments: bytes) -> bytes:
    """Any other `@word(...)` may be a project's own directive, or else CSS."""
    if directive in _STATEMENTS:
        return _STATEMENTS[directive] % arguments
    first, second = _STRING.match(arguments), _LATER_STRING.search(arguments)
    if directive == b"use" and first:
        return b"use %s%s;" % (first[2], b" as " + second[2] if second else b"")
    if directive == b"inject" and first and second:
        return b"$%s = new \\%s;" % (first[2], second[2].lstrip(b"\\").replace(b"\\\\", b"\\"))
    return b"(null)(%s);" % arguments if _LOOKS_LIKE_PHP.search(arguments) else b""


def _link(directive: bytes, arguments: bytes) -> Link | None:
    kind, find = _LINKS.get(directive, ("", None))
    found = find(arguments) if find else None
    return found and Link(arguments.count(b"\n", 0, found.start(2)), found[2].decode(errors="replace"), None, kind)
