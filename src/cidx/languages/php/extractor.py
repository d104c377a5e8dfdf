"""Php's facts: what its query leaves to code."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from tree_sitter import Node

from cidx.facts.expressions import Expr, Literal, Name, Special
from cidx.facts.model import KIND_BITS, Facts, Flag, Import
from cidx.languages.php.docblocks import add_documented_types
from cidx.languages.php.vocabulary import NAMESPACE
from cidx.languages.policy import Language
from cidx.lower.builder import FactsBuilder
from cidx.syntax.query import extract_by_query
from cidx.syntax.query.drafts import Draft, ImportDraft, Match, line_of, text_of
from cidx.syntax.query.hooks import Form, Hooks, Lower
from cidx.syntax.query.refile import refile


class _Php(Hooks):
    grammar = "php"
    declaration = rb"(?:function|class|interface|trait|public|private|protected|final|abstract)\b"
    separators = ()
    this_words = frozenset({"$this"})
    own_type_words = frozenset({"self", "static"})
    super_words = frozenset({"parent"})
    forms: ClassVar = {
        "named_type": (Form.SAME, 0),
        "optional_type": (Form.SAME, 0),
        "parenthesized_expression": (Form.SAME, 0),
        "qualified_name": (Form.SAME, -1),
        "object_creation_expression": (Form.INSTANCE, 0),
        "function_call_expression": (Form.CALL, "function"),
        "member_call_expression": (Form.CALL, "name"),
        "nullsafe_member_call_expression": (Form.CALL, "name"),
        "scoped_call_expression": (Form.CALL, "name"),
    }

    def revise(self, draft: Draft) -> bool:
        draft.name = draft.name.removeprefix("$")
        if draft.name == "__construct":
            draft.flags |= Flag.CONSTRUCTOR
        if draft.node.type == "property_promotion_parameter" and draft.parent:
            draft.flags = draft.flags & ~Flag.LOCAL | draft.parent.flags & Flag.LOCAL
            draft.parent = draft.parent.parent
        if draft.kind == "method" and draft.node.child_by_field_name("body") is None:
            draft.flags |= Flag.ABSTRACT
        if draft.kind in ("function", "class") and not draft.flags & Flag.ANONYMOUS:
            draft.flags &= ~Flag.LOCAL  # wherever they are declared, they belong to the namespace
        return True

    def lower(self, node: Node, lower: Lower) -> Expr | None:
        if node.type in ("namespace_name", "\\") and node.parent:
            written = text_of(node.parent)
            return Special(NAMESPACE, (Literal(written[: written.rfind("\\") + 1]),))
        return None

    def imports(self, match: Match) -> Iterator[ImportDraft]:
        node = match["import"][0]
        group = node.child_by_field_name("body")
        prefix = "".join(f"{text_of(child)}\\" for child in node.named_children if child.type == "namespace_name")
        for clause in (group or node).named_children:
            if clause.type == "namespace_use_clause" and (path := clause.named_child(0)):
                module, _, name = (prefix + text_of(path)).lstrip("\\").rpartition("\\")
                alias = clause.child_by_field_name("alias")
                entry = Import(module, name, text_of(alias) if alias else name, line_of(clause))
                yield ImportDraft(entry, (path, alias))

    def finish(self, builder: FactsBuilder, source: bytes) -> None:
        for name, mentions in builder.mentions.items():
            if name.startswith("$"):  # a variable needs no declaration, and is never a definition
                mentions.bound.extend(mentions.free)
                mentions.bound.extend(use.line << KIND_BITS for use in mentions.others if type(use.target) is Name)
                mentions.free.clear()
                mentions.others[:] = [use for use in mentions.others if type(use.target) is not Name]
        add_documented_types(builder, source)
        refile(builder, lambda name: name.removeprefix("$"))


_HOOKS = _Php()


def extract(source: bytes, language: Language) -> Facts:
    return extract_by_query(source, _HOOKS)
