"""Scores around a focus: its own symbols first, then what they use and what uses them."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

from cidx.facts.files import File
from cidx.index.store.snapshot import Snapshot
from cidx.query.graph.centrality import Scores
from cidx.query.graph.sampling import is_code
from cidx.query.graph.survey import Survey
from cidx.query.graph.symbols import Key, Symbol, read_provider
from cidx.query.graph.votes import WHOLE_VOTE, User, cast_vote, read_user

# How close a symbol is to a seed.
_NAMED = 100.0  # it is the seed
_IN_FILE = 12.0  # it is in the seed, or around it
_USED = 4.0  # by the seed
_USING = 3.0  # the seed
_BESIDE = 0.6  # elsewhere in the seed's file
_ELSEWHERE = 0.02

_LEAST_VOTE = WHOLE_VOTE // 6
_MEMBER = 0.4
_MOST_DEPENDENTS = 150
_MAIN_SYMBOLS = 3


class Seed(NamedTuple):
    file: File
    definition: int  # an index, or -1 for the whole file
    strength: float = 1.0


def refocus(snapshot: Snapshot, survey: Survey, scores: Scores, seeds: list[Seed]) -> Scores:
    """Closeness to the seeds decides, and centrality orders the equally close."""
    closeness: dict[Key, float] = {}
    symbols = {key: symbol for key, (_, symbol) in scores.items()}

    def lift(key: Key, symbol: Symbol, amount: float) -> None:
        symbols.setdefault(key, symbol)
        closeness[key] = max(closeness.get(key, 0), amount)

    for seed in seeds:
        own = _own_symbols(snapshot, survey, seed)
        for key, symbol, amount in own:
            lift(key, symbol, amount * seed.strength)
        for key, sureness in _used_by(snapshot, survey, seed):
            lift(key, survey.by_path[key[0]].symbols[key[1]], _USED * sureness * seed.strength)
        central = sorted(own, key=lambda entry: (-entry[2], -scores.get(entry[0], (0,))[0], entry[0]))
        for key, symbol, _ in central[: _MAIN_SYMBOLS if seed.definition < 0 else 1]:
            for other, found, sureness in _using(snapshot, survey, key, symbol.name):
                lift(other, found, _USING * sureness * seed.strength)
    return {
        key: (closeness.get(key, _ELSEWHERE) * (1 + math.log1p(scores.get(key, (0,))[0]) / 3), symbol)
        for key, symbol in symbols.items()
    }


def _own_symbols(snapshot: Snapshot, survey: Survey, seed: Seed) -> list[tuple[Key, Symbol, float]]:
    path, outline = seed.file.path, snapshot.outline(seed.file)
    provider = survey.by_path.get(path) or read_provider(snapshot, seed.file)
    wanted = outline.qualified(seed.definition)
    used = _names_used(snapshot, seed, provider.offers.keys())
    found = []
    for qualified, symbol in provider.symbols.items():
        is_inside = seed.definition < 0 or (wanted + ".").startswith(qualified + ".") or symbol.holder == wanted
        amount = (_IN_FILE if is_inside else _BESIDE) * (_MEMBER if symbol.holder else 1)
        if not is_inside and symbol.name in used and (not symbol.holder or wanted.startswith(symbol.holder)):
            amount = _USED
        found.append(((path, qualified), symbol, _NAMED if qualified == wanted else amount))
    if seed.definition >= 0 and wanted not in provider.symbols:
        name = outline.definitions[seed.definition].name
        found.append(((path, wanted), Symbol(seed.file, seed.definition, name, 1, "", False, False), _NAMED))
    return found


def _names_used(snapshot: Snapshot, seed: Seed, names: Iterable[str]) -> set[str]:
    """Those of these names that the seed's own lines use."""
    if seed.definition < 0:
        return set(names)
    span, body = snapshot.outline(seed.file).definitions[seed.definition], snapshot.body(seed.file)
    return {name for name in names if any(span.start_line <= use.line <= span.end_line for use in body.uses(name))}


def _used_by(snapshot: Snapshot, survey: Survey, seed: Seed) -> list[tuple[Key, float]]:
    user = _user(snapshot, survey, seed.file)
    names = _names_used(snapshot, seed, survey.offers.keys() & user.names)
    ballots = (cast_vote(user, name, survey.offers[name]) for name in names)
    return [(offer.key, vote / WHOLE_VOTE) for chosen, vote in ballots for offer in chosen if vote >= _LEAST_VOTE]


def _using(snapshot: Snapshot, survey: Survey, key: Key, name: str) -> list[tuple[Key, Symbol, float]]:
    """The symbols in whose text other source files use one."""
    files = [file for file in snapshot.mentioning(name) if file.role == "source" and is_code(file.language)]
    found = []
    for file in files[:_MOST_DEPENDENTS]:
        user = _user(snapshot, survey, file)
        chosen, vote = cast_vote(user, name, survey.offers.get(name, ()) if name in user.names else ())
        if not any(offer.key == key for offer in chosen):
            continue
        outline = snapshot.outline(file)
        symbols = (survey.by_path.get(file.path) or read_provider(snapshot, file)).symbols
        holders = (outline.qualified(outline.enclosing(use.line)) for use in snapshot.body(file).uses(name))
        for qualified in [each for each in dict.fromkeys(holders) if each in symbols][:_MAIN_SYMBOLS]:
            found.append(((file.path, qualified), symbols[qualified], math.sqrt(vote / WHOLE_VOTE)))
    crowding = max(1.0, len(found) / 10) ** 0.5
    return [(other, symbol, sureness / crowding) for other, symbol, sureness in found]


def _user(snapshot: Snapshot, survey: Survey, file: File) -> User:
    return survey.users.get(file.id) or read_user(snapshot, file)
