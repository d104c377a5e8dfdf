"""What flow says that open uses refer to. It only ever adds to what the resolver has found."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from cidx.facts.expressions import Keyword, Member, Name
from cidx.facts.files import File
from cidx.facts.model import Use
from cidx.semantics.db import Db
from cidx.semantics.flow.evaluation import Hooks, of_heirs
from cidx.semantics.flow.solver import Solver
from cidx.semantics.flow.view import View
from cidx.semantics.profile import Profile
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import Meaning, Object, Symbol, Target, Unknown, Verdict, symbols_in, with_confidence
from cidx.semantics.verdicts import is_target, meaning_of_use

_STEPS = 24_000  # for all the uses of one query
_STEPS_WITHOUT_FLOW = 5_000  # for one use

Site = tuple[File, Use]


def confirmations(resolver: Resolver, target: Target, sites: Sequence[Site]) -> list[Verdict | None]:
    """For each use that is name-only so far, the verdict if an object that has the target flows into it."""
    db = resolver.of(target.symbol.file)

    def is_it(meaning: Meaning) -> bool:
        return any(is_target(db, target, each) for each in meaning)

    def is_decided(meaning: Meaning) -> bool:
        return is_it(meaning) or not _are_kin(db, [target.symbol, *symbols_in(meaning)])

    if db.profile.flow is None:
        return [None] * len(sites)
    return [Verdict("typed") if is_it(each) else None for each in _meanings(resolver, sites, is_decided)]


def flowed_meanings(resolver: Resolver, sites: Sequence[Site]) -> list[Meaning]:
    """The definitions that flow finds nearest to each use that the resolver leaves open. There may be others."""
    asked = [index for index, site in enumerate(sites) if _is_open(resolver, *site)]
    found = dict(zip(asked, _meanings(resolver, [sites[each] for each in asked], bool), strict=True))
    return [found.get(index, ()) for index in range(len(sites))]


def _is_open(resolver: Resolver, file: File, use: Use) -> bool:
    resolver.memo.allow(_STEPS_WITHOUT_FLOW)
    meaning = meaning_of_use(resolver, file, use)
    is_open = not symbols_in(meaning) and (not meaning or any(isinstance(each.value, Unknown) for each in meaning))
    return is_open and resolver.of(file).profile.flow is not None


def _meanings(resolver: Resolver, sites: Sequence[Site], is_enough: Callable[[Meaning], bool]) -> list[Meaning]:
    if not sites:
        return []

    def revise(profile: Profile[Db]) -> Profile[Db]:
        return Hooks(view, profile).profile() if profile.flow else profile

    flowing = resolver.revised(revise)
    view = View(resolver, flowing, Solver(flowing.memo, resolver.memo, _STEPS))
    questions = [partial(_meaning, view, file, use) for file, use in sites]
    found = [each or () for each in view.solver.answers(questions, is_enough)]
    resolver.memo.allow(_STEPS)
    return [each if _are_kin(resolver, symbols_in(each)) else () for each in found]


def _meaning(view: View, file: File, use: Use) -> Meaning:
    found = meaning_of_use(view.flowing, file, use)
    if isinstance(use.target, Member | Name):
        found += tuple(each for missing in found for each in of_heirs(view, missing, use.target.name))
    elif not isinstance(use.target, Keyword) and not view.plain.of(file).profile.is_template:
        return ()
    sure = tuple(each for each in found if each.symbol and each.confidence != "name-only")
    return with_confidence(sure, "typed")


def _are_kin(db: Db, members: list[Symbol]) -> bool:
    """Whether all take the place of one member. Strangers meet where flows that are really apart have run together,
    as in a class of containers, and then flow cannot tell which is meant."""
    distinct = list(dict.fromkeys(db.declarations(each)[0] for each in members))
    return len(distinct) < 2 or bool(set.intersection(*(_family_line(db, each) for each in distinct)))


def _family_line(db: Db, member: Symbol) -> set[Symbol]:
    owner = db.owner(member)
    bases = [each.symbol for each in db.lineage(owner) if isinstance(each, Object)] if owner else []
    return {member, *(each for base in bases for each in db.own_members(base, member.name))}
