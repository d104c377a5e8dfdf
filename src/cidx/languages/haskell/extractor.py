"""Haskell's facts: what its query leaves to code."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import ClassVar

from tree_sitter import Node

from cidx.facts.expressions import Expr, Literal, Special
from cidx.facts.model import Export, Facts, Flag, Import
from cidx.languages.haskell.vocabulary import ALL_CHILDREN, QUALIFIER, WHOLE_MODULE
from cidx.languages.policy import Language
from cidx.lower.blanking import blanked
from cidx.lower.builder import FactsBuilder, one_line
from cidx.syntax.query import extract_by_query
from cidx.syntax.query.drafts import Draft, ImportDraft, Match, last_line_of, line_of, text_of
from cidx.syntax.query.hooks import Hooks, Lower

_DIRECTIVE = re.compile(rb"(?m)^#(?:.*\\\n)*.*")
_COMMENT = re.compile(rb"--(?![!$%&*+./<=>?@\\^|~:])[^\n]*|\{-.*?(?:-\}|\Z)", re.DOTALL)
_HEADER = re.compile(rb"^module\s+[\w.]+\s*\((.*?)\)\s*where\b", re.DOTALL | re.MULTILINE)
_LONGEST_HEADER = 100_000
_EXPORTED_MODULE = re.compile(r"\bmodule\s+([\w.]+)")
_EXPORTED_NAME = re.compile(r"\w[\w']*+(?!\.)|(?<=\()[^\w\s(),]+(?=\))")
_WITH_CHILDREN = re.compile(r"(\w[\w']*+)\s*\(\s*\.\.\s*\)")
_TYPE_NAME = re.compile(r"(?:[A-Z]\w*\.)*([A-Z][\w']*)")


class _Haskell(Hooks):
    grammar = "haskell"
    separators = ()
    this_words = frozenset()
    super_words = frozenset()
    modifiers: ClassVar = {}
    merges_clauses = True

    def prepare(self, source: bytes) -> bytes:
        """The grammar skips every `#else` branch. Without the directives, each branch is read."""
        return _DIRECTIVE.sub(lambda line: blanked(line[0]), source)

    def name(self, text: str) -> str:
        return text.strip("() ") or text

    def owner(self, node: Node) -> str:
        text = text_of(node)
        if text.startswith("["):
            return "List"
        named = _TYPE_NAME.search(text)
        return named[1] if named else "Tuple" if text.startswith("(") else text

    def binds(self, name: str) -> bool:
        return name[:1].islower() or name.startswith("_")

    def revise(self, draft: Draft) -> bool:
        node, parent = draft.node, draft.parent
        if node.parent and node.parent.type == "local_binds":
            return False
        if draft.kind == "field" and parent and parent.kind == "constructor":
            draft.parent = parent.parent
        if node.type == "signature" and parent and parent.kind == "interface":
            draft.flags = draft.flags & ~Flag.DECLARATION | Flag.ABSTRACT
        if body := node.child_by_field_name("match") or node.child_by_field_name("declarations"):
            draft.match["body"] = [body]
        elif node.type == "signature":
            draft.signature = one_line(_COMMENT.sub(b" ", node.text or b""))
        draft.end_line = _last_line_of_code(node)
        return True

    def lower(self, node: Node, lower: Lower) -> Expr | None:
        if node.type == "module":
            return Special(QUALIFIER, (Literal(text_of(node).rstrip(".")),))
        if node.type in ("parens", "apply"):
            return lower(node.named_child(0))
        return None

    def imports(self, match: Match) -> Iterator[ImportDraft]:
        """The module under its qualifier, and then each name that can be used without it."""
        node = match["import"][0]
        if (module_node := node.child_by_field_name("module")) is None:
            return
        module, line = text_of(module_node), line_of(node)
        words = {child.type for child in node.children}
        yield ImportDraft(Import(module, "", text_of(node.child_by_field_name("alias") or module_node), line))
        listed = node.child_by_field_name("names")
        is_open = "qualified" not in words
        if is_open and (listed is None or "hiding" in words):
            yield ImportDraft(Import(module, "*", "", line))
        elif is_open and listed:
            for parent in _WITH_CHILDREN.findall(text_of(listed)):
                yield ImportDraft(Import(module, parent + ALL_CHILDREN, "", line))
        for name in _listed_names(listed) if listed else ():
            text = self.name(text_of(name))
            alias = text if is_open and "hiding" not in words else ""
            yield ImportDraft(Import(module, text, alias, line_of(name)), (name,))

    def finish(self, builder: FactsBuilder, source: bytes) -> None:
        if header := _HEADER.search(_COMMENT.sub(b" ", source[:_LONGEST_HEADER])):
            listed = header[1].decode(errors="replace")
            names = (
                *(WHOLE_MODULE + module for module in _EXPORTED_MODULE.findall(listed)),
                *(parent + ALL_CHILDREN for parent in _WITH_CHILDREN.findall(listed)),
                *_EXPORTED_NAME.findall(_EXPORTED_MODULE.sub("", listed)),
            )
            builder.exports += (Export(name, None) for name in names)


def _listed_names(node: Node) -> Iterator[Node]:
    for child in node.named_children:
        if child.type in ("variable", "name", "constructor", "operator", "constructor_operator"):
            yield child
        else:
            yield from _listed_names(child)


def _last_line_of_code(node: Node) -> int:
    """Layout makes a declaration run on over the comments that follow it."""
    while code := [child for child in node.children if not child.is_extra and child.end_byte > child.start_byte]:
        node = code[-1]
    return last_line_of(node)


_HOOKS = _Haskell()


def extract(source: bytes, language: Language) -> Facts:
    return extract_by_query(source, _HOOKS)
