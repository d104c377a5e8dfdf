"""A ranking as search_code's results: each hit with its place, its text and its cost."""

from __future__ import annotations

import re

from cidx.app.tools.context import Context
from cidx.app.tools.requests import SearchCode
from cidx.app.tools.results import place_of_definition, place_of_line
from cidx.index.store.snapshot import Snapshot
from cidx.index.terms.passages import WINDOW
from cidx.query.answers.search_code import RankedAnswer, RankedResult
from cidx.query.search.hits import Hit, Ranking

_CHARACTERS_PER_TOKEN = 4
_MOST_LOOKED_FOR = 200  # characters of a query
_MISSES = {
    "concept": "Try other words, mode=literal with ignore_case for a piece of text, repo_map, or grep.",
    "symbol": "No definition has that name or one like it. Try mode=literal with ignore_case, or grep.",
}


def ranked_answer(context: Context, request: SearchCode, query: str, mode: str, ranking: Ranking) -> RankedAnswer:
    return RankedAnswer(
        results=[_result(context.snapshot, request, query, hit) for hit in ranking.hits],
        total=ranking.total,
        at_least=ranking.at_least,
        notes=ranking.notes if ranking.hits else (*ranking.notes, _MISSES[mode]),
        diagnostics=ranking.diagnostics,
        mode=mode,
        similar=ranking.similar,
        whole_definitions=request.view == "code",
    )


def _result(snapshot: Snapshot, request: SearchCode, query: str, hit: Hit) -> RankedResult:
    lines = snapshot.lines(hit.file) or [""]
    line = min(hit.line, len(lines))
    if hit.definition >= 0:
        place = place_of_definition(snapshot, hit.file, hit.definition, line)
    else:
        place = place_of_line(snapshot, hit.file, line)
    first, last = line - request.context, line + request.context
    if request.view == "code" and place["symbol"]:
        first, last = min(first, place["start_line"]), max(last, place["end_line"])
    elif request.view == "code":
        first, last = line - WINDOW // 2, line + WINDOW // 2
    first = max(1, first)
    size = sum(map(len, lines[place["start_line"] - 1 : place["end_line"]])) + place["end_line"] - place["start_line"]
    return RankedResult(
        **place,
        text=lines[line - 1].strip(),
        query=query,
        score=round(hit.score, 3),
        confidence=hit.confidence,
        role=hit.role,
        reasons=hit.reasons,
        tokens=size // _CHARACTERS_PER_TOKEN + 1,
        remark=hit.remark,
        _excerpt=tuple(lines[first - 1 : last]),
        _excerpt_start=first,
        _column=_column(lines[line - 1].strip(), query),
    )


def _column(line: str, query: str) -> int:
    """Where the line holds the start of the query, or else the longest of its words."""
    lowered, start = line.lower(), query[:_MOST_LOOKED_FOR].strip().lower()
    pieces = [start, *sorted(re.findall(r"\w{3,}", start), key=len, reverse=True)]
    return next((column for piece in pieces if (column := lowered.find(piece)) >= 0), 0)
