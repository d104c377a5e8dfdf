"""search_code's literal, word and regex modes, in every view."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from cidx.app.render.fitting import counted
from cidx.app.render.page import clip
from cidx.app.tools.context import Context
from cidx.app.tools.lazy import Mapped, kept
from cidx.app.tools.paths import PathFilter, existing
from cidx.app.tools.requests import SearchCode
from cidx.app.tools.results import place_of_line
from cidx.facts.files import File
from cidx.index.store.snapshot import Snapshot
from cidx.query.answers import Answer
from cidx.query.answers.search_text import Count, CountsAnswer, FilesAnswer, LineResult, LinesAnswer
from cidx.query.search.text.matchers import Matcher, matcher_for
from cidx.query.search.text.scan import Tally, matching_lines, tally

_LONGEST_LINE = 1000
_LONGEST_DEFINITION = 400  # lines
_CLUSTER_CONTEXT = 1
_CUT_SHORT = "Counting stopped early, so later folders are missing above. view=files counts all."


def search(context: Context, request: SearchCode, query: str, mode: str) -> Answer[Any]:
    admits = PathFilter(context, request.paths, request.scope)
    matcher = matcher_for(query, mode, request.ignore_case)
    found = _tally(context, request, query, mode, matcher)
    notes = (_CUT_SHORT,) * found.at_least if found.total else (*admits.notes(), _advice(context, request, query, mode))
    return lines_answer(context, request, query, mode, matcher, found, notes)


def lines_answer(
    context: Context, request: SearchCode, query: str, mode: str, matcher: Matcher, found: Tally, notes: tuple[str, ...]
) -> Answer[Any]:
    """The lines that were counted, in the view that is asked for."""
    snapshot = context.snapshot
    common: dict[str, Any] = {
        "mode": mode,
        "at_least": found.at_least,
        "notes": notes,
        "diagnostics": (f"{found.candidates:,} of {len(snapshot.by_id):,} files were candidates",),
    }
    if request.view == "files":
        files = [Count(file.path, count, query) for file, count in sorted(found.counts, key=lambda entry: -entry[1])]
        return FilesAnswer(results=files[: request.limit or None], total=len(files), **common)
    view, around = request.view, request.context
    if view == "auto" and _is_one_file(context, request):
        view, around = "clusters", around or _CLUSTER_CONTEXT
    lines = _Lines(snapshot, matcher, query, found.counts, around, whole=view == "code")
    results = Mapped(range(found.total)[: request.limit or None], lines.result)
    files = [Count(file.path, count, query) for file, count in found.counts]
    generation = sum(snapshot.by_id) if found.is_flood else None
    return LinesAnswer(
        generation=generation, results=results, total=found.total, view=view, files=files, context=around, **common
    )


def counts(context: Context, request: SearchCode, routed: Sequence[tuple[str, str]]) -> CountsAnswer:
    admits = PathFilter(context, request.paths, request.scope)
    paths = tuple(path for path in request.paths if not path.startswith("!")) or (".",)
    columns = [PathFilter(context, [path]) for path in paths]
    results = []
    for query, mode in routed:
        found = _tally(context, request, query, mode, matcher_for(query, mode, request.ignore_case))
        for path, holds in zip(paths, columns, strict=True):
            results.append(Count(path, sum(count for file, count in found.counts if holds(file)), query))
    return CountsAnswer(results=results, total=len(results), notes=admits.notes(), paths=paths)


def _is_one_file(context: Context, request: SearchCode) -> bool:
    found = existing(context, request.paths[0]) if len(request.paths) == 1 else []
    return len(found) == 1 and found[0] in context.snapshot.by_path


def _tally(context: Context, request: SearchCode, query: str, mode: str, matcher: Matcher) -> Tally:
    """When not all lines can be shown, those in the source that defines the name matter most."""
    snapshot, admits = context.snapshot, PathFilter(context, request.paths, request.scope)
    defining = snapshot.defining(query) if request.view == "auto" and query.isidentifier() else []
    first = {file.id for file in defining if file.role == "source"}
    exhaustive = context.exhaustive or request.view in ("files", "counts")
    count = partial(tally, snapshot, matcher, admits, exhaustive=exhaustive, first=first)
    return kept(snapshot, (request, query, mode, context.skip), count) if context.exhaustive else count()


def _advice(context: Context, request: SearchCode, query: str, mode: str) -> str:
    """What would have matched, where that is cheap to find out."""
    snapshot, everywhere = context.snapshot, PathFilter(context)
    if request.paths or request.scope != "all":
        elsewhere = tally(snapshot, matcher_for(query, mode, request.ignore_case), everywhere)
        if elsewhere.total:
            return (
                f"Outside this path or scope: {counted(elsewhere.total, 'line')}, as in {elsewhere.counts[0][0].path}."
            )
    if mode != "regex" and not request.ignore_case and len(query) > 3:
        uncased = tally(snapshot, matcher_for(query, mode, ignore_case=True), everywhere)
        if uncased.total:
            return f"With ignore_case=true: {counted(uncased.total, 'line')}."
    return "Try a shorter text or mode=concept. Ignored files, binaries and secrets are not indexed: grep for those."


class _Lines:
    """A file's lines are found when a page first reaches it."""

    def __init__(
        self,
        snapshot: Snapshot,
        matcher: Matcher,
        query: str,
        counts: list[tuple[File, int]],
        around: int,
        whole: bool,
    ) -> None:
        self._snapshot = snapshot
        self._matcher = matcher
        self._query = query
        self._files = [file for file, _ in counts]
        self._starts = list(accumulate((count for _, count in counts), initial=0))
        self._around = around
        self._whole = whole
        self._found: dict[int, list[tuple[int, int]]] = {}

    def result(self, place: int) -> LineResult:
        number = bisect_right(self._starts, place) - 1
        file = self._files[number]
        if number not in self._found:
            self._found[number] = list(matching_lines(self._snapshot, self._matcher, file))
        line, column = self._found[number][place - self._starts[number]]
        lines, where = self._snapshot.lines(file), place_of_line(self._snapshot, file, line)
        text = clip(lines[line - 1], _LONGEST_LINE, column)
        if self._whole and 0 < where["end_line"] - where["start_line"] < _LONGEST_DEFINITION:
            text = "\n".join(_clipped(lines[where["start_line"] - 1 : where["end_line"]]))
        return LineResult(
            **where,
            text=text,
            query=self._query,
            before=_clipped(lines[max(0, line - 1 - self._around) : line - 1]),
            after=_clipped(lines[line : line + self._around]),
            _column=column,
            _file_lines=lines,
        )


def _clipped(lines: Sequence[str]) -> tuple[str, ...]:
    return tuple(clip(line, _LONGEST_LINE) for line in lines)
