"""The commands that call a tool."""

from __future__ import annotations

import sys
from argparse import Namespace
from typing import TYPE_CHECKING, Any

from cidx.app.cli.output import print_json, print_text, progress_bar
from cidx.app.render.page import escape
from cidx.app.tools.arguments import parse_call
from cidx.app.tools.catalog import BY_NAME
from cidx.app.workspace import Workspace

if TYPE_CHECKING:
    from cidx.app.render.frame import Reply


def run_tool(options: Namespace) -> int:
    arguments = _arguments(options, options.tool)
    if more := getattr(options, "more_paths", None):
        arguments["path"] += more
    with Workspace(options.repo) as workspace:
        if getattr(options, "benchmark", False):
            from cidx.app.cli.timing import time_search

            return time_search(workspace, parse_call(options.tool, arguments), options)
        return _show(_ask(workspace, options, options.tool, arguments), options)


def run_shorthand(options: Namespace) -> int:
    tool = options.tool or "find_definition"
    arguments = _arguments(options, tool)
    name = {"outline_file": "path", "repo_map": "focus"}.get(tool, "symbol")
    with Workspace(options.repo) as workspace:
        reply = _ask(workspace, options, tool, arguments | {name: options.name})
        if options.tool is None and not reply.answer.total:
            reply = _ask(workspace, options, "search_code", arguments | {"query": options.name, "mode": "symbol"})
        return _show(reply, options)


def _arguments(options: Namespace, tool: str) -> dict[str, Any]:
    return {p.name: getattr(options, p.name) for p in BY_NAME[tool].parameters if hasattr(options, p.name)}


def _ask(workspace: Workspace, options: Namespace, tool: str, arguments: dict[str, Any]) -> Reply:
    call = parse_call(tool, arguments)
    skip = tuple(folder.strip() for folders in options.skip for folder in folders.split(",") if folder.strip())
    tree = workspace.tree(call.git_ref)
    tree.warm_up(tool)  # while the files are being listed
    with progress_bar() as progress:
        return tree.answer(call, options.all, skip, progress)


def _show(reply: Reply, options: Namespace) -> int:
    if options.verbose:
        for line in reply.answer.diagnostics:
            print(f"cidx: {escape(line)}", file=sys.stderr)
    print_json(reply.data()) if options.json else print_text(reply.text)
    return 0 if reply.answer.total or reply.shown or reply.answer.summary().get("candidates") else 1
