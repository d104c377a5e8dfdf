"""The commands that call a tool."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec import json

from cidx.app.cli.output import progress_bar
from cidx.app.cli.terminal import print_text
from cidx.app.render.page import escape
from cidx.app.tools.arguments import Call, parse_call
from cidx.app.tools.catalog import BY_NAME
from cidx.app.workspace import Workspace
from cidx.app.worktrees import Worktrees

if TYPE_CHECKING:
    from cidx.app.render.frame import Reply
    from cidx.index.sync.synchroniser import Progress


def run(options: Namespace) -> int:
    with Worktrees(options.repo) as worktrees:
        if is_timed(options):
            from cidx.app.cli.timing import time_search

            return time_search(worktrees.current, parse_call(options.tool, _arguments(options, options.tool)), options)
        with progress_bar() as progress:
            reply = ask(options, worktrees.workspace_for, progress)
    if options.verbose:
        for line in reply.answer.diagnostics:
            print(f"cidx: {escape(line)}", file=sys.stderr)
    status, text = outcome(reply, options)
    print_text(text)
    return status


def is_timed(options: Namespace) -> bool:
    return getattr(options, "benchmark", False)


def ask(options: Namespace, workspace_for: Callable[[Call], Workspace], progress: Progress | None = None) -> Reply:
    skip = tuple(folder.strip() for folders in options.skip for folder in folders.split(",") if folder.strip())

    def call_tool(tool: str, arguments: dict[str, Any]) -> Reply:
        call = parse_call(tool, arguments)
        tree = workspace_for(call).tree(call.git_ref)
        tree.warm_up(tool)  # while the files are being listed
        return tree.answer(call, options.all, skip, progress)

    tool = options.tool or "find_definition"
    arguments = _arguments(options, tool)
    if options.command != "query":
        return call_tool(tool, arguments)
    name = {"outline_file": "path", "repo_map": "focus"}.get(tool, "symbol")
    reply = call_tool(tool, arguments | {name: options.name})
    if options.tool is None and not reply.answer.total:
        return call_tool("search_code", arguments | {"query": options.name, "mode": "symbol"})
    return reply


def outcome(reply: Reply, options: Namespace) -> tuple[int, str]:
    """The exit status and the output."""
    is_found = reply.answer.total or reply.shown or reply.answer.summary().get("candidates")
    return 0 if is_found else 1, json.encode(reply.data()).decode() if options.json else reply.text


def _arguments(options: Namespace, tool: str) -> dict[str, Any]:
    arguments = {p.name: getattr(options, p.name) for p in BY_NAME[tool].parameters if hasattr(options, p.name)}
    if more := getattr(options, "more_paths", None):
        arguments["path"] += more
    return arguments
