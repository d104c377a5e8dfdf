"""What a free name refers to, and the steps from which a profile makes its `lookup`."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.expressions import Name, Space
from cidx.facts.files import File
from cidx.facts.model import EXTENSION, TYPE_KINDS
from cidx.semantics import modules
from cidx.semantics.db import Db
from cidx.semantics.ownership import extended
from cidx.semantics.types import in_space, present
from cidx.semantics.values import UNSURE, Meaning, Symbol, Unknown, Value, defined_by, with_confidence


def look_up(db: Db, file: File, name: Name) -> Meaning:
    """A lambda's receiver that is not known may have a member of any name, and so leaves room for others."""
    doubt: Meaning = ()
    for written in name.receivers:
        for receiver in present(db, db.value(file, written)):
            if found := _defined_members(db, receiver, file, name):
                return (*found, *doubt)
            if isinstance(receiver, Unknown):
                doubt = UNSURE
    for step in db.profile.lookup:
        if found := within_space(db, step(db, file, name), name.space):
            return (*found, *doubt)
    return next(filter(None, (plugin.free_name(db, file, name) for plugin in db.plugins)), UNSURE)


def within_space(db: Db, meaning: Meaning, space: int) -> Meaning:
    if space == Space.ANY:
        return meaning
    if len(meaning) < 2:
        return _within_space(db, meaning, space)
    return db.memo.get(("space", db, meaning, space), meaning, _within_space, db, meaning, space)


def _within_space(db: Db, meaning: Meaning, space: int) -> Meaning:
    return tuple(each for each in meaning if not each.symbol or in_space(db, each.symbol, space))


def in_scopes(db: Db, file: File, name: Name) -> Meaning:
    """The definitions around the name, outwards."""
    return next(filter(None, (in_holder(db, holder, name) for holder in db.enclosing(file, name.scope))), ())


def in_holder(db: Db, holder: Symbol, name: Name) -> Meaning:
    """What one definition puts in scope. With no implicit receivers, a type's members are seen only from its body."""
    receivers = db.profile.implicit_receivers
    is_hidden = holder.definition.kind in TYPE_KINDS and (receivers is not None or holder.index != name.scope)
    inside = () if is_hidden else defined_by(db.children(holder.file, holder.index, name.name))
    if found := within_space(db, inside, name.space):
        return found
    for receiver in receivers(db, holder) if receivers else ():
        key = ("implicit", receiver, holder.file, name.name, name.space)
        if found := db.memo.get(key, Meaning(), _implicit_members, db, receiver, holder.file, name):
            return found
    return ()


def _implicit_members(db: Db, receiver: Value, file: File, name: Name) -> Meaning:
    """A type's own member is bound by scope, and an inherited one by its type."""
    found = _defined_members(db, receiver, file, name)
    return with_confidence(found, "exact") if all(each.holder == receiver for each in found) else found


def _defined_members(db: Db, receiver: Value, file: File, name: Name) -> Meaning:
    return tuple(each for each in db.member(receiver, name.name, name.space, file) if each.symbol)


def this_and_extended(db: Db, holder: Symbol) -> Iterator[Value]:
    """The implicit receivers: `this` in a type, and what an extension or a member written outside its type is for."""
    definition = holder.definition
    if definition.kind in TYPE_KINDS:
        yield db.self_of(holder)
    elif (function := db.shape(holder).function) and function.receiver is not None:
        yield db.typed(holder.file, function.receiver)
    elif definition.owner or definition.kind == EXTENSION:
        owner = extended(db, holder)
        if owner and not (db.profile.has_namespaces and owner.definition.kind == "module"):
            yield db.self_of(owner)


def top_level(db: Db, file: File, name: Name) -> Meaning:
    return modules.defined_at_top(db, file, name.name)


def imports(db: Db, file: File, name: Name) -> Meaning:
    return modules.imported_as(db, file, modules.bound_imports(db, file), name.name)


def star_imports(db: Db, file: File, name: Name) -> Meaning:
    return modules.starred(db, file, modules.bound_imports(db, file), name.name)


def all_star_imports(db: Db, file: File, name: Name) -> Meaning:
    """As `star_imports`, where none hides another."""
    entries = (entry for entry in modules.bound_imports(db, file) if entry.name == "*")
    found = (each for entry in entries for each in modules.star_member(db, file, entry, name.name))
    return with_confidence(tuple(dict.fromkeys(found)), "import")
