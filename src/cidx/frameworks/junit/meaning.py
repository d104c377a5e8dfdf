"""The methods that JUnit's and TestNG's annotations name."""

from __future__ import annotations

from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks import serving
from cidx.frameworks.class_names.meaning import classes_named
from cidx.frameworks.spelt import annotations_of, items
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.sites import type_around
from cidx.semantics.values import Meaning, Object

_NAMING = {"MethodSource": "value", "EnabledIf": "value", "DisabledIf": "value", "Test": "dependsOnMethods"}


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    """A method of the test's own class, or of another, as in `com.shop.Carts#all`."""
    if not serving.imports(db, file, ("org.junit", "org.testng")):
        return None
    test = db.symbol(file, db.outline(file).enclosing(link.line))
    marks = annotations_of(db, test) if link.line <= test.definition.line else []
    given = (each.given(_NAMING[each.name], "") for each in marks if each.name in _NAMING)
    if not any(each.text == f'"{link.text}"' for argument in given for each in items(argument)):
        return None
    other, _, name = link.text.partition("(")[0].rpartition("#")
    holders = classes_named(db, file, other) if other else filter(None, [type_around(db, file, link.line)])
    return tuple(each for holder in holders for each in db.member(Object(holder), name) if each.symbol)


PLUGIN = Plugin[Db](name="junit", link=_link)
