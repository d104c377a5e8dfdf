"""Where the walk is: in which definition, and in which function."""

from __future__ import annotations

from typing import Final, NamedTuple

from msgspec import Struct
from tree_sitter import Node

from cidx.facts.expressions import Expr, Parameter
from cidx.lower.flow import Variable

ASYNC: Final = 1 << 30  # among a table's modifiers. It goes into the signature, and is not stored as a flag


class Activation(Struct, eq=False):
    """What has been seen of one function so far."""

    itself: Expr | None = None  # what tells the types of its bare parameters
    receiver: Expr | None = None  # if set, the first parameter holds this, and is no part of the signature
    receiver_type: Expr | None = None  # as written for that parameter, or for an extension
    parameters: list[Parameter] = []
    passing: int = 0  # of the parameters still to come
    pending: list[tuple[Node, Expr | None, Expr | None]] | None = None  # parameters to bind after the signature
    returns: Expr | None = None  # the declared type
    expected: Expr | None = None  # a value of the type that it is to return
    results: list[Expr | None] = []
    yields: list[Expr | None] = []
    loops: int = 0  # that are open


class FieldWrite(NamedTuple):
    """One `self.name = value`. Which of them defines the field is known when the type ends."""

    line: int
    end_line: int
    signature: str
    type: Expr | None
    value: Expr | None
    in_constructor: bool


class Frame(Struct, eq=False):
    """The inside of a file, a definition or a lambda. An inner one starts as a copy of the one around it."""

    names: dict[str, Variable]
    function: Activation
    parent: int = -1  # the definition in which new ones lie
    scope: int = -1  # from which free names are looked up
    holder: int = -1  # the innermost type
    owner: str = ""  # the type to which an extension gives its definitions
    placement: int = 0  # the flags that a definition gets from standing here
    in_body: bool = False  # variables are locals, and the names of definitions are bound here and now
    in_type: bool = False  # functions are methods, and variables are fields
    this: Expr | None = None
    own_type: Expr | None = None  # `Self`
    receivers: tuple[Expr | None, ...] = ()  # of the lambdas around, innermost first
    visible: dict[str, Variable] | None = None  # what functions in here see, where a type's body has names of its own
    members: dict[str, int] = {}  # the latest definition of each name in the innermost file or type
    field_writes: dict[str, list[FieldWrite]] | None = None  # of the innermost type


class Draft(Struct, eq=False):
    """A definition, while a language may still change it."""

    node: Node
    name_node: Node | None
    name: str
    kind: str
    flags: int
    start_line: int
    end_line: int
    signature: str
    doc: str
    owner: str
    decorators: tuple[Expr | None, ...]
