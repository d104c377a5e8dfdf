"""Elixir's facts: what its query leaves to code."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import ClassVar

from tree_sitter import Node

from cidx.facts.expressions import Builtin, Expr, Member, Name, Special
from cidx.facts.model import READ, TYPE, Facts, Flag, Import, Use
from cidx.facts.outline import Outline
from cidx.languages.policy import Language
from cidx.lower.builder import LONGEST_DOC, FactsBuilder, one_line
from cidx.syntax.query import extract_by_query
from cidx.syntax.query.drafts import Draft, ImportDraft, Match, line_of, text_of
from cidx.syntax.query.hooks import Hooks, Lower
from cidx.syntax.query.refile import refile

_ATTRIBUTES = Special("@")  # the receiver of a module attribute, until `finish` gives it a scope
_BUILT_IN_ATTRIBUTES = frozenset({
    "after_compile", "before_compile", "behaviour", "callback", "compile", "deprecated", "derive", "dialyzer", "doc",
    "enforce_keys", "external_resource", "impl", "macrocallback", "moduledoc", "moduletag", "describetag", "on_load",
    "opaque", "optional_callbacks", "spec", "tag", "type", "typedoc", "typep",
})  # fmt: skip
_DOC_ATTRIBUTES = (b"@doc ", b"@typedoc ")
_DOC_QUOTES = re.compile(rb"""\A@\w+ +(?:~[sS])?["']+|["']+\Z""")


class _Elixir(Hooks):
    grammar = "elixir"
    this_words = frozenset()
    own_type_words = frozenset({"__MODULE__"})
    super_words = frozenset()
    modifiers: ClassVar = dict.fromkeys((b"defp", b"defmacrop", b"defguardp", b"defnp", b"@typep"), Flag.PRIVATE)
    merges_clauses = True

    def name(self, text: str) -> str:
        return text.strip(": \n")

    def revise(self, draft: Draft) -> bool:
        node = draft.node
        if draft.kind == "constant":
            return draft.name not in _BUILT_IN_ATTRIBUTES
        if draft.kind == "field":
            return True
        if draft.kind in ("module", "interface"):
            _name_module(draft)
            body = node.children[-1]
            draft.doc = _doc(body.named_children[:4], (b"@moduledoc ",))
        elif draft.name == "unquote":
            return False
        else:
            draft.doc = _doc(_attributes_above(node), _DOC_ATTRIBUTES)
        if node.type == "call":
            draft.signature = _head(node)
            if draft.kind in ("function", "method"):
                draft.kind = "macro" if draft.signature.startswith("defmacro") else "function"
        return True

    def lower(self, node: Node, lower: Lower) -> Expr | None:
        if node.type == "atom":  # an Erlang module
            return Builtin(text_of(node))
        return _ATTRIBUTES if node.type == "@" else None

    def imports(self, match: Match) -> Iterator[ImportDraft]:
        """A module's dotted name is kept whole in `module`. `use` may import, so it counts as `import`."""
        node, how = match["import"][0], text_of(match["_how"][0])
        target, *options = node.named_children[1].named_children
        group = target.child_by_field_name("right") if target.type == "dot" else None
        prefix = text_of(target).partition("{")[0] if group and group.type == "tuple" else ""
        renamed = re.search(r"\bas: *(\w+)", text_of(options[-1])) if options else None
        for name in group.named_children if group and prefix else [target]:
            module = prefix + text_of(name)
            if how in ("import", "use"):
                yield ImportDraft(Import(module, "*", "", line_of(name)), (name,))
            elif not name.is_extra:
                alias = renamed[1] if renamed else module.rpartition(".")[2] if how == "alias" else ""
                yield ImportDraft(Import(module, "", alias, line_of(name)), (name,))

    def finish(self, builder: FactsBuilder, source: bytes) -> None:
        outline = Outline(builder.definitions)
        for name, mentions in builder.mentions.items():
            mentions.others[:] = [_placed(name, use, outline) for use in mentions.others]
        refile(builder, lambda name: name.rpartition(".")[2])


def _placed(name: str, use: Use, outline: Outline) -> Use:
    """An attribute belongs to the module around it, and a name in a typespec is a type's."""
    index = outline.enclosing(use.line)
    if type(use.target) is Member and use.target.of is _ATTRIBUTES:
        return Use(use.line, use.kind, Name(f"@{name}", index))
    if index < 0:
        return use
    around = outline.definitions[index]
    if use.line < around.line:
        return Use(use.line, READ if name == around.name else TYPE, use.target)
    return Use(use.line, TYPE, use.target) if around.kind == "type" or around.flags & Flag.ABSTRACT else use


def _name_module(draft: Draft) -> None:
    """`Shop.Cart` is `Cart` in `Shop`. An implementation is named `Protocol.Type`, so as not to pose as the type."""
    if draft.name == "defimpl":
        protocol = text_of(draft.match["base"][0])
        implementer = re.search(r"\bfor: *\[?([\w.]+)", text_of(draft.node.children[1]))
        draft.name = f"{protocol}.{implementer[1] if implementer else draft.parent.name if draft.parent else 'Any'}"
    else:
        draft.owner, _, draft.name = draft.name.rpartition(".")


def _head(call: Node) -> str:
    """A definition up to its `do`."""
    arguments = call.children[1]
    last = arguments.children[-1]
    ends_in_body = last.type == "keywords" and (last.text or b"").startswith(b"do:")
    end = last.start_byte if ends_in_body else arguments.end_byte
    return one_line((call.text or b"")[: end - call.start_byte]).rstrip(",")


def _attributes_above(node: Node) -> Iterator[Node]:
    above = node.prev_named_sibling
    while above and (above.is_extra or (above.text or b"").startswith((*_DOC_ATTRIBUTES, b"@spec", b"@impl", b"@dep"))):
        yield above
        above = above.prev_named_sibling


def _doc(nodes: Iterable[Node], attributes: tuple[bytes, ...]) -> str | None:
    for node in nodes:
        text = node.text or b""
        if text.startswith(attributes) and _DOC_QUOTES.match(text):
            return one_line(_DOC_QUOTES.sub(b"", text), LONGEST_DOC)
    return None


_HOOKS = _Elixir()


def extract(source: bytes, language: Language) -> Facts:
    return extract_by_query(source, _HOOKS)
