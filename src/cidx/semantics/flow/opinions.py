"""What flow says that open uses refer to. Alone it only confirms, since other callers may exist."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from cidx.facts.expressions import Keyword, Member, Name
from cidx.facts.files import File
from cidx.facts.model import Link, Use
from cidx.semantics.conventions import meaning_of_link
from cidx.semantics.db import Db
from cidx.semantics.flow.evaluation import Hooks, of_heirs
from cidx.semantics.flow.solver import Solver
from cidx.semantics.flow.view import View
from cidx.semantics.overrides import reaches
from cidx.semantics.profile import Profile
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import (
    Foreign,
    Meaning,
    Object,
    Referent,
    Symbol,
    Target,
    Unknown,
    Verdict,
    symbols_in,
    with_confidence,
)
from cidx.semantics.verdicts import is_target, meaning_of_use

_STEPS = 10_000  # for all the uses of one query
_STEPS_WITHOUT_FLOW = 5_000  # for one use

Site = tuple[File, Use | Link]


def opinions(resolver: Resolver, target: Target, sites: Sequence[Site]) -> list[Verdict | Referent | None]:
    """For each name-only use: its verdict if the target flows there, or else another member that does."""
    db = resolver.of(target.symbol.file)

    def is_it(meaning: Meaning) -> bool:
        return any(is_target(db, target, each) for each in meaning)

    def is_decided(meaning: Meaning) -> bool:
        return is_it(meaning) or not are_kin(db, [target.symbol, *symbols_in(meaning)])

    asked = [each for each in sites if db.profile.flow and _has_a_receiver(resolver, *each)]
    found = _meanings(resolver, asked, is_decided)

    def opinion(site: Site) -> Verdict | Referent | None:
        meaning = found.get(site, ())
        if is_it(meaning):
            return Verdict("convention" if isinstance(site[1], Link) else "typed")
        if not meaning or any(reaches(db, each, target.symbol) for each in meaning):
            return None
        return min(meaning, key=lambda each: each.symbol is None)

    return [opinion(each) for each in sites]


def flowed_meanings(resolver: Resolver, sites: Sequence[tuple[File, Use]]) -> list[Meaning]:
    """The definitions that flow finds nearest to each use that the resolver leaves open. There may be others."""
    asked = [each for each in sites if _has_a_receiver(resolver, *each) and _is_open(resolver, *each)]
    found = _meanings(resolver, asked, lambda meaning: bool(symbols_in(meaning)))
    return [tuple(each for each in found.get(site, ()) if each.symbol) for site in sites]


def _has_a_receiver(db: Db, file: File, use: Use | Link) -> bool:
    """One that something could flow into. A bare name may have an implicit one, and a keyword has its callee."""
    if isinstance(use, Link):
        return use.place is not None
    if isinstance(use.target, Member):
        return use.target.of is not None
    return isinstance(use.target, Name | Keyword) or db.of(file).profile.is_template


def _is_open(resolver: Resolver, file: File, use: Use) -> bool:
    resolver.memo.allow(_STEPS_WITHOUT_FLOW)
    meaning = meaning_of_use(resolver, file, use)
    is_open = not symbols_in(meaning) and (not meaning or any(isinstance(each.value, Unknown) for each in meaning))
    return is_open and resolver.of(file).profile.flow is not None


def flowing_view(resolver: Resolver, steps: int) -> View:
    def revise(profile: Profile[Db]) -> Profile[Db]:
        return Hooks(view, profile).profile() if profile.flow else profile

    flowing = resolver.revised(revise)
    view = View(resolver, flowing, Solver(flowing.memo, resolver.memo, steps))
    return view


def _meanings(resolver: Resolver, sites: Sequence[Site], is_enough: Callable[[Meaning], bool]) -> dict[Site, Meaning]:
    if not sites:
        return {}
    view = flowing_view(resolver, _STEPS)
    questions = [partial(_meaning, view, file, use) for file, use in sites]
    found = zip(sites, view.solver.answers(questions, is_enough), strict=True)
    resolver.memo.allow(_STEPS)
    return {site: each for site, each in found if each and are_kin(resolver, symbols_in(each))}


def _meaning(view: View, file: File, use: Use | Link) -> Meaning:
    db = view.flowing
    found = meaning_of_link(db, file, use) if isinstance(use, Link) else meaning_of_use(db, file, use)
    if isinstance(use, Use) and isinstance(use.target, Member | Name):
        found += tuple(each for missing in found for each in of_heirs(view, missing, use.target.name))
    sure = tuple(each for each in found if (each.symbol or _is_a_librarys(each)) and each.confidence != "name-only")
    return with_confidence(sure, "typed")


def _is_a_librarys(member: Referent) -> bool:
    return isinstance(member.receiver, Foreign) and not isinstance(member.value, Unknown)


def are_kin(db: Db, members: list[Symbol]) -> bool:
    """Whether all take the place of one member.

    Strangers meet where separate flows have run together, as in a class of containers. Flow cannot tell them apart.
    """
    distinct = list(dict.fromkeys(db.declarations(each)[0] for each in members))
    return len(distinct) < 2 or bool(set.intersection(*(_family_line(db, each) for each in distinct)))


def _family_line(db: Db, member: Symbol) -> set[Symbol]:
    owner = db.owner(member)
    bases = [each.symbol for each in db.lineage(owner) if isinstance(each, Object)] if owner else []
    return {member, *(each for base in bases for each in db.own_members(base, member.name))}
