"""Matching lines as text: hits, clusters, whole definitions, and an overview when there are too many."""

from __future__ import annotations

from typing import Any

from cidx.app.render import search_counts
from cidx.app.render.page import Page, Position, Sheet, clip
from cidx.query.answers import Answer
from cidx.query.answers.search_text import CountsAnswer, FilesAnswer, LineResult, LinesAnswer

_WIDE, _NARROW = 160, 90
_CONTEXT_OF_A_CUT_DEFINITION = 4
_LEAST_ROOM_FOR_AN_OVERVIEW = 500


def layout(answer: Answer[Any], position: Position, room: int) -> Page:
    start = position[0] if position else 0
    if isinstance(answer, FilesAnswer):
        return search_counts.layout_files(answer, start, room)
    if isinstance(answer, CountsAnswer):
        return search_counts.layout_counts(answer, start, room)
    assert isinstance(answer, LinesAnswer)
    page = _lines(answer, start, room, _WIDE)
    if page.next is None:
        return page
    page = _lines(answer, start, room, _NARROW)
    if page.next is None or answer.view != "auto" or start or room < _LEAST_ROOM_FOR_AN_OVERVIEW:
        return page
    if len(answer.files) == 1:
        return page
    summary = search_counts.overview(answer.files, room // 3)
    return _lines(answer, start, room, _NARROW, summary[:-1], summary[-1])


def _lines(
    answer: LinesAnswer, start: int, room: int, width: int, summary: list[str] | None = None, advice: str = ""
) -> Page:
    sheet = Sheet(room - len(advice) - 1)
    sheet.squeeze(search_counts.headline(answer.mode, answer.total, len(answer.files), answer.at_least), *summary or ())
    writer = _Writer(answer, width)
    shown: list[LineResult] = []
    for place in range(start, len(answer.results)):
        hit = answer.results[place]
        if not writer.write(sheet, hit, shown[-1] if shown else None):
            break
        shown.append(hit)
    end = start + len(shown)
    left = answer.total - end
    more = f"{'at least ' * answer.at_least}{left:,} more" if left > 0 else ""
    return Page([*sheet.lines, *filter(None, [advice])], shown, (end,) if end < len(answer.results) else None, more)


class _Writer:
    """Writes each hit with the lines around it that have not been written yet."""

    def __init__(self, answer: LinesAnswer, width: int) -> None:
        self._answer = answer
        self._width = width
        self._written_to = 0

    def write(self, sheet: Sheet, hit: LineResult, previous: LineResult | None) -> bool:
        """The first hit of a page is always written, with as little as it takes."""
        heading = [] if previous and previous.path == hit.path else [hit.path]
        if heading:
            self._written_to = 0
        if self._answer.view == "code" or self._answer.context:
            for first, last in self._spans(hit, is_first=previous is None):
                if sheet.add(*heading, *self._block(hit, first, last)):
                    self._written_to = max(self._written_to, last)
                    return True
        elif sheet.add(*heading, self._line(hit, previous if not heading else None, self._width)):
            return True
        if previous is None:
            sheet.squeeze(
                clip(f"{hit.path}:{hit.line}", sheet.room // 2, len(hit.path)) + f" {_excerpt(hit, sheet.room // 2)}"
            )
        return previous is None

    def _spans(self, hit: LineResult, is_first: bool) -> list[tuple[int, int]]:
        """The ranges to try, the widest first."""
        around = self._answer.context
        spans = [(hit.line - around, hit.line + around)]
        if self._answer.view == "code":
            spans = [(min(hit.start_line, spans[0][0]), max(hit.end_line, spans[0][1]))]
            spans += [(hit.line - _CONTEXT_OF_A_CUT_DEFINITION, hit.line + _CONTEXT_OF_A_CUT_DEFINITION)]
        spans += [(hit.line, hit.line)] * is_first
        return [(max(first, 1), min(last, len(hit._file_lines))) for first, last in spans]

    def _block(self, hit: LineResult, first: int, last: int) -> list[str]:
        lines = []
        if first > self._written_to + 1 or not self._written_to:
            lines.append(f"@ {hit.symbol} {hit.start_line}-{hit.end_line}" if hit.symbol else "@")
        for number in range(max(first, self._written_to + 1), last + 1):
            column = hit._column if number == hit.line else 0
            lines.append(f"  {number} {clip(hit._file_lines[number - 1], _WIDE, column)}".rstrip())
        return lines

    @staticmethod
    def _line(hit: LineResult, previous: LineResult | None, width: int) -> str:
        """The enclosing symbol is named when it changes."""
        is_new = hit.symbol and not (previous and previous.symbol == hit.symbol)
        return f"  {hit.line} {clip(hit.symbol or '', _NARROW, _NARROW) + ': ' if is_new else ''}{_excerpt(hit, width)}"


def _excerpt(hit: LineResult, width: int) -> str:
    line = hit._file_lines[hit.line - 1]
    return clip(line.strip(), width, hit._column - (len(line) - len(line.lstrip())))
