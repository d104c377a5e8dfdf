"""Definitions as text: the body if there is one answer and it fits, and otherwise less and less detail."""

from __future__ import annotations

from collections.abc import Sequence

from cidx.app.render.page import Page, Position, Sheet, clip
from cidx.query.answers import DefinitionResult
from cidx.query.answers.find_definition import Definitions

_WIDTH = 200
_SHORTEST_ENTRY = 12


def layout(answer: Definitions, position: Position, room: int) -> Page:
    start = position[0] if position else 0
    results = answer.results[start : start + room // _SHORTEST_ENTRY + 1]
    if start + len(results) == answer.total:
        for lines in _renderings(results, () if start else answer.body):
            sheet = Sheet(room)
            if sheet.add(*lines):
                return Page(sheet.lines, results)
    sheet, count = Sheet(room), 0
    while count < len(results) and sheet.add(_pointer(results[count])):
        count += 1
    if results and not count:
        sheet.squeeze(_pointer(results[0]))
        count = 1
    left = answer.total - start - count
    return Page(
        sheet.lines, results[:count], (start + count,) if left > 0 else None, f"{left} more" if left > 0 else ""
    )


def _renderings(results: Sequence[DefinitionResult], body: tuple[str, ...]) -> list[list[str]]:
    """The ways to show all of the results, the fullest first."""
    briefer = [[line for each in results for line in _entry(each)[:size]] for size in (3, 2)]
    if not body:
        return briefer
    first = results[0]
    indent = min((len(line) - len(line.lstrip()) for line in body if line.strip()), default=0)
    source = [f"{number} {line[indent:]}".rstrip() for number, line in enumerate(body, first.start_line)]
    others = [line for each in results[1:] for line in _entry(each)[:2]]
    hint = f"{first.name} has {len(body)} lines: expand shows them"
    whole = [_pointer(first), *_doc_outside(first, body), *source]
    return [[*whole, *others], [*whole, *map(_pointer, results[1:])], [*briefer[0], hint], *briefer]


def _doc_outside(result: DefinitionResult, body: tuple[str, ...]) -> list[str]:
    """A doc comment above a definition is not part of its body."""
    opening = " ".join(result.doc.split()[:3])
    return [] if opening in " ".join(" ".join(body).split()) else _entry(result)[-1:]


def _entry(result: DefinitionResult) -> list[str]:
    details = (result.signature, result.doc.partition("\n")[0])
    return [_pointer(result), *(f"  {clip(each, _WIDTH)}" for each in details if each)]


def _pointer(result: DefinitionResult) -> str:
    span = f"{result.start_line}-{result.end_line}" if result.end_line > result.start_line else result.line
    role = "" if result.file_role == "source" else f", {result.file_role}"
    return f"{result.path}:{span} {result.symbol or result.name}  {result.kind}{role}"
