"""Calls that stand in the blocks of other calls, as the routes of a group and the columns of a table do."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct

from cidx.facts.expressions import Call, Expected, Expr, Index, Local, Member, Name, Special
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.semantics.db import Db
from cidx.semantics.sites import calls_named

_DEEPEST = 40


class Nested(Struct, eq=False):
    name: str
    line: int
    slot: int  # the binding that holds the call
    call: Call
    inside: list[Nested] = []


def nested_calls(db: Db, file: File, names: Iterable[str]) -> list[Nested]:
    """The outermost calls of these names. A call's binding comes before all in it, and its block's after them."""
    found = (
        Nested(call.callee.name, use.line, use.call.index, call)
        for use, call in calls_named(db, file, *names)
        if use.call is not None and isinstance(call.callee, Name | Member)
    )
    outermost: list[Nested] = []
    around: list[tuple[Nested, int]] = []
    for each in sorted(found, key=lambda each: each.slot):
        while around and around[-1][1] < each.slot:
            around.pop()
        (around[-1][0].inside if around else outermost).append(each)
        if each.call.arguments and isinstance(last := each.call.arguments[-1], Local) and len(around) < _DEEPEST:
            around.append((each, last.index))
    return outermost


def slot_of(db: Db, file: File, link: Link) -> int:
    """The binding of the call among whose arguments a string lies, or -1. Equal calls differ by it."""
    place: Expr | None = db.unshared(file, link.place)
    while isinstance(place, Index | Special):
        place = db.unshared(file, place.of if isinstance(place, Index) else next(iter(place.operands), None))
    return place.call.index if isinstance(place, Expected) and isinstance(place.call, Local) else -1


def links_by_slot(db: Db, file: File) -> dict[int, list[Link]]:
    def group() -> dict[int, list[Link]]:
        found: dict[int, list[Link]] = {}
        for link in db.body(file).links:
            found.setdefault(slot_of(db, file, link), []).append(link)
        return found

    return db.memo.get(("links by slot", file), dict[int, list[Link]](), group)
