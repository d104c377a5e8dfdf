"""Ruby's facts: what its query leaves to code."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from tree_sitter import Node

from cidx.facts.expressions import Expr, Instance
from cidx.facts.model import Facts, Flag, Import
from cidx.languages.policy import Language
from cidx.languages.ruby.vocabulary import TOP_LEVEL
from cidx.lower.builder import FactsBuilder, one_line
from cidx.syntax.query import extract_by_query
from cidx.syntax.query.drafts import Draft, ImportDraft, Match, line_of, text_of
from cidx.syntax.query.hooks import Form, Hooks, Lower
from cidx.syntax.query.refile import refile


class _Ruby(Hooks):
    grammar = "ruby"
    separators = (b".", b"::")
    this_words = frozenset({"self"})
    super_words = frozenset()
    functions_are_scopes = True
    modifiers: ClassVar = {}
    forms: ClassVar = {"parenthesized_statements": (Form.SAME, -1)}

    def name(self, text: str) -> str:
        return text.removeprefix(":")

    def revise(self, draft: Draft) -> bool:
        parent, node = draft.parent, draft.node
        if draft.kind == "function" and parent and parent.kind == "module":
            draft.kind = "method"
        if draft.kind in ("method", "field") and _is_in_singleton_class(node):
            draft.flags |= Flag.STATIC
        if draft.kind == "module" and _only_wraps(node):
            draft.flags |= Flag.DECLARATION
        if draft.name == "initialize":
            draft.flags |= Flag.CONSTRUCTOR
        if node.type in ("class", "module", "method", "singleton_method"):
            field = node.child_by_field_name
            header = field("superclass") or field("parameters") or field("name") or draft.name_node
            draft.signature = one_line((node.text or b"")[: header.end_byte - node.start_byte])
        return True

    def lower(self, node: Node, lower: Lower) -> Expr | None:
        if node.type == "::":
            return TOP_LEVEL
        if node.type != "call" or (method := node.child_by_field_name("method")) is None:
            return None
        receiver = node.child_by_field_name("receiver")
        return Instance(lower(receiver)) if receiver and method.text == b"new" else None

    def imports(self, match: Match) -> Iterator[ImportDraft]:
        module = match["import.module"][0]
        prefix = "./" if match["_how"][0].text == b"require_relative" else ""
        yield ImportDraft(Import(prefix + text_of(module), "*", "", line_of(module)))

    def finish(self, builder: FactsBuilder, source: bytes) -> None:
        refile(builder, lambda name: name.lstrip("@"))


def _only_wraps(module: Node) -> bool:
    """Whether a module is opened here just to hold classes and other modules."""
    body = module.child_by_field_name("body")
    return body is not None and all(child.type in ("class", "module", "comment") for child in body.named_children)


def _is_in_singleton_class(node: Node) -> bool:
    """Whether a member stands in `class << self`, perhaps behind `private`."""
    around = node.parent
    while around and around.type in ("body_statement", "argument_list", "call", "if", "then", "else"):
        around = around.parent
    return around is not None and around.type == "singleton_class"


_HOOKS = _Ruby()


def extract(source: bytes, language: Language) -> Facts:
    return extract_by_query(source, _HOOKS)
