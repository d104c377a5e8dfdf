"""Scores of symbols from the votes for them, for their members and for their subtypes."""

from __future__ import annotations

import heapq
import math

from msgspec.structs import replace

from cidx.facts.expressions import Applied, Call, Expr, Imported, Member, Name
from cidx.facts.model import Flag
from cidx.index.store.snapshot import Snapshot
from cidx.query.graph.sampling import FULL_WEIGHT
from cidx.query.graph.survey import Survey
from cidx.query.graph.symbols import Key, Symbol
from cidx.query.graph.votes import WHOLE_VOTE

Scores = dict[Key, tuple[float, Symbol]]

_UNUSED = 0.3  # the files that an unused symbol counts as, so that size and kind still order such symbols
_MEMBER_SHARE = 0.35  # of a member's votes, for its type
_MEMBER_ALONE = 0.5  # a member is worth less to a newcomer than a type or a function that is used as much
_BASE_SHARE = 0.3  # of a type's users, for each of its bases
_MOST_FOLLOWED = 400  # only the top types have their bases looked up, and the top prototypes their bodies
_MOST_WITH_UNUSED = 3000  # with more used symbols than this, unused ones would never be shown
_MOST_HOMONYMS = 12


def score_symbols(snapshot: Snapshot, survey: Survey) -> Scores:
    """Roughly, the number of files that depend on each symbol, weighted by its kind and size."""
    users = {key: votes / (WHOLE_VOTE * FULL_WEIGHT) for key, votes in survey.votes.items()}
    by_path = survey.by_path
    inherited: dict[Key, int] = {}
    for (path, qualified), votes in survey.votes.items():
        symbols = by_path[path].symbols
        if (holder := symbols[qualified].holder) in symbols:
            inherited[path, holder] = inherited.get((path, holder), 0) + votes
    for key, votes in inherited.items():
        users[key] = users.get(key, 0) + _MEMBER_SHARE * votes / (WHOLE_VOTE * FULL_WEIGHT)
    _credit_bases(snapshot, survey, users)
    if len(users) <= _MOST_WITH_UNUSED:
        users = {(path, name): 0.0 for path, provider in by_path.items() for name in provider.symbols} | users
    scores: Scores = {}
    for key, count in users.items():
        symbol = by_path[key[0]].symbols[key[1]]
        scores[key] = (count + _UNUSED) * symbol.weight * (_MEMBER_ALONE if symbol.holder else 1), symbol
    _prefer_bodies(snapshot, scores)
    return scores


def _credit_bases(snapshot: Snapshot, survey: Survey, users: dict[Key, float]) -> None:
    """Whoever depends on a type depends on its bases too."""
    types = [(-count, key) for key, count in users.items() if survey.by_path[key[0]].symbols[key[1]].is_type]
    for negated, key in heapq.nsmallest(_MOST_FOLLOWED, types):
        for base in _bases(snapshot, survey, key):
            users[base] = users.get(base, 0) + _BASE_SHARE * (1 - negated)


def _bases(snapshot: Snapshot, survey: Survey, key: Key) -> list[Key]:
    """For each base, the type of its name that lies nearest."""
    symbol = survey.by_path[key[0]].symbols[key[1]]
    found = []
    for base in snapshot.body(symbol.file).shape(symbol.index).bases:
        offers = survey.offers.get(_name_of(snapshot, symbol, base), ())
        options = [offer.key for offer in offers[: _MOST_HOMONYMS + 1] if offer.key != key and not offer.origin]
        if options and len(offers) <= _MOST_HOMONYMS:
            found.append(min(options, key=lambda other: (-_shared_length(key[0], other[0]), other)))
    return found


def _name_of(snapshot: Snapshot, symbol: Symbol, base: Expr | None) -> str:
    if isinstance(base, Applied | Call):
        base = base.generic if isinstance(base, Applied) else base.callee
    if isinstance(base, Imported):
        return snapshot.interface(symbol.file).imports[base.index].name
    return base.name if isinstance(base, Name | Member) else ""


def _shared_length(first: str, second: str) -> float:
    return next((place for place, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1]), math.inf)


def _prefer_bodies(snapshot: Snapshot, scores: Scores) -> None:
    """Moves the score of a prototype to the one definition that it declares."""
    declared = [(-score, key) for key, (score, symbol) in scores.items() if symbol.is_declaration]
    for _, key in heapq.nsmallest(_MOST_FOLLOWED, declared):
        score, symbol = scores[key]
        files = [file for file in snapshot.defining(symbol.name) if file.role == "source"]
        bodies = [
            (file, index)
            for file in (files if len(files) <= _MOST_HOMONYMS else ())
            for outline in (snapshot.outline(file),)
            for index in outline.named(symbol.name)
            if not outline.definitions[index].flags & (Flag.DECLARATION | Flag.PRIVATE)
            and outline.qualified(index) == key[1]
        ]
        if len(bodies) == 1:
            file, index = bodies[0]
            del scores[key]
            known = scores.get((file.path, key[1]), (0.0, symbol))[0]
            scores[file.path, key[1]] = known + score, replace(symbol, file=file, index=index, is_declaration=False)
