"""Which definitions a use can mean in Rust, by its form."""

from __future__ import annotations

from cidx.facts.expressions import Member, Name, Space
from cidx.facts.files import File
from cidx.facts.model import CALL, CALLABLE_KINDS, TYPE_KINDS, Use
from cidx.languages.rust.vocabulary import FIELD, VARIANT
from cidx.semantics import evident
from cidx.semantics.db import Db
from cidx.semantics.values import NAME_ONLY, Library, Symbol, Target, Verdict

_KINDS = {
    Space.TYPE: TYPE_KINDS | {"module"},
    Space.VALUE: CALLABLE_KINDS | {"constant", "variable", "struct"},
    Space.FUNCTION: frozenset({"method"}),
    Space.MACRO: frozenset({"macro"}),
    FIELD: frozenset({"field"}),
}


def in_space(db: Db, symbol: Symbol, space: int) -> bool:
    definition = symbol.definition
    return definition.kind in _KINDS[space] or (space == Space.TYPE and bool(definition.flags & VARIANT))


def judge(db: Db, target: Target, file: File, use: Use) -> Verdict | None:
    """Our traits may give members to a library's types."""
    verdict = evident.judge(db, target, file, use)
    if verdict is not None or not isinstance(use.target, Member):
        return verdict
    owner = db.owner(target.symbol)
    fits_any_type = owner.definition.kind == "interface" if owner else bool(target.symbol.definition.owner)
    is_foreign = any(isinstance(each.value, Library) for each in db.meaning(file, use.target))
    return NAME_ONLY if fits_any_type and is_foreign else None


def could_be(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    """A bare name is no method, and what is called is no field. A macro may make a field of a bare name."""
    kind, target = symbol.definition.kind, use.target
    if isinstance(target, Member) and (target.space in (FIELD, Space.FUNCTION) or target.of is None):
        return in_space(db, symbol, target.space or FIELD)
    if kind == "method" and use.kind == CALL:
        return not isinstance(target, Name)
    return not (kind == "field" and use.kind == CALL)
