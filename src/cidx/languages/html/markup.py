"""Finds the code in markup, in the order of the source, and has each piece read."""

from __future__ import annotations

import re

from cidx.languages.html import attributes
from cidx.languages.html.reading import NAME, Dialect, Reader
from cidx.languages.html.tags import Tags
from cidx.languages.html.vocabulary import FILE
from cidx.lower.blanking import blanked

TEMPLATE_CODE = re.compile(rb"\{\{.{0,4000}?\}\}|\{%.{0,4000}?%\}|\{#[^\n]{0,4000}?#\}", re.DOTALL)

_CODE = re.compile(
    rb"""
      \{(?: \#[^\n]{0,4000}?\#\} | %%\s*comment\b.{0,100000}?endcomment\s*%%\}
          | %%(?P<tag>.{0,4000}?)%%\} | \{(?P<variable>.{0,4000}?)\}\} )
    | \{\s*(?P<counted>[\w$.?!()]{1,200}),\s*(?:plural|select)\s*,(?=\s*(?:offset:\d|[=\w]+\s*\{))
    | <(?P<element>[a-zA-Z][\w:-]*)
    | \s(?P<attribute>[(\[*@:][\w.:()\[\]@-]*|(?:data-)?th[:-][\w-]+|layout:decorate
        |(?:x|v|ng)-[\w:.-]+|on[a-z]+|src|href)
        \s*=\s*(?=(?P<value>"[^"]{0,4000}"|'[^']{0,4000}'))
    | @(?:if|else\ if|for|switch|case|defer)\s*(?P<block>\()
    | @let\s+(?P<let>%s)\s*=(?P<assigned>[^;]{0,4000});
    | \[[\[(](?P<inlined>[$*]\{[^\n]{0,400}?\})[\])]\]
    """
    % NAME,
    re.VERBOSE | re.DOTALL,
)
_REFERENCE = re.compile(rb"\s(?:#|let-)(%s)(?=[\s=>/])(?=[^<>]*>)" % NAME)
_BLOCK_START = re.compile(rb"\s*\{")


def read_markup(reader: Reader, start: int, end: int) -> None:
    source, tags = reader.source, Tags(reader)
    element, opened = b"", start
    for reference in _REFERENCE.finditer(source, start, end) if b"]=" in source or b")=" in source else ():
        reader.declare(reference[1], reference.start(1), None, start, end)
    for found in _CODE.finditer(source, start, end):
        match found.lastgroup:
            case "tag":
                tags.tag(*found.span("tag"))
            case "variable":
                tags.variable(*found.span("variable"))
            case "element":
                element, opened = found["element"], found.start()
                attributes.selectors(reader, element, found.end())
            case "counted":
                reader.read(*found.span("counted"))
            case "value":
                _attribute(reader, element, opened, found)
            case "block":
                close = attributes.closing(source, found.start("block"))
                body = _BLOCK_START.match(source, close + 1)
                if body:
                    attributes.microsyntax(
                        reader, found.end(), close, found.end(), attributes.closing(source, body.end() - 1)
                    )
            case "assigned":
                reader.declare(found["let"], found.start("let"), reader.read(*found.span("assigned")), found.end(), end)
            case "inlined":
                attributes.thymeleaf(reader, b"", *found.span("inlined"), opened, opened)


def _attribute(reader: Reader, element: bytes, opened: int, found: re.Match[bytes]) -> None:
    source, name = reader.source, found["attribute"]
    start, end = found.start("value") + 1, found.end("value") - 1
    if name in (b"src", b"href"):
        if element in (b"script", b"link"):
            reader.link(source[start:end].partition(b"?")[0], start, FILE)
    elif name[0] in b"[(":
        attributes.bound_member(reader, element, name, found.start("attribute"))
        reader.read(start, end, assigns=True)
    elif name.startswith(b"*"):
        attributes.microsyntax(reader, start, end, opened, attributes.element_end(source, element, end + 1))
    elif name.startswith((b"th", b"data-th", b"layout")):
        word = re.split(rb"[:-]", name)[-1]
        last = attributes.element_end(source, element, end + 1) if word in (b"each", b"object", b"with") else end
        attributes.thymeleaf(reader, word, start, end, opened, last)
    else:
        _script(reader, attributes.HANDLER if name.startswith(b"on") else attributes.REACTIVE, start, end)


def _script(reader: Reader, dialect: Dialect, start: int, end: int) -> None:
    """The template's own code inside it is read when the scan gets there."""
    source, outer, reader.dialect = reader.source, reader.dialect, dialect
    written = source[start:end]
    if b"{" in written:
        source = bytes(start) + TEMPLATE_CODE.sub(lambda code: blanked(code[0]), written)
    reader.read(start, end, assigns=True, text=source)
    reader.dialect = outer
