"""What a language tells the engine of its syntax."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from msgspec import Struct
from tree_sitter import Node

from cidx.facts.expressions import Builtin, Expr, Instance
from cidx.facts.model import EXTENSION, TYPE_KINDS
from cidx.lower.docs import doc_text
from cidx.lower.frames import Draft
from cidx.lower.parts import Part, Parts

W = TypeVar("W")  # the walk, which holds its table

Value = Expr | None


class Generics(Struct, frozen=True):
    """Where a definition has its type parameters."""

    entries: Parts  # of the definition
    names: Parts  # of an entry, as are the next two
    bounds: Parts = None
    default: Part = None
    clauses: Parts = None  # of the definition: `where T: Bound`
    clause_name: Part = None
    clause_bounds: Parts = None


class TableOf(Struct, Generic[W], frozen=True, eq=False, kw_only=True):
    """Use it as `walk.Table`. A key is a kind of named node, several with spaces between, or a token in quotes."""

    # What each kind of node is: a construct, or any function of that form. Other nodes are searched for names.
    nodes: Mapping[str, Callable[[W, Node, Value, int], Value]]
    # The same for nodes in a place that binds names, from `patterns`; and in a list of parameters, from `functions`.
    patterns: Mapping[str, Callable[[W, Node, Value, Callable[[W, Node, Value], None]], Value]] = {}
    parameters: Mapping[str, Callable[[W, Node], None]] = {}

    # Names
    spelling: Callable[[str], str] | None = None  # the name that an identifier spells, without sigil or quotes
    spaces: Mapping[int, int] = {}  # the `Space` of a name, by the kind of its use
    separates_types: bool = False  # a local variable does not hide a type of its name
    scopes: frozenset[str] = TYPE_KINDS | {"module", EXTENSION}  # kinds of definition that free names record

    # Values
    null: Expr = Instance(Builtin("null"))
    flow_typed: bool = False  # a variable or field with no declared type holds whatever was assigned to it
    assignments_declare: bool = False  # assigning to an unknown name makes a local, until its function ends
    assignments_narrow: bool = False  # a variable with a declared type takes the narrower type of what is assigned
    infers_from_place: bool = False  # the type that a call's place expects helps to type its arguments
    generators: tuple[str, str] | None = None  # the built-in types of a generator, and of an async one

    # Definitions
    comments: frozenset[str] = frozenset()  # those just above a definition are its doc
    attributes: frozenset[str] = frozenset()  # above a definition or at its start: its decorators, and in its span
    modifier_lists: frozenset[str] = frozenset()  # nodes that hold modifiers and attributes
    modifiers: Mapping[str, int] = {}  # words before a definition's name, and the flags that they give
    generics: Generics | None = None
    doc: Callable[[bytes], str] = doc_text  # from the text of the comments
    merges_clauses: bool = False  # neighbouring functions of one name are one definition
    revise: Callable[[W, Draft], None] | None = None  # has the last word on every definition

    state: Callable[[], object] = lambda: None  # makes `walk.state`, for what the language's own code keeps
