"""The map as text: an overview, then the best symbols that fit, grouped by folder and file."""

from __future__ import annotations

from collections.abc import Sequence

from cidx.app.render.fitting import counted, fits, listed, most_that_fit
from cidx.app.render.page import Page, Position, clip
from cidx.app.render.signatures import signed_as
from cidx.query.answers import DefinitionResult
from cidx.query.answers.repo_map import Folder, RepoMap

_SHORTEST_ENTRY = 12  # characters, which bounds how many symbols a page can hold
_SIGNATURE_WIDTH = 120
_MOST_FOLDER_LINES = 3
_ROOM_FOR_LANGUAGES, _ROOM_FOR_HEADINGS = 400, 600  # in less, the symbols need it all


def layout(answer: RepoMap, position: Position, room: int) -> Page:
    start = position[0] if position else 0
    header = [] if start else _overview(answer, room)
    best = answer.results[start : start + room // _SHORTEST_ENTRY]
    is_all = start + len(best) == answer.total
    signed = answer.is_focused or (is_all and fits([*header, *_grouped(best, signed=True)], room))
    count, lines = most_that_fit(lambda count: [*header, *_grouped(best[:count], signed)], len(best), room)
    left = answer.total - start - count
    if left <= 0:
        return Page(lines, best[:count])
    return Page(lines, best[:count], (start + count,), f"{left:,} more symbols; try path or focus")


def _overview(answer: RepoMap, room: int) -> list[str]:
    overview = answer.overview
    size = f"{counted(overview.files, 'file')}, {counted(overview.code_lines, 'line')} of code"
    languages = listed((f"{name} {count:,}" for name, count in overview.languages.items()), min(100, room // 8))
    title = f"{clip(answer.title, room // 4)}: " if answer.title else ""
    lines = [f"{title}{size}{f' ({languages})' if languages and room > _ROOM_FOR_LANGUAGES else ''}"]
    if overview.folders and room > _ROOM_FOR_HEADINGS and not answer.is_focused:
        lines += _folder_lines(overview.folders, room // 6)
    if answer.total and room > _ROOM_FOR_HEADINGS:
        lines.append("closest to the focus (line, name):" if answer.is_focused else "most depended on (line, name):")
    return lines


def _folder_lines(folders: Sequence[Folder], room: int) -> list[str]:
    """A line for the outermost folders, and one for each of the first few that were opened."""
    paths = sorted((folder.path + "/" for folder in folders), key=len, reverse=True)
    groups: dict[str, list[str]] = {"": []}
    for folder in folders:
        parent = next((path for path in paths if folder.path.startswith(path)), "")
        role = "" if folder.role == "source" else f" {folder.role}"
        groups.setdefault(parent, []).append(f"{folder.path.removeprefix(parent)}/ {folder.files:,}{role}")
    if len(groups[""]) == 1 and len(groups) > 1:
        del groups[""]
    parents = sorted(groups, key=lambda parent: parent.count("/"))[: min(_MOST_FOLDER_LINES, 1 + room // 200)]
    lines = []
    for place, parent in enumerate(parents):
        label = f"in {parent}: " if parent else "folders (files): "
        lines.append(label + listed(groups[parent], room // (len(parents) - place) - len(label)))
        room -= len(lines[-1])
    return lines


def _grouped(results: Sequence[DefinitionResult], signed: bool) -> list[str]:
    """Folders, and the files in each, come in the order of their best symbols."""
    folders: dict[str, dict[str, list[DefinitionResult]]] = {}
    for result in results:
        folder, _, name = result.path.rpartition("/")
        folders.setdefault(folder, {}).setdefault(name, []).append(result)
    lines = []
    for folder, files in folders.items():
        has_heading = bool(folder) and len(files) > 1
        if has_heading:
            lines.append(f"{folder}/")
        for name, symbols in files.items():
            place = f" {name}" if has_heading else symbols[0].path
            if signed:
                lines.append(place)
                for each in sorted(symbols, key=lambda symbol: symbol.line):
                    lines.append(
                        f"  {each.line} {signed_as(_label(each), each.name, each.signature, _SIGNATURE_WIDTH)}"
                    )
            else:
                lines.append(f"{place}: " + ", ".join(f"{each.line} {_label(each)}" for each in symbols))
    return lines


def _label(result: DefinitionResult) -> str:
    """A method with its type's name, but without the namespaces around that."""
    if result.kind == "module":
        return result.symbol or result.name
    parts = (result.symbol or result.name).split(".")
    return ".".join(parts[-2:]) if result.kind in ("method", "function", "field") else result.name
