"""The commands that look after an index."""

from __future__ import annotations

import time
from argparse import Namespace
from collections.abc import Iterator

from msgspec import to_builtins

from cidx.app import check as checking
from cidx.app.cli.output import print_json, print_lines, progress_bar
from cidx.app.stats import LeftOut, Stats, gather
from cidx.app.workspace import Workspace
from cidx.errors import UserError
from cidx.index.store import location

_MOST_DIFFERENCES = 50
_NAMED_PER_REASON = 10


def index(options: Namespace) -> int:
    started = time.monotonic()
    with Workspace(options.repo) as workspace, progress_bar() as progress:
        found = gather(workspace.tree(), progress)
    seconds = round(time.monotonic() - started, 2)
    if options.json:
        print_json(to_builtins(found) | {"seconds": seconds})
    else:
        print_lines([*found.notes, f"{found.files:,} files, {found.symbols:,} symbols in {found.root} ({seconds} s)"])
    return 0


def stats(options: Namespace) -> int:
    with Workspace(options.repo) as workspace, progress_bar() as progress:
        found = gather(workspace.tree(), progress)
    print_json(found) if options.json else print_lines(list(_describe(found, options.verbose)))
    return 0


def check(options: Namespace) -> int:
    with Workspace(options.repo) as workspace, progress_bar() as progress:
        report = checking.check(workspace.tree(), options.repair, progress)
    count = len(report.differences)
    if options.json:
        print_json(to_builtins(report) | {"equal": not count})
    elif count:
        remedy = "The cold index has replaced it." if report.repaired else "`cidx check --repair` keeps the cold one."
        lines = [f"{each.subject} {each.what}" for each in report.differences[:_MOST_DIFFERENCES]]
        print_lines([*lines, f"The index differs from a cold build in {count:,} places. {remedy}"])
    else:
        print_lines([f"The index equals a cold build: {report.files:,} files, {report.calls} sample calls."])
    return 1 if count else 0


def clean(options: Namespace) -> int:
    with Workspace(options.repo) as workspace:
        caches = dict.fromkeys(filter(None, (workspace.cache, location.temporary_cache_folder())))
        if options.all:
            folders = [cache / part for cache in caches for part in ("indexes", "sources", location.LIBRARIES)]
        else:
            folders = [location.index_folder(cache, workspace.root) for cache in caches]
    removed = [folder for folder in folders if folder.exists()]
    for folder in removed:
        location.remove_folder(folder)
    if kept := [folder for folder in removed if any(folder.rglob("*.db"))]:
        raise UserError(f"{kept[0]} is in use or protected. Stop the servers that use it, and run this again.")
    if options.json:
        print_json({"removed": list(map(str, removed))})
    else:
        print_lines([f"removed {folder}" for folder in removed] or ["there was no index to remove"])
    return 0


def _describe(found: Stats, every_binary: bool) -> Iterator[str]:
    yield from found.notes
    yield f"root        {found.root}"
    yield f"index_path  {found.index_path or 'in memory'}"
    yield f"size        {found.index_bytes / 1e6:,.1f} MB, for {found.text_bytes / 1e6:,.1f} MB of text"
    yield f"libraries   {found.libraries_bytes / 1e6:,.1f} MB in {found.libraries_path}, shared by all projects"
    yield f"watcher     {found.watcher}"
    yield f"files       {found.files:,}, with {found.symbols:,} symbols"
    for name, count in found.languages.items():
        yield f"  {name:<18} {count.files:>7,} files {count.symbols:>10,} symbols"
    yield from _left_out("searchable but not parsed", found.not_parsed, every_binary)
    yield from _left_out("skipped", found.skipped, every_binary)


def _left_out(title: str, files: list[LeftOut], every_binary: bool) -> Iterator[str]:
    for reason in sorted({file.reason for file in files}):
        paths = [file.path for file in files if file.reason == reason]
        named = paths[:_NAMED_PER_REASON] if reason == "binary" and not every_binary else paths
        yield f"{title} ({reason}): {len(paths):,}"
        yield from (f"  {path}" for path in named)
        if len(named) < len(paths):
            yield f"  and {len(paths) - len(named):,} more, which -v or --json lists"
