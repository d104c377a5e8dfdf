"""Orders tests by their chains, and by how much their names, paths and text are like those of the change."""

from __future__ import annotations

import math
import posixpath
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from cidx.facts.files import File
from cidx.index.terms.stems import is_indexed, parts_of, stem
from cidx.query.testing import weights
from cidx.query.testing.walk import Chain
from cidx.semantics.db import Db
from cidx.semantics.runners import Case
from cidx.semantics.values import Symbol

_LINKS_COMPARED = 3  # of a chain, from the change on
_FADING = 0.5  # the weight of each further link's words
_MOST_TEXTS_READ = 1_500

_Words = Mapping[str, float]


@lru_cache(maxsize=1 << 14)
def stems_in(text: str) -> frozenset[str]:
    return frozenset(stem(part) for part in parts_of(text) if is_indexed(part)) - {"test", "spec"}


def file_stems(file: File) -> frozenset[str]:
    return stems_in(posixpath.basename(file.path).rpartition(".")[0])


def ranked(db: Db, reached: Mapping[Case, Chain]) -> list[Case]:
    """The likeliest first."""
    words_of = _ChangeWords(db)
    wanted = {case: words_of(chain) for case, chain in reached.items()}
    named = {case: stems_in(" ".join(case.names)) for case in reached}
    name_rarity = _rarity(named.values())
    file_rarity = _rarity(map(file_stems, {case.file for case in reached}))
    costs = {
        case: chain.cost
        - weights.LIKE_NAME * _share(wanted[case], named[case], name_rarity)
        - weights.LIKE_FILE * _share(wanted[case], file_stems(case.file), file_rarity)
        - weights.NEAR * _nearness(case.file, chain)
        for case, chain in reached.items()
    }

    def place(case: Case) -> tuple[float, str, int, str]:
        return round(costs[case], 6), case.file.path, case.line, case.id

    held = {case: _held(db, case, wanted[case]) for case in sorted(reached, key=place)[:_MOST_TEXTS_READ]}
    text_rarity = _rarity(held.values())
    for case, words in held.items():
        costs[case] -= weights.LIKE_TEXT * _share(wanted[case], words, text_rarity)
    earlier: Counter[tuple[File, tuple[str, ...]]] = Counter()
    for case in sorted(reached, key=place):
        costs[case] += min(weights.MOST_REPEATED, weights.REPEATED * earlier[case.file, case.names[:-1]])
        earlier[case.file, case.names[:-1]] += 1
    served: Counter[object] = Counter()
    for case in sorted(reached, key=place):
        served[reached[case].change] += 1
        costs[case] += weights.SAME_CHANGE * math.log(served[reached[case].change])
    return sorted(reached, key=lambda case: (reached[case].is_guess, place(case)))


class _ChangeWords:
    """The words of a chain's first links, which say what the change is about."""

    def __init__(self, db: Db) -> None:
        self._db = db
        self._known: dict[tuple[Symbol, ...], _Words] = {}

    def __call__(self, chain: Chain) -> _Words:
        symbols = [each.node for each in chain if isinstance(each.node, Symbol)][::-1]
        first = tuple(symbols[:1] + [each for each in symbols[1:_LINKS_COMPARED] if each.file.role != "test"])
        if first not in self._known:
            words = dict.fromkeys(file_stems(first[0].file), _FADING) if first else {}
            for place, symbol in enumerate(first):
                for word in stems_in(self._db.qualified(symbol)):
                    words[word] = max(words.get(word, 0.0), _FADING**place)
            self._known[first] = dict(sorted(words.items()))
        return self._known[first]


def _held(db: Db, case: Case, wanted: _Words) -> frozenset[str]:
    file, (first, last) = case.file, case.span
    if case.body is not None:
        file, first, last = case.body.file, case.body.definition.start_line, case.body.definition.end_line
    text = "\n".join(db.store.lines(file)[first - 1 : last]).lower() if not file.store else ""
    return frozenset(word for word in wanted if word.removesuffix("i") in text)


def _rarity(sets: Iterable[frozenset[str]]) -> _Words:
    """From 0 for a word that all have, towards 1 for one that few have."""
    listed = list(sets)
    counts = Counter(word for each in listed for word in each)
    return {word: math.log((len(listed) + 1) / count) / math.log(len(listed) + 1) for word, count in counts.items()}


def _share(wanted: _Words, held: frozenset[str], rarity: _Words) -> float:
    return 1 - math.exp(-sum(weight * rarity[word] for word, weight in wanted.items() if word in held))


def _nearness(file: File, chain: Chain) -> float:
    change = chain.change
    if not isinstance(change, Symbol):
        return 0.0
    own, other = (set(each.path.split("/")[:-1]) for each in (change.file, file))
    return 1.0 if file == change.file else len(own & other) / (1 + len(own))
