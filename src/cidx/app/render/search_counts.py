"""Where matches lie, without their text: the files and counts views, and the overview of a flood of hits."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from cidx.app.render.fitting import counted
from cidx.app.render.page import Page, Sheet, clip
from cidx.query.answers.search_text import Count, CountsAnswer, FilesAnswer

_DOMINANT = 0.9  # a folder with such a share of the lines says little, so its sub-folders are named instead
_LONGEST_QUERY = 40


def headline(mode: str, lines: int, files: int, at_least: bool) -> str:
    if not lines:
        return f"{mode}: no matches"
    return f"{mode}: {'at least ' * at_least}{counted(lines, 'line')} in {counted(files, 'file')}"


def overview(files: Sequence[Count], room: int) -> list[str]:
    """The top folders, the top files, and last the call that narrows."""
    folders = _folders(files)
    busiest = [(file.path, file.count) for file in sorted(files, key=lambda file: (-file.count, file.path))]
    narrower = (folders if len(folders) > 1 else busiest)[0][0]
    return [
        *([_listing("folders", folders, room // 3)] if len(folders) > 1 else []),
        _listing("files", busiest, room // 2 - 60),
        f'next: narrow with path="{clip(narrower, room // 4)}" or scope, or see view=files',
    ]


def layout_files(answer: FilesAnswer, start: int, room: int) -> Page:
    files = answer.results
    advice = f'next: path="{files[start].path}" shows its lines' if start < len(files) else ""
    advice = advice if len(advice) < room // 3 else ""
    sheet = Sheet(room - len(advice) - 1)
    sheet.squeeze(headline(answer.mode, sum(file.count for file in files), len(files), answer.at_least))
    if not start and len(folders := _folders(files)) > 1:
        sheet.add(_listing("folders", folders, room // 3))
    end = _fill(sheet, [f"{file.count:>5} {file.path}" for file in files[start : start + room]], start)
    more = f"{counted(answer.total - end, 'more file')}" if end < answer.total else ""
    return Page([*sheet.lines, *filter(None, [advice])], files[start:end], (end,) if end < len(files) else None, more)


def layout_counts(answer: CountsAnswer, start: int, room: int) -> Page:
    """`start` counts rows."""
    width, cells = len(answer.paths), answer.results
    rows = [cells[first : first + width] for first in range(0, len(cells), width)]
    best = max(cells, key=lambda cell: cell.count)
    advice = f'next: query="{best.query}" path="{best.path}" view=files'
    advice = advice if best.count and len(advice) < room // 3 else ""
    sheet = Sheet(room - len(advice) - 1)
    sheet.squeeze(clip(f"lines in: {' | '.join(answer.paths)}", room // 2))
    texts = [f"{clip(row[0].query, _LONGEST_QUERY)}: {' | '.join(str(cell.count) for cell in row)}" for row in rows]
    end = _fill(sheet, texts[start:], start)
    following, more = ((end,), f"{len(rows) - end} more queries") if end < len(rows) else (None, "")
    return Page([*sheet.lines, *filter(None, [advice])], cells[start * width : end * width], following, more)


def _fill(sheet: Sheet, rows: list[str], start: int) -> int:
    """Writes rows while they fit, and at least one. Returns the number of the first that was left out."""
    for written, row in enumerate(rows):
        if not sheet.add(row):
            if not written:
                sheet.squeeze(row)
            return start + max(written, 1)
    return start + len(rows)


def _folders(files: Sequence[Count]) -> list[tuple[str, int]]:
    """Lines by folder, the most first. The top level is opened further while one folder dominates."""
    opened, total = "", sum(file.count for file in files)
    settled: Counter[str] = Counter()
    while True:
        counts: Counter[str] = Counter()
        for file in files:
            if file.path.startswith(opened):
                name, slash, _ = file.path[len(opened) :].partition("/")
                counts[opened + name + slash if slash else opened or "./"] += file.count
        top = max(sorted(counts), key=counts.__getitem__, default=opened)
        if top in (opened, "./") or counts[top] < _DOMINANT * total:
            return sorted((settled + counts).items(), key=lambda entry: (-entry[1], entry[0]))
        del counts[top]
        settled, opened = settled + counts, top


def _listing(title: str, entries: list[tuple[str, int]], room: int) -> str:
    line = f"{title}:"
    for number, (name, count) in enumerate(entries):
        entry = f"{',' * bool(number)} {name} {count:,}"
        if number and len(line) + len(entry) > room - 10:
            return f"{line}, {len(entries) - number:,} more"
        line += entry
    return line
