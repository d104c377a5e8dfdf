"""What a file's name says that it is about, and how much of that a query says too."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from cidx.index.terms.stems import is_indexed, parts_of, stem, term_id
from cidx.query.search.concept.candidates import KnownTerm

_STANDS_FOR_ITS_FOLDER = frozenset({"__init__", "index", "init", "mod"})
_MARKS_OF_A_TEST = frozenset({"test", "tests", "spec"})
_SHORTEST_PIECE = 3
_CLIPPED = 0.7  # `auth` for `authenticate`
_LENIENCE = 0.2  # a name is short, so another spelling in it is no accident


class Subject(NamedTuple):
    parts: tuple[str, ...]
    term: int  # of the parts joined


@lru_cache(maxsize=1 << 12)
def subject_of(path: str) -> Subject:
    folder, _, name = path.rpartition("/")
    name = name.rpartition(".")[0] or name
    if name in _STANDS_FOR_ITS_FOLDER:
        name = folder.rpartition("/")[2]
    parts = [part for part in parts_of(name) if is_indexed(part)]
    parts = [part for part in parts if part not in _MARKS_OF_A_TEST] or parts
    return Subject(tuple(parts), term_id(stem("".join(parts))))


class QueryWords:
    """The words of a question, or of a report's title."""

    def __init__(self, terms: Iterable[KnownTerm]) -> None:
        title = [known for known in terms if known.term.in_title]
        self._words = [known.term.word for known in title if not known.term.is_joined]
        self._roots = [root for root in map(stem, self._words) if len(root) >= _SHORTEST_PIECE]
        self._trust = dict(sorted((each for known in title for each in known.spellings), key=lambda each: each[1]))

    def share_of(self, subject: Subject) -> float:
        if not subject.parts:
            return 0.0
        return max(
            sum(map(self._share_of_part, subject.parts)) / len(subject.parts), self._trust.get(subject.term, 0.0)
        )

    def _share_of_part(self, part: str) -> float:
        if trust := self._trust.get(term_id(stem(part))):
            return min(1.0, trust + _LENIENCE)
        run_together = min(1.0, sum(len(root) for root in self._roots if root in part) / len(part))
        is_clipped = len(part) >= _SHORTEST_PIECE and any(word.startswith(part) for word in self._words)
        return max(run_together, _CLIPPED * is_clipped)
