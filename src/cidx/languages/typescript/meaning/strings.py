"""Strings that are code: the key in `cart["total"]`, and those that a type picks from another."""

from __future__ import annotations

from cidx.facts.expressions import KEY_OF, Member, Special
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.semantics.db import Db
from cidx.semantics.values import Meaning


def link(db: Db, file: File, written: Link) -> Meaning | None:
    """Most keys of unknown objects are data, so those stay strings."""
    place = written.place
    if written.value is not None or not isinstance(place, Special) or place.name != KEY_OF:
        return None
    return tuple(each for each in db.meaning(file, Member(place.operands[0], written.text)) if each.symbol)
