"""outline_file: every definition of a file, or the main symbols of a folder's files."""

from __future__ import annotations

import posixpath
from collections import deque
from collections.abc import Mapping
from itertools import islice

from msgspec.structs import replace

from cidx.app.tools.context import Context
from cidx.app.tools.paths import dependencies_at, find_path
from cidx.app.tools.requests import OutlineFile
from cidx.app.tools.results import place_of_definition
from cidx.app.tools.symbols import parts_of
from cidx.facts.files import File, Layout
from cidx.facts.model import CALLABLE_KINDS, ROLE_ORDER, TYPE_KINDS, Definition, Flag
from cidx.facts.outline import Outline
from cidx.index.store.snapshot import Snapshot
from cidx.query.answers.outline_file import FileOutline, FolderEntry, FolderOutline, OutlineEntry, Rank
from cidx.query.routes.listing import implied_definitions

_HIDDEN = Flag.LOCAL | Flag.ANONYMOUS
_CONTAINERS = TYPE_KINDS | {"module", "heading"}
_FOLDER_FILES = 60  # subfolders are opened while the files stay within this many
_MAIN_SYMBOLS = 6


def run(context: Context, request: OutlineFile) -> FileOutline | FolderOutline:
    snapshot = context.snapshot
    if installed := dependencies_at(context, request.path):
        return _package_outline(snapshot, installed, request.symbol)
    path = find_path(context, request.path)
    if path in snapshot.by_path:
        return _file_outline(snapshot, snapshot.by_path[path], request.symbol)
    if request.symbol and (files := _files_defining(snapshot, path, request.symbol)):
        notes = tuple(f"{other.path} defines it too; pass a file as the path to choose." for other in files[1:])
        return replace(_file_outline(snapshot, files[0], request.symbol), notes=notes)
    return _folder_outline(snapshot, snapshot.layout, snapshot.by_path, path, request.symbol)


def _package_outline(snapshot: Snapshot, files: list[File], symbol: str) -> FileOutline | FolderOutline:
    """An installed package, or a folder or a file of one."""
    name = parts_of(symbol)[-1]
    holding = (file for file in files if symbol and name.encode() in snapshot.text(file))
    defining = (file for file in islice(holding, _FOLDER_FILES) if snapshot.outline(file).named(name))
    if file := files[0] if len(files) == 1 else next(defining, None):
        return _file_outline(snapshot, file, symbol)
    by_path = {file.path: file for file in files}
    folder = posixpath.commonprefix(list(by_path)).rpartition("/")[0]
    return _folder_outline(snapshot, Layout(sorted(by_path)), by_path, folder, symbol)


def _file_outline(snapshot: Snapshot, file: File, symbol: str) -> FileOutline:
    outline = snapshot.outline(file)
    roots = _matching(outline, symbol) if symbol else _visible_children(outline, -1)
    entries: list[OutlineEntry] = []
    waiting = [(index, -1) for index in reversed(roots)]
    while waiting:
        index, parent = waiting.pop()
        waiting += [(child, len(entries)) for child in reversed(_visible_children(outline, index))]
        entries.append(_entry(snapshot, file, index, parent))
    if not symbol and file.language and not file.problem and not file.store:
        entries += _implied_entries(snapshot, file)
    notes = () if entries else (_why_empty(file, outline, symbol),)
    return FileOutline(results=entries, total=len(entries), notes=notes, path=file.path, line_count=file.line_count)


def _implied_entries(snapshot: Snapshot, file: File) -> list[OutlineEntry]:
    """What frameworks read into the file, after all that it defines itself."""
    return [
        OutlineEntry(
            path=file.path,
            line=each.line,
            start_line=each.start_line,
            end_line=each.end_line,
            file_role=file.role,
            symbol=(label := ".".join(filter(None, (each.owner, each.name)))),
            name=each.name,
            kind=each.kind,
            signature=each.signature,
            _parent=-1,
            _label=label,
            _rank=Rank.MAIN if each.kind == "route" else Rank.VALUE,
        )
        for each in implied_definitions(snapshot, file)
    ]


def _visible_children(outline: Outline, parent: int) -> list[int]:
    """In the order of the source. What an anonymous type holds counts as its parent's."""
    definitions = outline.definitions
    found: list[int] = []
    waiting = list(outline.children(parent))
    while waiting:
        index = waiting.pop()
        flags = definitions[index].flags
        if not flags & _HIDDEN:
            found.append(index)
        elif not flags & Flag.LOCAL:
            waiting += outline.children(index)
    return sorted(found, key=lambda index: (definitions[index].line, index))


def _entry(snapshot: Snapshot, file: File, index: int, parent: int) -> OutlineEntry:
    definition = snapshot.outline(file).definitions[index]
    return OutlineEntry(
        **place_of_definition(snapshot, file, index),
        name=definition.name,
        kind=definition.kind,
        signature=definition.signature,
        doc=definition.doc,
        _parent=parent,
        _label=f"{definition.owner}.{definition.name}" if definition.owner else definition.name,
        _rank=_rank(definition, is_member=parent >= 0 or bool(definition.owner)),
    )


