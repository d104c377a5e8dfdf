"""Which sort of definition a use can mean: properties and functions share names, and arguments name properties."""

from __future__ import annotations

from cidx.facts.expressions import Call, Expr, Keyword, Local, Member, Name, Space, Special
from cidx.facts.files import File
from cidx.facts.model import CALL, CALLABLE_KINDS, TYPE_KINDS, Use
from cidx.languages.kotlin.vocabulary import IN_CONSTRUCTOR, INVOKED
from cidx.semantics import evident
from cidx.semantics.db import Db
from cidx.semantics.types import present
from cidx.semantics.values import UNSURE, Meaning, Object, Referent, Symbol, Type, Unknown, Value, defined_by


def in_space(db: Db, symbol: Symbol, space: int) -> bool | None:
    """A class is called to construct it and read for its companion. A property is called if its value can be."""
    kind = symbol.definition.kind
    if space == Space.VALUE:
        return kind not in CALLABLE_KINDS
    if space == Space.FUNCTION:
        return kind in CALLABLE_KINDS or kind in TYPE_KINDS or _may_be_called(db, db.value_of(symbol))
    return None


def _may_be_called(db: Db, value: Value) -> bool:
    return any(isinstance(each, Unknown) or db.signatures(each) for each in present(db, value))


def refer(db: Db, file: File, expr: Expr) -> Meaning | None:
    if isinstance(expr, Keyword):
        return _named_argument(db, file, expr)
    if not isinstance(expr, Special) or expr.name != INVOKED:
        return None
    local, function = expr.operands
    held = db.value(file, local)
    if db.signatures(held):
        line = db.body(file).binding(local.index).line if isinstance(local, Local) else 0
        return (Referent(value=held, declared_at=(file, line) if line else None),)
    return db.meaning(file, function)


def _named_argument(db: Db, file: File, keyword: Keyword) -> Meaning:
    """One of a constructor, or of a data class's `copy`, may name a property."""
    call = db.unshared(file, keyword.call)
    callee = call.callee if isinstance(call, Call) else None
    if isinstance(callee, Member) and callee.name == "copy":
        made = present(db, db.value(file, callee.of))
    else:
        made = [each.instance for each in present(db, db.value(file, callee)) if isinstance(each, Type)]
    members = (each for one in made if isinstance(one, Object) for each in db.own_members(one.symbol, keyword.name))
    return defined_by(filter(_is_in_constructor, members), "typed") or UNSURE


def _is_in_constructor(symbol: Symbol) -> bool:
    return symbol.file.language == "kotlin" and bool(symbol.definition.flags & IN_CONSTRUCTOR)


def could_be(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    if not isinstance(use.target, Keyword):
        return evident.could_be_in_a_path(db, symbol, file, use)
    call, owner = db.unshared(file, use.target.call), db.parent(symbol)
    callee = call.callee if isinstance(call, Call) else None
    if owner is None or not _is_in_constructor(symbol):
        return False
    return not isinstance(callee, Name | Member) or callee.name in ("copy", owner.name)


def meaning_of_use(db: Db, file: File, use: Use) -> Meaning:
    return evident.meaning_of_use(db, file, use, _fits)


def _fits(db: Db, symbol: Symbol, use: Use) -> bool:
    """`Job()` calls the function that shares its name with the interface."""
    is_constructing = use.kind == CALL and symbol.definition.kind == "interface"
    return not is_constructing and evident.fits_call_or_write(db, symbol, use)
