"""What `self` is at a place, and what its instance variables hold."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.expressions import Member, Name
from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.languages.ruby.vocabulary import HOLDERS, INSTANCE_VARIABLE, runs_on_class
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.values import UNKNOWN, Object, Symbol, Type, Value, union


def holders_around(db: Db, file: File, scope: int) -> list[Symbol]:
    return [each for each in db.enclosing(file, scope) if each.definition.kind in HOLDERS]


def self_at(db: Db, file: File, scope: int) -> Value | None:
    if not (holders := holders_around(db, file, scope)):
        return None
    this = db.self_of(holders[0])
    return Type(this) if runs_on_class(db.symbol(file, scope).definition) else this


def receiver_of(db: Db, file: File, callee: Name | Member) -> Value:
    """What a method is called on."""
    return db.value(file, callee.of) if isinstance(callee, Member) else self_at(db, file, callee.scope) or UNKNOWN


def instance_variables(db: Db, file: File, this: Value | None, name: str) -> Iterator[Symbol]:
    """Where `@name` is assigned for an object or a class, or else outside all classes in a file."""
    instance = this.instance if isinstance(this, Type) else this
    flags = INSTANCE_VARIABLE | (Flag.STATIC if instance is not this else 0)
    ancestors = (each.symbol for each in ancestry(db, instance or UNKNOWN) if isinstance(each, Object))
    holders = [part for each in ancestors for part in db.declarations(each)] if this else [db.symbol(file, -1)]
    for holder in holders:
        assigned = db.memo.get(("assigned", holder.file), dict[tuple[int, str, int], int](), _assigned, db, holder.file)
        if (index := assigned.get((holder.index, name, flags))) is not None:
            yield db.symbol(holder.file, index)


def _assigned(db: Db, file: File) -> dict[tuple[int, str, int], int]:
    definitions = enumerate(db.outline(file).definitions)
    return {(each.parent, each.name, each.flags): index for index, each in definitions if each.flags & Flag.ASSIGNED}


def held(db: Db, file: File, this: Value | None, name: str) -> Value:
    return union(db.value_of(each) for each in instance_variables(db, file, this, name))