def _rank(definition: Definition, is_member: bool) -> Rank:
    if definition.kind in _CONTAINERS:
        return Rank.MAIN
    if definition.kind not in CALLABLE_KINDS:
        return Rank.VALUE
    if not is_member:
        return Rank.MAIN
    return Rank.PRIVATE_METHOD if _is_private(definition) else Rank.METHOD


def _is_private(definition: Definition) -> bool:
    name = definition.name
    return bool(definition.flags & Flag.PRIVATE) or (name[:1] in "_#" and not name.endswith("__"))


def _matching(outline: Outline, symbol: str) -> list[int]:
    """The definitions that a symbol names, with the members that are written outside it."""
    parts = parts_of(symbol)
    named = outline.named(symbol.strip()) or outline.named(parts[-1])
    wanted = "." + ".".join(parts)
    fitting = [index for index in named if wanted.endswith("." + outline.qualified(index))] or named
    outside = [
        index
        for index, definition in enumerate(outline.definitions)
        if definition.owner.rpartition(".")[2] == parts[-1] and not definition.flags & _HIDDEN
    ]
    chosen = {*fitting, *outside}
    return [index for index in sorted(chosen) if outline.definitions[index].parent not in chosen]


def _why_empty(file: File, outline: Outline, symbol: str) -> str:
    if file.problem:
        return f"{file.path} was not parsed: {file.problem}. search_code finds its text, and expand shows its lines."
    if not symbol or not outline.definitions:
        return f"{file.path} has no definitions. expand shows its text: {file.path}:1-{max(1, file.line_count)}"
    from rapidfuzz import process

    names = sorted({each.name for each in outline.definitions if not each.flags & _HIDDEN})
    near = [name for name, _, _ in process.extract(parts_of(symbol)[-1][:200], names, limit=3, score_cutoff=70)]
    hint = f" Near names: {', '.join(near)}." if near else ""
    return f"{file.path} does not define {symbol}.{hint} Leave out symbol to see all that it defines."


def _files_defining(snapshot: Snapshot, folder: str, symbol: str) -> list[File]:
    """The likeliest file, and the next if there is one."""
    name = parts_of(symbol)[-1]
    inside = [file for file in snapshot.defining(name) if file.path.startswith(folder + "/") or not folder]
    inside.sort(key=lambda file: ROLE_ORDER[file.role])
    return list(islice((file for file in inside if snapshot.outline(file).named(name)), 2))


def _folder_outline(
    snapshot: Snapshot, layout: Layout, by_path: Mapping[str, File], folder: str, missing_symbol: str
) -> FolderOutline:
    paths, subfolders = _listed_files(layout, folder)
    files = sorted((by_path[path] for path in paths), key=lambda file: (ROLE_ORDER[file.role], file.path))
    entries = [entry for file in files for entry in _main_symbols(snapshot, file)]
    return FolderOutline(
        results=entries,
        total=len(entries),
        notes=(f"No file in this folder defines {missing_symbol}.",) if missing_symbol else (),
        path=folder,
        file_count=len(layout.under(folder)),
        subfolders=tuple(subfolders),
    )


def _listed_files(layout: Layout, folder: str) -> tuple[list[str], list[tuple[str, int]]]:
    """The files of a folder and of as many levels below it as stay few, and the subfolders that stay closed."""
    children: dict[str, list[str]] = {}
    for other in sorted(layout.by_folder):
        if other and other.startswith(folder):
            children.setdefault(other.rpartition("/")[0], []).append(other)
    paths = list(layout.by_folder[folder])
    closed: list[tuple[str, int]] = []
    waiting = deque(children.get(folder, ()))
    while waiting:
        inner = waiting.popleft()
        below = layout.under(inner)
        if len(paths) + len(below) <= _FOLDER_FILES:
            paths += below
        elif not paths and not waiting:
            paths += layout.by_folder[inner]
            waiting += children.get(inner, ())
        else:
            closed.append((inner, len(below)))
    return paths, closed


def _main_symbols(snapshot: Snapshot, file: File) -> list[FolderEntry]:
    """The public and the large first, in the order of the source."""
    outline = snapshot.outline(file)
    definitions = outline.definitions

    def weight(index: int) -> tuple[bool, bool, bool, int]:
        each = definitions[index]
        is_minor = _is_private(each) or each.name.startswith("__")
        return _rank(each, is_member=False) > Rank.MAIN, bool(each.owner), is_minor, each.start_line - each.end_line

    top = _visible_children(outline, -1)
    while len(top) == 1 and definitions[top[0]].kind == "module" and (inner := _visible_children(outline, top[0])):
        top = inner
    main = sorted(top, key=weight)[:_MAIN_SYMBOLS]
    entries = [
        FolderEntry(
            **place_of_definition(snapshot, file, index),
            name=definitions[index].name,
            kind=definitions[index].kind,
            signature=definitions[index].signature,
            _place=place,
            _line_count=file.line_count,
        )
        for place, index in enumerate(main)
    ]
    return sorted(entries, key=lambda entry: entry.line) or [_whole_file(file)]


def _whole_file(file: File) -> FolderEntry:
    return FolderEntry(
        path=file.path,
        line=1,
        start_line=1,
        end_line=max(1, file.line_count),
        file_role=file.role,
        symbol=None,
        name=file.path.rpartition("/")[2],
        kind="file",
        signature="",
        _line_count=file.line_count,
    )
