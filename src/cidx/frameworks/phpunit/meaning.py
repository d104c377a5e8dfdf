"""The methods that a test names: its provider of data, the tests that it depends on, and those that it mocks."""

from __future__ import annotations

import re

from cidx.facts.expressions import Member, Space
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.sites import argument_of, type_around
from cidx.semantics.values import UNSURE, Meaning, Object, symbols_in

_TAGS = ("@dataProvider", "@depends")
_MOCKING = frozenset({"method", "onlyMethods", "shouldReceive", "shouldNotReceive", "shouldHaveReceived", "allows"})


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    if file.role != "test" or not link.text.isidentifier():
        return None
    if link.kind in _TAGS or _is_in_an_attribute(db, file, link):
        holder = type_around(db, file, link.line)
        return (
            tuple(each for each in db.member(Object(holder), link.text, Space.FUNCTION) if each.symbol)
            if holder
            else ()
        )
    place = argument_of(db, file, link)
    callee = place.call.callee if place and not place.position and not place.is_key else None
    if not isinstance(callee, Member) or callee.name not in _MOCKING:
        return None
    return UNSURE if all(each.file.store for each in symbols_in(db.meaning(file, callee))) else None


def _is_in_an_attribute(db: Db, file: File, link: Link) -> bool:
    written = rf"""[\[,\s\\](?:DataProvider|Depends)\(\s*['"]{link.text}['"]"""
    is_above = link.line <= db.symbol(file, db.outline(file).enclosing(link.line)).definition.line
    return is_above and bool(re.search(written, db.store.lines(file)[link.line - 1]))


PLUGIN = Plugin[Db](name="phpunit", link=_link)
