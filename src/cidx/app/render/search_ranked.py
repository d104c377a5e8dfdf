"""Ranked hits as text: a pointer and a line for each, or whole definitions."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from cidx.app.render.page import Page, Position, Sheet, clip
from cidx.query.answers.search_code import RankedAnswer, RankedResult

_WIDEST = 200
# From the most detail to the least: whether to show the lines around a hit, and how much of each line.
_DETAILS = ((True, _WIDEST), (True, 110), (False, _WIDEST), (False, 110), (False, 70), (False, 40), (False, 0))
_LEAST_FOR_A_BODY = 600  # characters; a definition that is cut shorter says too little


def layout(answer: RankedAnswer, position: Position, room: int) -> Page:
    start = position[0] if position else 0
    results = answer.results[start:]
    if not results:
        sheet = Sheet(room)
        sheet.squeeze(f"{answer.mode}: no matches")
        return Page(sheet.lines, [])
    room -= len(_heading(answer, start, len(results))) + 1
    lines, shown = _definitions(results, room) if answer.whole_definitions else _hits(results, room)
    lines.insert(0, _heading(answer, start, len(shown)))
    left = len(results) - len(shown)
    return Page(lines, shown, (start + len(shown),), f"{left} more") if left else Page(lines, shown)


def _heading(answer: RankedAnswer, start: int, count: int) -> str:
    if answer.similar:
        return f"{answer.mode}: {answer.total - answer.similar} found, then {answer.similar} similar"
    shown = f"{start + 1}-{start + count}" if start else str(count)
    return f"{answer.mode}: {shown} of {'at least ' * answer.at_least}{answer.total}"


def _hits(results: Sequence[RankedResult], room: int) -> tuple[list[str], list[RankedResult]]:
    for with_context, width in _DETAILS:
        sheet = Sheet(room)
        shown = []
        for result in results:
            excerpt = _excerpt(result, width) if with_context and len(result._excerpt) > 1 else _line(result, width)
            if not sheet.add(_pointer(result, with_line=not width), *_numbered(excerpt)):
                break
            shown.append(replace(result, text=_text(excerpt) or clip(result.text, _WIDEST, result._column)))
        if len(shown) == len(results):
            break
    if not shown:
        sheet.squeeze(_pointer(results[0], with_line=True))
        shown = [replace(results[0], text=clip(results[0].text, _WIDEST, results[0]._column))]
    return sheet.lines, shown


def _definitions(results: Sequence[RankedResult], room: int) -> tuple[list[str], list[RankedResult]]:
    """Whole definitions while they fit. One that is too long for any page is cut around its best line."""
    sheet = Sheet(room)
    shown: list[RankedResult] = []
    for result in results:
        excerpt = _excerpt(result, 2 * _WIDEST)
        if not sheet.add(_pointer(result), *_numbered(excerpt)):
            if shown and (sheet.room < _LEAST_FOR_A_BODY or Sheet(room).add(_pointer(result), *_numbered(excerpt))):
                break
            excerpt = _add_cut(sheet, result, excerpt)
        shown.append(replace(result, text=_text(excerpt)))
    return sheet.lines, shown


def _add_cut(sheet: Sheet, result: RankedResult, excerpt: list[tuple[int, str]]) -> list[tuple[int, str]]:
    hint = f"  cut; the rest: expand target={result.path}:{result.start_line}-{result.end_line}"
    nearest_first = sorted(excerpt, key=lambda line: (abs(line[0] - result.line - 2), line[0]))
    trial = Sheet(sheet.room)
    kept = []
    if trial.add(_pointer(result), hint):
        for line in nearest_first:
            if not trial.add(*_numbered([line])):
                break
            kept.append(line)
    sheet.squeeze(_pointer(result), *_numbered(sorted(kept)), hint)
    return sorted(kept)


def _pointer(result: RankedResult, with_line: bool = False) -> str:
    one_line = with_line or result.start_line == result.end_line
    span = str(result.line) if one_line else f"{result.start_line}-{result.end_line}"
    marks = ["high"] * (result.confidence == "high") + [result.role] * (result.role != "implementation")
    said = ", ".join([*marks, *filter(None, [result.remark])])
    return f"{result.path}:{span} {clip(result.symbol or '', 100)}".rstrip() + (f"  {said}" if said else "")


def _line(result: RankedResult, width: int) -> list[tuple[int, str]]:
    return [(result.line, clip(result.text, width, result._column))] if width else []


def _excerpt(result: RankedResult, width: int) -> list[tuple[int, str]]:
    return [
        (number, clip(line.rstrip(), width, result._column if number == result.line else 0))
        for number, line in enumerate(result._excerpt, result._excerpt_start)
    ]


def _numbered(excerpt: list[tuple[int, str]]) -> list[str]:
    return [f"  {number} {line}".rstrip() for number, line in excerpt]


def _text(excerpt: list[tuple[int, str]]) -> str:
    return "\n".join(line for _, line in excerpt)
