"""Parts of Kotlin's nodes that several constructs pick, and what they keep during a walk."""

from __future__ import annotations

from typing import Final

from msgspec import Struct

from cidx.facts.expressions import Expr
from cidx.lower.flow import Proof, Variable
from cidx.lower.parts import Pick

TYPES: Final = ":user_type,nullable_type,function_type,parenthesized_type,not_nullable_type"
NAME: Final = ":simple_identifier"


class State(Struct):
    constructors: dict[int, dict[str, Variable]] = {}  # the plain parameters of each class, which initialisers see
    negated: set[int] = set()  # where the operands start whose `!` the grammar gave to a whole `&&` or `||`
    receivers: dict[int, tuple[Expr | None, ...]] = {}  # of the lambdas around each object expression, by its start
    proofs: dict[int, Proof] = {}  # of the arguments that are conditions, by their start
    callee: str = ""  # the name of the function whose arguments are being lowered, which labels a lambda
    accessors: set[int] = set()  # where those start that have been lowered with their property


def token(word: str) -> Pick:
    return lambda node: next((child for child in node.children if child.type == word), None)
