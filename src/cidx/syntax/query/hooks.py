"""What a query-driven language says beyond its query. Every setting and hook has a default."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from tree_sitter import Node, Query

from cidx.facts.expressions import Expr
from cidx.facts.model import Flag, Import
from cidx.lower.builder import FactsBuilder
from cidx.lower.parsers import grammar
from cidx.syntax.query.drafts import Draft, ImportDraft, Match, line_of, text_of

Lower = Callable[[Node | None], Expr | None]

_TYPE_ARGUMENTS = re.compile(r"[<\[(].*", re.DOTALL)
_WORD = re.compile(r"\w+")


class Form(Enum):
    """How a node that is a receiver, a type or a value follows from one of its children."""

    SAME = auto()  # parentheses, a reference, a generic or nullable type
    CALL = auto()  # the result of calling the child
    INSTANCE = auto()  # a value of the type that the child names: `new T`, a cast


class Hooks:
    """Make one instance for each language: it keeps the compiled query, and no state of any file."""

    grammar: str
    queries: tuple[str, ...] = ("query.scm",)  # files beside the subclass's module

    # By node type: the form, and the child as a field's name or an index among the named children.
    forms: ClassVar[Mapping[str, tuple[Form, str | int]]] = {}
    separators: tuple[bytes, ...] = (b".",)
    this_words: frozenset[str] = frozenset({"this"})
    own_type_words: frozenset[str] = frozenset()  # such as `Self`
    outermost_type: Expr | None = None  # what those words mean outside every type
    super_words: frozenset[str] = frozenset({"super"})
    # Words between a definition's start and its name, and the flags that they give it.
    modifiers: ClassVar[Mapping[bytes, int]] = {
        b"private": Flag.PRIVATE,
        b"static": Flag.STATIC,
        b"abstract": Flag.ABSTRACT,
    }
    functions_are_scopes: bool = False  # names and `this` record their function, for rules that ask if it is static
    declaration: bytes = b""  # how a declaration's line starts: brackets left open in mid-edit are closed before one
    merges_clauses: bool = False  # neighbouring functions of one name are one definition

    @cached_property
    def query(self) -> Query:
        folder = Path(sys.modules[type(self).__module__].__file__ or "").parent
        return Query(grammar(self.grammar), "\n".join((folder / name).read_text("utf-8") for name in self.queries))

    def prepare(self, source: bytes) -> bytes:
        """The text to parse. Every offset and line break must stay where it is."""
        return source

    def name(self, text: str) -> str:
        """The name that an identifier spells, without any sigil or quotes."""
        return text

    def declared(self, node: Node, match: Match) -> tuple[Node, Match] | None:
        """The very name in a @name or a @local, with the captures that describe it. None if it declares nothing."""
        return node, match

    def owner(self, node: Node) -> str:
        """The dotted name of the type that an @owner names."""
        return ".".join(_WORD.findall(_TYPE_ARGUMENTS.sub("", text_of(node))))

    def revise(self, draft: Draft) -> bool:
        """Changes a definition, or drops it by returning False. Its `parent` is known and revised already."""
        return True

    def binds(self, name: str) -> bool:
        """Whether a name in a @pattern declares a local, rather than naming a constant or a constructor."""
        return not name[:1].isupper()

    def lower(self, node: Node, lower: Lower) -> Expr | None:
        """The meaning of a receiver, type or value that `forms` cannot express. None leaves it to them."""
        return None

    def imports(self, match: Match) -> Iterable[ImportDraft]:
        """What one match of @import brings in."""
        module, name, alias = (match.get(f"import.{part}", [None])[0] for part in ("module", "name", "alias"))
        taken = "*" if "import.all" in match else text_of(name) if name else ""
        bound = text_of(alias) if alias else taken.strip("*")
        path = text_of(module).strip("\"'<>") if module else ""
        yield ImportDraft(Import(path, taken, bound, line_of(name or match["import"][0])), (name, alias))

    def finish(self, builder: FactsBuilder, source: bytes) -> None:
        """Adds or changes facts after all others are in."""
