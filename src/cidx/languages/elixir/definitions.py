"""Elixir's definitions, which are calls and module attributes."""

from __future__ import annotations

import re
from collections.abc import Iterable

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Name
from cidx.facts.model import INHERIT, READ, TYPE, Flag
from cidx.languages.elixir import expressions
from cidx.languages.elixir.expressions import arguments_of, called_word, key_of, left_of, operand_of, target_of
from cidx.lower import holders, patterns
from cidx.lower.builder import LONGEST_DOC, one_line
from cidx.lower.definitions import body_frame, define, draft_of, header_of
from cidx.lower.frames import Draft
from cidx.lower.parts import children_of, every, one
from cidx.lower.walk import Value, Walk, search

_TYPES = {"type": 0, "opaque": 0, "typep": Flag.PRIVATE}
_CALLBACKS = ("callback", "macrocallback")
_PREAMBLE = ("doc", "typedoc", "spec", "impl", "deprecated")
_BUILT_IN = frozenset({
    "after_compile", "before_compile", "compile", "derive", "dialyzer", "enforce_keys", "external_resource",
    "moduledoc", "moduletag", "describetag", "on_load", "optional_callbacks", "tag",
})  # fmt: skip
_FIELD_MACROS = re.compile("field|belongs_to|has_(one|many)|many_to_many|embeds_(one|many)").fullmatch
_DOC_QUOTES = re.compile(rb"""\A@\w+ +(?:~[sS])?["']+|["']+\Z""")
_block, _title, _arguments = one(":do_block"), one(":arguments/#0/:quoted_content"), one(":arguments")
_struct_entries = every(":arguments/:list/*|:arguments/*")


def _draft(walk: Walk, node: Node, name: Node, kind: str, flags: int = 0) -> Draft:
    header = header_of(walk, node, name)
    draft = draft_of(walk, header, name, kind)
    draft.kind, draft.flags = kind, draft.flags | flags
    if node.type == "call" and kind != "field":
        draft.signature = _head(walk, node)
    docs = (text for start, text in reversed(walk.state.items()) if header.first <= start < node.start_byte)
    draft.doc = next(docs, draft.doc)
    walk.state.clear()
    return draft


def _head(walk: Walk, call: Node) -> str:
    """A definition up to its `do`."""
    arguments = _arguments(call) or call
    last = arguments.children[-1]
    ends_in_body = last.type == "keywords" and walk.source.startswith(b"do:", last.start_byte)
    return one_line(walk.source[call.start_byte : last.start_byte if ends_in_body else arguments.end_byte]).rstrip(",")


def _doc(walk: Walk, node: Node) -> str:
    text = walk.source[node.start_byte : node.end_byte]
    return one_line(_DOC_QUOTES.sub(b"", text), LONGEST_DOC) if _DOC_QUOTES.match(text) else ""


def _inside(walk: Walk, index: int, node: Node, parameters: Iterable[Node], seen: Iterable[Node | None]) -> None:
    outer, scope = walk.frame, walk.open_scope()
    walk.frame = replace(body_frame(walk, index), members={}, in_body=False)
    for each in parameters:
        walk.bind(each, None, patterns.declare_local)
    walk.rest(node, seen)
    walk.close_scope(scope)
    walk.frame = outer


