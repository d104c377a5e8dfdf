"""Reading the calls and strings of a file, as plugins do."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cidx.facts.expressions import KEY_OF, Call, Expected, Expr, Index, Literal, Special
from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS, Link, Use
from cidx.semantics.db import Db
from cidx.semantics.values import Symbol, Text


class Argument(NamedTuple):
    """Where a string stands in a call."""

    call: Call
    position: int
    keyword: str
    keys: tuple[str, ...]  # of the containers that it lies in, outermost first; "" for a list's item
    is_key: bool


def calls_named(db: Db, file: File, *names: str) -> Iterator[tuple[Use, Call]]:
    """The calls whose callee is written with one of these last names."""
    body = db.body(file)
    uses = (use for name in names if name in body.names for use in body.uses(name))
    return ((use, call) for use in sorted(uses, key=lambda use: use.line) if (call := body.call_of(use)))


def type_around(db: Db, file: File, line: int) -> Symbol | None:
    around = db.enclosing(file, db.outline(file).enclosing(line))
    return next((each for each in around if each.definition.kind in TYPE_KINDS), None)


def keyword_at(call: Call, position: int) -> str:
    place = position - (len(call.arguments) - len(call.keywords))
    return call.keywords[place] if 0 <= place < len(call.keywords) else ""


def argument(call: Call, position: int | None = None, keyword: str = "") -> Expr | None:
    """The argument that goes by a name, or else by a position."""
    if keyword and keyword in call.keywords:
        return call.arguments[len(call.arguments) - len(call.keywords) + call.keywords.index(keyword)]
    if position is None or position >= len(call.arguments) or keyword_at(call, position):
        return None
    return call.arguments[position]


def text_of(db: Db, file: File, expr: Expr | None) -> str | None:
    """The text of a string, written in place or held by a constant."""
    value = expr if isinstance(expr, Literal) else db.value(file, expr)
    return value.text if isinstance(value, Literal | Text) else None


def argument_of(db: Db, file: File, link: Link) -> Argument | None:
    """The argument that a string is, or lies in."""
    place, keys, is_key = db.unshared(file, link.place), list[str](), False
    if isinstance(place, Special) and place.name == KEY_OF:
        place, is_key = db.unshared(file, place.operands[0]), True
    while isinstance(place, Index):
        keys.append(place.key.text if isinstance(place.key, Literal) else "")
        place = db.unshared(file, place.of)
    if not isinstance(place, Expected) or not isinstance(call := db.unshared(file, place.call), Call):
        return None
    return Argument(call, place.position, keyword_at(call, place.position), tuple(reversed(keys)), is_key)
