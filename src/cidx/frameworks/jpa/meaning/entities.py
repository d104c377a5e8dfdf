"""An entity's fields, and the paths that lead through its relations."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cidx.semantics.containers import element
from cidx.semantics.db import Db
from cidx.semantics.referents import value_of_referent
from cidx.semantics.types import present
from cidx.semantics.values import UNKNOWN, Object, Referent, Value


def field_of(db: Db, entity: Value, name: str) -> Referent | None:
    """Private ones too, since the framework reads them by reflection."""
    holders = (entity, *db.lineage(entity.symbol)) if isinstance(entity, Object) else ()
    for holder in (each for each in holders if isinstance(each, Object)):
        for member in db.own_members(holder.symbol, name):
            if member.definition.kind == "field":
                return Referent(member, None, "convention", entity, holder)
    return None


def related(db: Db, held: Value) -> Value:
    """The entity that a field of this type leads to, whether it holds one or many."""
    options = (each for option in present(db, held) for each in (option, *present(db, element(db, option))))
    return next((each for each in options if isinstance(each, Object) and not each.symbol.file.store), UNKNOWN)


def beyond(db: Db, field: Referent) -> Value:
    assert field.symbol
    view = db.of(field.symbol.file)
    return related(view, value_of_referent(view, field))


def along(db: Db, entity: Value, names: Sequence[str]) -> Iterator[Referent]:
    """The fields of a path, as far as they are found."""
    for name in names:
        if (field := field_of(db, entity, name)) is None:
            return
        yield field
        entity = beyond(db, field)