def module(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`Shop.Cart` is `Cart` in `Shop`. An implementation is named `Protocol.Type`, so as not to pose as the type."""
    word, written, target = called_word(walk, node), arguments_of(node), target_of(node)
    if not written or written[0].type != "alias" or target is None:
        expressions.call(walk, node, context, kind)
        return
    draft = _draft(walk, node, written[0], "interface" if word == "defprotocol" else "module")
    opening = children_of(_block(node))[:4]
    draft.doc = next((_doc(walk, each) for each in opening if walk.text_of(each).startswith("@moduledoc ")), draft.doc)
    outer = walk.frame
    if word == "defimpl":
        implementer = re.search(r"\bfor: *\[?([\w.]+)", draft.signature)
        around = walk.facts.definitions[outer.parent].name if outer.parent >= 0 else "Any"
        draft.name += f".{implementer[1] if implementer else around}"
    else:
        draft.owner, _, draft.name = draft.name.rpartition(".")
    bases = holders.lower_bases(walk, written[:1] if word == "defimpl" else ())
    walk.frame = replace(holders.type_frame(walk, define(walk, draft)), in_type=False)
    holders.add_bases(walk, *bases)
    walk.rest(node, (target, written[0]))
    walk.frame = outer


def _called(head: Node | None) -> tuple[Node | None, Node | None]:
    """The name in `name(...) when guard` or `name(...) :: type`, and the list of its parameters."""
    while head is not None and head.type == "binary_operator" and expressions.operator(head) in ("when", "::"):
        head = left_of(head)
    name = target_of(head) if head is not None and head.type == "call" else head
    return (name, _arguments(head)) if head and name and name.type == "identifier" else (None, None)


def function(walk: Walk, node: Node, context: Value, kind: int) -> None:
    name, parameters = _called(next(iter(arguments_of(node)), None))
    if name is None or walk.text_of(name) == "unquote":
        expressions.call(walk, node, context, kind)
        return
    draft = _draft(walk, node, name, "macro" if called_word(walk, node).startswith("defmacro") else "function")
    _inside(walk, define(walk, draft), node, children_of(parameters), (target_of(node), name, parameters))


def test(walk: Walk, node: Node, context: Value, kind: int) -> None:
    written, title = arguments_of(node), _title(node)
    if title is None or written[0].named_child_count > 1:
        written = written[1:2] if title else ()
        _inside(walk, -1, node, written, written)
    else:
        given = [each for each in written[1:2] if each.type != "keywords"]
        _inside(walk, define(walk, _draft(walk, node, title, "test")), node, given, (target_of(node), *given))


def struct(walk: Walk, node: Node, context: Value, kind: int) -> None:
    for entry in _struct_entries(node):
        for field in children_of(entry) if entry.type == "keywords" else [entry]:
            if name := field if field.type == "atom" else key_of(field):
                define(walk, _draft(walk, field, name, "field"))
    search(walk, _arguments(node) or node)


def schema(walk: Walk, node: Node, context: Value, kind: int) -> None:
    for entry in children_of(_block(node)):
        if _FIELD_MACROS(called_word(walk, entry)) and (written := arguments_of(entry)) and written[0].type == "atom":
            define(walk, _draft(walk, entry, written[0], "field"))
    expressions.call(walk, node, context, kind)


def attribute(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`@name value` sets a module attribute, and `@name` reads one. Several names are the compiler's own."""
    operand = operand_of(node)
    name = operand and (target_of(operand) or operand)
    if operand is None or name is None or name.type != "identifier":
        search(walk, node)
        return
    word, written = walk.text_of(name), arguments_of(operand)
    declared = _called(written[0])[0] if written else None
    if not written:
        walk.use(word, name.start_point[0] + 1, READ, Name(f"@{word}", walk.frame.scope))
    elif declared and (word in _TYPES or word in _CALLBACKS):
        form = ("type", _TYPES[word]) if word in _TYPES else ("function", Flag.ABSTRACT)
        define(walk, _draft(walk, node, declared, *form))
        walk.rest(operand, (name, declared), TYPE)
    elif word in _PREAMBLE:
        walk.preambles.note_attribute(node, None)
        if word in ("doc", "typedoc") and (text := _doc(walk, node)):
            walk.state[node.start_byte] = text
        if declared and word == "spec":
            expressions.use_function(walk, declared, READ)
        walk.rest(operand, (name, declared), TYPE)
    elif word == "behaviour":
        holders.add_bases(walk, walk.lower(written[0], None, INHERIT))
    else:
        if word not in _BUILT_IN:
            define(walk, _draft(walk, node, name, "constant", Flag.PRIVATE))
        walk.rest(operand, (name,))
