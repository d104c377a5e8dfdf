"""Every place in the repository that may set an attribute of some name, besides the definitions of that name."""

from __future__ import annotations

from typing import NamedTuple

from cidx.facts.expressions import Call, Expr, Keyword, Member, Name, This
from cidx.facts.files import File
from cidx.facts.model import WRITE, Link
from cidx.semantics.db import Db
from cidx.semantics.opaque import Lent
from cidx.semantics.sites import argument, argument_of
from cidx.semantics.types import present
from cidx.semantics.values import Object, Symbol

_MOST_FILES = 160
_FILES_PER_STEP = 2


class Write(NamedTuple):
    """None stands for an object or a value that could be any."""

    file: File
    receiver: Expr | None
    value: Expr | None
    is_indirect: bool = False  # a keyword or a string, which only a class that takes any attribute would turn into one


def writes_to(db: Db, name: str, like: File) -> list[Write]:
    anything = [Write(like, None, None)]
    files = [each for each in db.store.mentioning(name) if db.family(each) == db.family(like)]
    if len(files) > _MOST_FILES or any(each.problem for each in files):
        return anything
    return db.memo.get(("writes", name, db.family(like)), anything, _writes_to, db, name, files)


def _writes_to(db: Db, name: str, files: list[File]) -> list[Write]:
    db.memo.steps += len(files) // _FILES_PER_STEP
    found = []
    for file in files:
        body = db.body(file)
        for use in body.uses(name):
            if use.kind == WRITE and isinstance(use.target, Member):
                if use.value or not isinstance(use.target.of, This):  # or else it is among its field's values
                    found.append(Write(file, use.target.of, use.value))
            elif isinstance(use.target, Keyword) and any(each.value != Lent() for each in db.meaning(file, use.target)):
                call = db.unshared(file, use.target.call)
                found.append(Write(file, None, argument(call, keyword=name) if isinstance(call, Call) else None, True))
        for link in body.links if body.may_link(name) else ():
            if link.text == name:
                found += _by_string(db, file, link)
    return found


def _by_string(db: Db, file: File, link: Link) -> list[Write]:
    """As `setattr` and `patch.object` take it. Another string may find its way to a `setattr` of its file."""
    place = argument_of(db, file, link)
    if place and place.position == 1 and not place.keys and isinstance(callee := place.call.callee, Name | Member):
        if callee.name in ("setattr", "__setattr__", "object"):
            return [Write(file, argument(place.call, 0), argument(place.call, 2))]
        if callee.name in ("getattr", "hasattr"):
            return []
    return [Write(file, None, None, "setattr" not in db.body(file).names)]


def may_land_on(db: Db, write: Write, classes: set[Symbol]) -> bool:
    """`classes` holds all that an object can be an instance of."""
    if write.is_indirect:
        return False
    receivers = present(db, db.value(write.file, write.receiver))
    return not receivers or any(not isinstance(each, Object) or each.symbol in classes for each in receivers)
