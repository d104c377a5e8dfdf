"""A relation names the field at its other end, and a repository's methods name the fields that they query."""

from __future__ import annotations

from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks import serving
from cidx.frameworks.jpa.meaning import repositories
from cidx.frameworks.jpa.meaning.entities import along, related
from cidx.frameworks.spelt import annotations_of
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.signatures import result_of
from cidx.semantics.values import Meaning

_PACKAGES = ("jakarta.persistence", "javax.persistence")


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    """`mappedBy` and `@OrderBy`, on a field or on its getter."""
    if not serving.imports(db, file, _PACKAGES):
        return None
    holder = db.symbol(file, db.outline(file).enclosing(link.line))
    given = (
        each.given("", "value") if each.name == "OrderBy" else each.given("mappedBy")
        for each in annotations_of(db, holder)
    )
    if not any(each and each.line == link.line and each.text == f'"{link.text}"' for each in given):
        return None
    held = db.value_of(holder)
    if holder.definition.kind == "method":
        held = next((result_of(db, each) for each in db.signatures(held)), held)
    return tuple(along(db, related(db, held), link.text.split(".")))


PLUGIN = Plugin[Db](name="jpa", link=_link, named_after=repositories.querying)
