"""The symbols of a repository, or of a part of it, in the order in which a newcomer should meet them."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Callable

from cidx.facts.files import File
from cidx.index.store.snapshot import Snapshot
from cidx.query.graph.centrality import Scores, score_symbols
from cidx.query.graph.focus import Seed, refocus
from cidx.query.graph.sampling import Poll
from cidx.query.graph.symbols import Symbol

_SAME_FILE, _SAME_FOLDER = 0.35, 0.06  # how fast further symbols of one file or folder lose ground
_REOPENED = 0.15  # a further part of a partial class
_MOST_RANKED = 2000  # a map is not a listing: the rest is reached by narrowing


class _Polls:
    """One poll of the whole tree, and one of the part last asked for where the whole does not cover it."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.whole = Poll()
        self.part = Poll()


def rank_symbols(snapshot: Snapshot, admits: Callable[[File], bool] | None, seeds: list[Seed]) -> list[Symbol]:
    polls = snapshot.lasting(_Polls, _Polls)
    with polls.lock:
        polls.whole.update(snapshot, snapshot.by_id.values())
        scores = snapshot.shared(score_symbols, lambda: score_symbols(snapshot, polls.whole.survey))
        if admits is not None:
            scores = _narrowed(snapshot, polls, scores, admits)
        if seeds:
            scores = refocus(snapshot, polls.whole.survey, scores, seeds)
    if admits is not None and seeds:
        scores = _admitted(scores, admits)
    return _spread(scores)


def _admitted(scores: Scores, admits: Callable[[File], bool]) -> Scores:
    verdicts = {file: admits(file) for file in {symbol.file for _, symbol in scores.values()}}
    return {key: entry for key, entry in scores.items() if verdicts[entry[1].file]}


def _narrowed(snapshot: Snapshot, polls: _Polls, scores: Scores, admits: Callable[[File], bool]) -> Scores:
    inside = _admitted(scores, admits)
    if len(inside) >= _MOST_RANKED or (inside and not polls.whole.is_sampled and len(scores) < _MOST_RANKED):
        return inside
    polls.part.update(snapshot, filter(admits, snapshot.by_id.values()))
    own = _admitted(score_symbols(snapshot, polls.part.survey), admits)
    return own | {key: (max(score, own.get(key, (0,))[0]), symbol) for key, (score, symbol) in inside.items()}


def _spread(scores: Scores) -> list[Symbol]:
    """By score, but so that no file or folder crowds out the others."""
    least = min(sorted([score for score, _ in scores.values()])[-_MOST_RANKED:], default=0)
    ordered = sorted([(-score, key) for key, (score, _) in scores.items() if score >= least])
    seen: Counter[str] = Counter()
    reopened: set[tuple[str, str]] = set()
    spread = []
    for negated, key in ordered[:_MOST_RANKED]:
        path, folder = key[0], key[0].rpartition("/")[0]
        if (folder, key[1]) in reopened:
            negated *= _REOPENED
        if scores[key][1].is_type:
            reopened.add((folder, key[1]))
        spread.append((negated / (1 + _SAME_FILE * seen[path]) / (1 + _SAME_FOLDER * seen[folder]), key))
        seen[path] += 1
        seen[folder] += 1
    return [scores[key][1] for _, key in sorted(spread)]
