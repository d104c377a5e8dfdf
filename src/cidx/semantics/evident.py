"""Verdicts for languages whose types are only partly known: confirm what is evident, and guess nothing.

Overloads count as one symbol. A name that fits several symbols is name-only for each, and one that fits none is
name-only for all.
"""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from cidx.facts.expressions import Expr, Member, Name, Space
from cidx.facts.files import File
from cidx.facts.model import CALL, CALLABLE_KINDS, IMPORT, INHERIT, TYPE, TYPE_KINDS, WRITE, Flag, Use
from cidx.semantics import verdicts
from cidx.semantics.db import Db
from cidx.semantics.full_names import is_overloadable, is_private
from cidx.semantics.types import in_space, instance_of
from cidx.semantics.values import NAME_ONLY, UNSURE, Meaning, Object, Referent, Symbol, Target, Value, Verdict


def evaluate_type(db: Db, file: File, expr: Expr) -> Value | None:
    """No field or function can hide a name in a type's place."""
    return instance_of(db, db.value(file, replace(expr, space=Space.TYPE))) if isinstance(expr, Name) else None


def is_alias(db: Db, symbol: Symbol) -> bool:
    """An alias of a type that could not be read is still no type of its own."""
    return symbol.definition.kind == "type" and not db.outline(symbol.file).children(symbol.index)


def fits_use(db: Db, symbol: Symbol, use: Use) -> bool:
    """Whether a use of this kind can mean the definition, where a look-up finds several."""
    return use.kind not in (TYPE, INHERIT) or in_space(db, symbol, Space.TYPE) or symbol.definition.kind == "macro"


def fits_call_or_write(db: Db, symbol: Symbol, use: Use) -> bool:
    """`fits_use`, where a property may share its name with a function."""
    if use.kind == WRITE:
        return symbol.definition.kind not in CALLABLE_KINDS
    return symbol.definition.kind != "field" if use.kind == CALL else fits_use(db, symbol, use)


def meaning_of_use(db: Db, file: File, use: Use, fits: Callable[[Db, Symbol, Use], bool] = fits_use) -> Meaning:
    if use.kind in (TYPE, INHERIT) and isinstance(use.target, Name):
        found = db.meaning(file, replace(use.target, space=Space.TYPE))
        if any(each.symbol for each in found):
            return found
    meaning = verdicts.plain_meaning_of_use(db, file, use)
    return tuple(each for each in meaning if not each.symbol or fits(db, each.symbol, use)) or (*meaning, *UNSURE)


def judge(db: Db, target: Target, file: File, use: Use) -> Verdict | None:
    """A call of a class is a use of its constructor."""
    if use.kind == CALL and target.symbol.definition.flags & Flag.CONSTRUCTOR and (owner := db.owner(target.symbol)):
        target = Target((*target.declarations, *db.declarations(owner)))
    verdict = verdicts.weigh(db, target, file, use)
    if verdict is None or verdict.confidence == "name-only":
        return verdict
    meaning = verdicts.meaning_of_use(db, file, use)
    return NAME_ONLY if any(each.symbol and not verdicts.is_target(db, target, each) for each in meaning) else verdict


def judge_overloads(db: Db, target: Target, file: File, use: Use) -> Verdict | None:
    """As `judge`, where arguments whose types are not recorded may lead past what the name finds first."""
    verdict = judge(db, target, file, use)
    meaning = verdicts.meaning_of_use(db, file, use)
    if use.kind == IMPORT:  # it takes every overload, so none is the rival of another
        return Verdict("import") if any(verdicts.is_target(db, target, each) for each in meaning) else verdict
    if verdict is not None or not is_overloadable(target.symbol):
        return verdict
    return NAME_ONLY if any(each.symbol and _may_pass_over(db, each, target.symbol) for each in meaning) else None


def _may_pass_over(db: Db, found: Referent, symbol: Symbol) -> bool:
    is_extension = bool(symbol.definition.owner)
    if not isinstance(found.receiver, Object):
        return is_extension and found.symbol is not None and is_overloadable(found.symbol)
    owner = db.owner(symbol)
    if owner is None:
        return is_extension or found.confidence == "exact"
    return db.is_subtype(found.receiver.symbol, owner)


def unless_private(db: Db, symbol: Symbol, file: File) -> bool:
    """`can_see`, where what is private stays in its file."""
    return file == symbol.file or (not is_private(symbol) and verdicts.is_visible(db, symbol))


def could_be_in_a_path(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    """The leading parts of an import's path are packages, or else types and their values."""
    is_in_a_path = use.kind == IMPORT and isinstance(use.target, Member)
    return not is_in_a_path or symbol.definition.kind in TYPE_KINDS or symbol.definition.kind in ("module", "field")
