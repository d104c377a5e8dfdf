"""Vue, Svelte and Astro files: their script blocks at their true lines, and the names that their markup uses."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec import Struct

from cidx.facts.expressions import Member, Name
from cidx.facts.model import CALL, READ
from cidx.lower.builder import FactsBuilder

_BLOCK = re.compile(
    rb"<!--.*?(?:-->|\Z)|<(script|style)(?=[\s>])"
    rb"""((?:"[^"]*+"|'[^']*+'|[^>])*+)"""  # an attribute may hold a `>`
    rb"(?:\Z|(?<=/)>|>(.*?)(?:</\1\s*>|\Z))",
    re.S | re.I,
)
_LANG = re.compile(rb"""\blang\s*=\s*["']?(\w+)""")
_FRONT_MATTER = re.compile(rb"\s*+---(\n(?:.*?\n)??)---", re.S)
_REACTIVE = re.compile(rb"^([ \t]*)\$: (?=[A-Za-z_]\w* = )", re.M)  # Svelte declares a variable by `$: name = value`
_GRAMMARS = {b"ts": "typescript", b"typescript": "typescript", b"tsx": "tsx"}

_TAG = re.compile(rb"<([A-Z]\w*|[a-z]\w*(?:-\w+)+)")
_EXPRESSION = {
    "vue": re.compile(rb"""\{\{([^{}]*+)\}\}|\s(?:v-|[:@#])[\w.:\[\]-]*+="([^"]*+)\""""),
    "braces": re.compile(rb"\{((?:[^{}]|\{[^{}]*+\})*+)\}|\s(?:use|transition|in|out|animate):(\w+)"),
}
_WORD = re.compile(rb"""'[^'\n]*'|"[^"\n]*"|(?<![\w$#@:/])((?<!\.)\.)?\$?([A-Za-z_][\w$]*)(\s*\()?""")


class Component(Struct, frozen=True):
    """Two views of one file. Each keeps only the line ends of what belongs to the other."""

    grammar: str
    script: bytes
    markup: bytes


def split(source: bytes) -> Component:
    grammar, position = "javascript", 0
    script: list[bytes] = []
    markup: list[bytes] = []
    if front := _FRONT_MATTER.match(source):
        grammar, position = "typescript", front.end()
        script.append(_line_ends(source[: front.start(1)]) + front[1])
        markup.append(_line_ends(front[0]))
    for block in _BLOCK.finditer(source, position):
        markup += (source[position : block.start()], _line_ends(block[0]))
        if block[3] and block[1].lower() == b"script" and b"json" not in block[2]:
            script += (_line_ends(source[position : block.start(3)]), block[3])
            script.append(_line_ends(source[block.end(3) : block.end()]))
            if lang := _LANG.search(block[2]):
                grammar = _GRAMMARS.get(lang[1], grammar)
        else:
            script.append(_line_ends(source[position : block.end()]))
        position = block.end()
    return Component(grammar, _REACTIVE.sub(rb"\1let ", b"".join(script)), b"".join((*markup, source[position:])))


def _line_ends(text: bytes) -> bytes:
    return b"\n" * text.count(b"\n")


def record_markup(facts: FactsBuilder, component: Component, dialect: str) -> None:
    """A name in the markup is the script's own, if the script has it at top level; any other could be any member."""
    known = {entry.alias for entry in facts.imports} | {d.name for d in facts.definitions if d.parent < 0}
    line, counted = 1, 0
    for offset, name, kind, is_member in sorted(_markup_names(component.markup, dialect)):
        line += component.markup.count(b"\n", counted, offset)
        counted = offset
        facts.use(name, line, kind, Name(name) if name in known and not is_member else Member(None, name))


def _markup_names(markup: bytes, dialect: str) -> Iterator[tuple[int, str, int, bool]]:
    for tag in _TAG.finditer(markup):
        yield tag.start(), "".join(part[0].upper() + part[1:] for part in tag[1].decode().split("-")), CALL, False
    for expression in _EXPRESSION["vue" if dialect == "vue" else "braces"].finditer(markup):
        group = expression.lastindex or 0
        for word in _WORD.finditer(expression[group]):
            if word[2]:
                offset = expression.start(group) + word.start(2)
                yield offset, word[2].decode(), CALL if word[3] else READ, bool(word[1])
