"""The facts of a shell script: what its query leaves to code."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import ClassVar

from msgspec import structs
from tree_sitter import Node

from cidx.facts.model import Facts, Import
from cidx.languages.policy import Language
from cidx.lower.builder import FactsBuilder
from cidx.syntax.query import extract_by_query
from cidx.syntax.query.drafts import Draft, ImportDraft, Match, line_of, text_of
from cidx.syntax.query.hooks import Hooks

_BATS_TEST = re.compile(rb"(?m)^([ \t]*)(@test[ \t]+(.+?)[ \t]*)(?=\{[ \t]*(?:#.*)?$|\{ .*\}$)")
_TITLE = re.compile(r"""@test\s+["']?(.*?)["']?$""")
_FOLDER_BY_VARIABLE = re.compile(r".*(?:\$\w+|[})`])/")


class _Shell(Hooks):
    grammar = "bash"
    separators = ()
    this_words = frozenset()
    super_words = frozenset()
    modifiers: ClassVar = {}

    def prepare(self, source: bytes) -> bytes:
        """A Bats test becomes a function, which `finish` names after its title."""
        return _BATS_TEST.sub(lambda test: test[1] + b"_()".ljust(len(test[2])), source)

    def declared(self, node: Node, match: Match) -> tuple[Node, Match] | None:
        """Outside a function, `declare` makes a global."""
        around: Node | None = node
        while "local" in match and around and around.type != "function_definition":
            around = around.parent
        return (node, match) if around else None

    def imports(self, match: Match) -> Iterator[ImportDraft]:
        path = _FOLDER_BY_VARIABLE.sub("", text_of(match["import.module"][0]).replace('"', "").replace("'", ""))
        yield ImportDraft(Import(path, "*", "", line_of(match["import"][0])))

    def revise(self, draft: Draft) -> bool:
        draft.flags = 0  # a function is global wherever it is defined
        return True

    def finish(self, builder: FactsBuilder, source: bytes) -> None:
        for index, definition in enumerate(builder.definitions):
            if title := _TITLE.match(definition.signature):
                builder.definitions[index] = structs.replace(definition, name=title[1], kind="test")


_HOOKS = _Shell()


def extract(source: bytes, language: Language) -> Facts:
    return extract_by_query(source, _HOOKS)
