"""Vue, Svelte and Astro files: their script blocks at their true lines, and the names that their markup uses."""

from __future__ import annotations

import re

from msgspec import Struct

from cidx.facts.expressions import Collection, Expr, Instance, Name, Special
from cidx.facts.model import CALL, Binding, Export, ImportFlag
from cidx.languages.typescript.embedded import lower_script, lower_template
from cidx.languages.typescript.markup import Markup, pascal_case
from cidx.languages.typescript.vocabulary import DEFAULT_EXPORT, PROPS_EXPORT, UNBOUND, VUE_INSTANCE, VUE_PROPS, Form
from cidx.lower.builder import FactsBuilder
from cidx.lower.walk import Walk

_BLOCK = re.compile(
    rb"<!--.*?(?:-->|\Z)|<(script|style)(?=[\s>])"
    rb"""((?:"[^"]*+"|'[^']*+'|[^>])*+)"""  # an attribute may hold a `>`
    rb"(?:\Z|(?<=/)>|>(.*?)(?:</\1\s*>|\Z))",
    re.S | re.I,
)
_LANG = re.compile(rb"""\blang\s*=\s*["']?(\w+)""")
_FRONT_MATTER = re.compile(rb"\s*+---(\n(?:.*?\n)??)---", re.S)
_REACTIVE = re.compile(rb"^([ \t]*)\$: (?=[A-Za-z_]\w* = )", re.M)  # Svelte declares a variable by `$: name = value`
_STYLE_BINDING = re.compile(rb"""\bv-bind\( *("[^"\n]*"|'[^'\n]*'|[^()\n]*) *\)""")
_GRAMMARS = {b"ts": "typescript", b"typescript": "typescript", b"tsx": "tsx"}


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
        is_style = (block[1] or b"").lower() == b"style"
        markup += (source[position : block.start()], (_bound_in_style if is_style else _line_ends)(block[0]))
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


def _bound_in_style(style: bytes) -> bytes:
    """Each `v-bind(...)` as an interpolation on its line."""
    parts = _STYLE_BINDING.split(style)
    return b"".join(b"{{%b}}" % each.strip(b"\"' ") if at % 2 else _line_ends(each) for at, each in enumerate(parts))


def lower(facts: FactsBuilder, source: bytes, dialect: str) -> Walk:
    """The component itself is its file's default export. Its markup sees the script's top level, then its members."""
    component = split(source)
    walk = lower_script(facts, component.script, component.grammar, dialect)
    state = walk.state
    if state.instance:
        facts.bindings[state.instance.index] = Binding(None, (Collection(VUE_INSTANCE, (state.options, state.props)),))
    facts.exports.append(Export(DEFAULT_EXPORT, Special(Form.COMPONENT)))
    if props := state.instance or state.props:
        facts.exports.append(Export(PROPS_EXPORT, Collection(VUE_PROPS, (props,)) if state.instance else props))
    imported = (entry.alias for entry in facts.imports if not entry.flags & ImportFlag.UNBOUND)
    defined = (name for name, index in walk.top.members.items() if not facts.definitions[index].flags & UNBOUND)
    names: dict[str, Expr] = {name: Name(name) for name in (*imported, *defined)}
    if dialect == "vue":
        names = {name: Special(Form.UNWRAPPED, (value,)) for name, value in names.items()}
    markup, receiver = Markup(component.markup, dialect, names), state.instance or Instance(None)
    lower_template(facts, markup.transcribe(), receiver, names, dialect)
    for written, line in markup.tags:
        spelt = pascal_case(written)
        if "." not in written:
            facts.use(written, line, CALL, Name(spelt, receivers=() if spelt in names else (receiver,)))
    return walk
