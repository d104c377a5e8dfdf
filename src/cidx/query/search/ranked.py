"""The ranked searches, as each look of query combines them."""

from __future__ import annotations

from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from cidx.facts.files import File
from cidx.index.store.snapshot import Snapshot
from cidx.query.search.concept.ranking import RecentCommits, search_concept
from cidx.query.search.frames import read_trace
from cidx.query.search.hits import Admits, Hit, Ranking
from cidx.query.search.messages import lines_printing
from cidx.query.search.related import with_related
from cidx.query.search.symbols import Symbol, Tier, read_symbol, search_symbols
from cidx.query.search.traces import search_trace
from cidx.query.search.verbatim import lines_holding

_QUESTION_WORDS = ("how ", "where is ", "where are ", "where does ")
_LONGEST_PHRASE = 500
_LEAST_WORDS_IN_A_MESSAGE = 4
_MOST_LINES_LOOKED_AT = 50
_MOST_WORDS_OF_A_BARE_TRACE = 20


class Searcher(Struct, frozen=True):
    snapshot: Snapshot
    admits: Admits
    limit: int
    recent_commits: RecentCommits = tuple

    def concept(self, query: str) -> Ranking:
        ranking = search_concept(self.snapshot, query, self.admits, self.limit, self.recent_commits)
        return with_related(self.snapshot, ranking, query, self.admits, self.limit)

    def symbol(self, query: str, least: Tier = Tier.NEAR_SPELLING) -> Ranking:
        symbol = read_symbol(query) or Symbol(query.strip())
        return search_symbols(self.snapshot, symbol, self.admits, self.limit, least)

    def trace(self, query: str) -> Ranking:
        """The frames. With a description they are a short report, whose fault may lie in none of them."""
        trace = read_trace(query)
        ranking = search_trace(self.snapshot, trace.frames, self.admits)
        ranking = replace(ranking, hits=ranking.hits[: self.limit])
        if not ranking.hits or len(trace.rest.split()) <= _MOST_WORDS_OF_A_BARE_TRACE:
            return ranking
        return self.filled(replace(ranking, hits=[replace(hit, confidence="medium") for hit in ranking.hits]), query)

    def url(self, query: str) -> Ranking:
        from cidx.query.routes.matching import read_request  # these load the resolver, which most searches do without
        from cidx.query.search.urls import search_routes

        request = read_request(query)
        return search_routes(self.snapshot, request, self.admits, self.limit) if request else Ranking([], 0)

    def verbatim(self, query: str) -> Ranking:
        """The lines that hold the query word for word. A few words count only as a string of their own."""
        phrase = query.strip().strip("\"'`")
        if "\n" in phrase or len(phrase) > _LONGEST_PHRASE or query.startswith(_QUESTION_WORDS):
            return Ranking([], 0)
        lines = list(islice(lines_holding(self.snapshot, phrase, self.admits), _MOST_LINES_LOOKED_AT))
        at_least = len(lines) == _MOST_LINES_LOOKED_AT
        if len(phrase.split()) < _LEAST_WORDS_IN_A_MESSAGE and phrase == query.strip():
            lines = [
                (file, line) for file, line in lines if _opens_a_string(self.snapshot.lines(file)[line - 1], phrase)
            ]
        hits = [self._line_hit(file, line, "word for word") for file, line in lines[: self.limit]]
        return Ranking(hits, len(lines), at_least)

    def message(self, query: str) -> Ranking:
        """The lines that print the query, with other values in it."""
        if len(query) > _LONGEST_PHRASE or "\n" in query.strip() or query.lower().startswith(_QUESTION_WORDS):
            return Ranking([], 0)
        lines = lines_printing(self.snapshot, query.strip(), self.admits)
        hits = [self._line_hit(file, line, "prints this message") for file, line in lines[: self.limit]]
        return Ranking(hits, len(lines))

    def filled(self, first: Ranking, query: str) -> Ranking:
        """These hits, and then the concept hits in the room that is left."""
        if len(first.hits) >= self.limit:
            return first
        taken = {hit.place for hit in first.hits}
        floor = min(hit.score for hit in first.hits)
        rest = search_concept(self.snapshot, query, self.admits, self.limit).hits
        added = [
            replace(hit, score=floor / (2 + place), confidence="low", remark="similar")
            for place, hit in enumerate([hit for hit in rest if hit.place not in taken][: self.limit - len(first.hits)])
        ]
        return replace(first, hits=first.hits + added, total=first.total + len(added), similar=len(added))

    def _line_hit(self, file: File, line: int, reason: str) -> Hit:
        definition = self.snapshot.outline(file).enclosing(line)
        return Hit(file, definition, line, 1.0, "high", (reason,), remark=reason)


def _opens_a_string(line: str, phrase: str) -> bool:
    return any(quote + phrase in line for quote in "\"'`")
