"""References as text: a summary, then the uses by confidence and file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from cidx.app.render.fitting import counted
from cidx.app.render.page import Page, Position, Sheet, clip
from cidx.query.answers.find_references import ReferenceResult, References, Relative

_WIDTH = 110
_MOST_RELATIVES = 4
_ASIDE_HEADINGS = {"other": "other symbols", "text": "text", "string": "strings that equal the name"}
_ROLE_NAMES = {"test": "tests", "example": "examples"}


def layout(answer: References, position: Position, room: int) -> Page:
    start = position[0] if position else 0
    sheet = Sheet(room)
    if answer.candidates:
        return _candidates(answer, start, sheet)
    if answer.target or answer.total:
        title = f"{answer.target.symbol}  {answer.target.at}" if answer.target else answer.name
        sheet.add(clip(title, room // 3))
    for line in () if start else _summary(answer):
        if sheet.room - len(line) > (room // 3 if answer.total else 0):
            sheet.add(line)
    shown: list[ReferenceResult] = []
    for index in range(start, answer.total):
        result = answer.results[index]
        lines = _entry(result, shown[-1] if shown else None)
        if not sheet.add(*lines):
            if shown:
                return Page(sheet.lines, shown, (index,), _left_out(answer.roles[index:]))
            label = result.confidence or result.bound_to or result.kind
            sheet.squeeze(f"{result.path}:{result.line} {label}: {result.text}")
        shown.append(result)
    return Page(sheet.lines, shown)


def _summary(answer: References) -> list[str]:
    lines = answer.lines
    total = lines.references + lines.definitions + lines.other_symbols + lines.text
    if not total:
        return []
    summary = [
        f"{counted(total, 'line')} hold{'s' * (total == 1)} the name: {counted(lines.references, 'use')}, "
        f"{counted(lines.definitions, 'definition')}, {counted(lines.other_symbols, 'other symbol')}, "
        f"{lines.text:,} in comments, strings or docs"
    ]
    counts = [
        f"{answer.confirmed} confirmed, {answer.possible} possible" if answer.possible else "",
        f"{answer.aliased} under another name" if answer.aliased else "",
        f"{answer.outside} outside the filter" if answer.outside else "",
    ]
    summary += ["; ".join(filter(None, counts))] if any(counts) else []
    summary += _relatives("overrides", answer.overrides) + _relatives("overridden by", answer.overridden_by)
    if answer.receivers:
        summary.append("unknown receivers: " + ", ".join(f"{text} {count}" for text, count in answer.receivers))
    return summary


def _relatives(label: str, relatives: tuple[Relative, ...]) -> list[str]:
    if not relatives:
        return []
    if len(relatives) <= 2:
        return [f"{label} " + ", ".join(f"{each.symbol} {each.at}" for each in relatives)]
    rest = len(relatives) - _MOST_RELATIVES
    more = f" and {rest} more (expand relation=hierarchy)" if rest > 0 else ""
    return [f"{label} " + ", ".join(each.symbol for each in relatives[:_MOST_RELATIVES]) + more]


def _entry(result: ReferenceResult, previous: ReferenceResult | None) -> list[str]:
    is_new_group = previous is None or _heading(previous) != _heading(result)
    lines = [_heading(result)] if is_new_group else []
    if previous is None or is_new_group or previous.path != result.path:
        lines.append(result.path)
    holder = f" {clip(result.symbol.rpartition('.')[2], 60)}:" if result.symbol else ""
    through = f"  [via {result.through}]" if result.through else ""
    bound_to = f"  [is {clip(result.bound_to, _WIDTH)}]" if result.bound_to else ""
    return [*lines, f"  {result.line}{holder} {clip(result.text, _WIDTH, result._column)}{through}{bound_to}"]


def _heading(result: ReferenceResult) -> str:
    if result.confidence is None:
        return _ASIDE_HEADINGS[result.kind]
    return "possible, name-only" if result.confidence == "name-only" else "confirmed"


def _left_out(roles: Sequence[str]) -> str:
    counts = {_ROLE_NAMES.get(role, role): count for role, count in Counter(roles).items()}
    if len(counts) == 1:
        return f"{len(roles)} more in {next(iter(counts))}"
    return f"{len(roles)} more ({', '.join(f'{count} in {role}' for role, count in list(counts.items())[:2])})"


def _candidates(answer: References, start: int, sheet: Sheet) -> Page:
    total = len(answer.candidates)
    sheet.add(clip(f"{total} definitions fit; pass one's at. Confirmed uses:", sheet.room // 2))
    for index in range(start, total):
        each = answer.candidates[index]
        line = f"  {each.count} {each.symbol} {each.kind} at={each.at}"
        if not sheet.add(line):
            if index > start:
                return Page(sheet.lines, (), (index,), f"{total - index} more candidates")
            sheet.squeeze(line)
    return Page(sheet.lines, ())
