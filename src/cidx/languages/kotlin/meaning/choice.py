"""Which candidate a use means: the best of the nearest level that has one to fit it."""

from __future__ import annotations

from collections.abc import Iterable

from cidx.facts.expressions import Expr, Member, Name, Space
from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS, Flag
from cidx.languages.kotlin.meaning import candidates
from cidx.semantics import members
from cidx.semantics.conversions import fit
from cidx.semantics.db import Db
from cidx.semantics.extensions import extended_type
from cidx.semantics.overloads import most_specific
from cidx.semantics.referents import value_of_referent
from cidx.semantics.signatures import parameter_for, parameter_type, takes
from cidx.semantics.values import (
    UNSURE,
    Access,
    Callable,
    CallSite,
    Fit,
    Foreign,
    Meaning,
    Namespace,
    Object,
    Referent,
    Text,
    Type,
    meaning_of,
    with_confidence,
)


def resolve(db: Db, file: File, expr: Expr | None, site: CallSite | None = None) -> Meaning | None:
    """None for what is no name of a value or a function."""
    if not isinstance(expr, Name | Member) or expr.space == Space.TYPE:
        return None
    return db.memo.get(("resolved", file, expr, site), UNSURE, _resolve, db, file, expr, site)


def _resolve(db: Db, file: File, expr: Name | Member, site: CallSite | None) -> Meaning:
    if isinstance(expr, Name):
        found, unfit = _nearest(db, candidates.of_name(db, file, expr), site)
        return found or ((*unfit, *UNSURE) if unfit else meaning_of(Namespace((expr.name,), file)))
    meaning: list[Referent] = []
    for receiver, levels in candidates.of_member(db, file, expr):
        found, unfit = _nearest(db, levels, site)
        if found:
            meaning += found
        elif isinstance(receiver, Type) and expr.name == "Companion":
            meaning += meaning_of(receiver)
        elif isinstance(receiver, Foreign | Text) or (isinstance(receiver, Object) and not unfit):
            known = Foreign(db.profile.string_type) if isinstance(receiver, Text) else receiver
            meaning += members.missing(db, known, Access(expr.name, expr.space, file))
        else:
            meaning += (*unfit, *UNSURE)
    return tuple(meaning) or UNSURE


def _nearest(db: Db, levels: Iterable[Meaning], site: CallSite | None) -> tuple[Meaning, Meaning]:
    """What is chosen, after the guesses that may come before it; and, as guesses, those that do not fit."""
    guesses: list[Referent] = []
    unfit: list[Referent] = []
    for level in filter(None, levels):
        if level == UNSURE:
            guesses += level
        elif not (best := _best(db, level, site)):
            unfit += level
        elif all(each.confidence == "name-only" for each in best):
            guesses += best
        else:
            return (*best, *guesses), ()
    doubtful = with_confidence(tuple(unfit), "name-only")
    return ((*guesses, *UNSURE) if guesses else ()), doubtful


def _best(db: Db, level: Meaning, site: CallSite | None) -> Meaning:
    if site is None:
        return _closest_receivers(db, level)
    ways = {each: db.signatures(value_of_referent(db, each)) if each.symbol else [] for each in level}
    fitting = {each: [one for one in functions if _applies(db, one, site)] for each, functions in ways.items()}
    able = _closest_receivers(db, tuple(each for each in level if fitting[each]))
    if not able:
        return tuple(each for each in level if not ways[each] or _is_a_type(each))
    best = most_specific(db, [one for each in able for one in fitting[each]], site)
    return tuple(each for each in able if any(one in best for one in fitting[each]))


def _is_a_type(referent: Referent) -> bool:
    return referent.symbol is not None and referent.symbol.definition.kind in TYPE_KINDS


def _applies(db: Db, function: Callable, site: CallSite) -> bool:
    """An override has the defaults of what it overrides."""
    taken = [parameter_for(db, function.function, site, position) for position in range(len(site.arguments))]
    is_override = function.symbol is not None and function.symbol.definition.flags & Flag.OVERRIDE
    if not (None not in taken if is_override else takes(db, function.function, site)):
        return False
    return all(
        fit(db, parameter_type(db, function, parameter), db.value(site.file, argument)) is not Fit.NO
        for parameter, argument in zip(taken, site.arguments, strict=True)
        if parameter
    )


def _closest_receivers(db: Db, level: Meaning) -> Meaning:
    """Of several extensions, those for the narrowest type."""
    if len(level) < 2:
        return level
    wanted = {each: extended_type(db, each.symbol) for each in level if each.symbol and each.confidence != "name-only"}

    def is_narrower(one: Referent, other: Referent) -> bool:
        own, theirs = wanted.get(one), wanted.get(other)
        return bool(own and theirs and fit(db, theirs, own) is Fit.SUBTYPE and fit(db, own, theirs) is not Fit.SUBTYPE)

    return tuple(each for each in level if not any(is_narrower(other, each) for other in wanted))
