"""A subclass may put any class in its base's attribute, and the base's methods then use that one."""

from __future__ import annotations

from cidx.facts.expressions import Call, Member, This
from cidx.facts.files import File
from cidx.facts.model import Use
from cidx.semantics.db import Db
from cidx.semantics.flow.origins import origins
from cidx.semantics.overrides import overrides
from cidx.semantics.values import CallSite, Symbol, Target, Value, symbols_in

_MOST_DEFINERS = 60  # files, of one attribute's name


def may_be_replaced(db: Db, target: Target, file: File, use: Use) -> bool:
    """Whether `self.store.save` or `self.store_class().save` is the target for some subclass."""
    for origin in origins(db, file, use.target.of) if isinstance(use.target, Member) else ():
        call = db.unshared(file, origin)
        read = db.unshared(file, call.callee) if isinstance(call, Call) else call
        if not isinstance(read, Member) or not isinstance(read.of, This):
            continue
        for field in symbols_in(db.meaning(file, read)):
            held = db.memo.get(("replacements", field), list[Value](), _replacements, db, field)
            made = (db.call(each, CallSite.of(file, call)) if isinstance(call, Call) else each for each in held)
            found = (each for value in made for each in symbols_in(db.member(value, target.symbol.name)))
            if any(each in target.declarations for each in found):
                return True
    return False


def _replacements(db: Db, field: Symbol) -> list[Value]:
    """A declared type binds the subclasses too."""
    is_open = field.definition.kind == "field" and db.shape(field).type is None
    if not is_open or len(db.store.defining(field.name)) > _MOST_DEFINERS:
        return []
    namesakes = (each for each in db.definitions(field.name, field.file) if each != field)
    return [db.value_of(each) for each in namesakes if each.definition.kind == "field" and overrides(db, each, field)]
