"""The tools as MCP handlers."""

from __future__ import annotations

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from mcp import MCPError, types
from mcp.server import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from msgspec import json

from cidx import __version__
from cidx.app.memory import as_a_query, collect_between_queries
from cidx.app.render.page import escape
from cidx.app.server import greeting, roots
from cidx.app.tools.arguments import parse_call, tool_named
from cidx.app.worktrees import Worktrees
from cidx.errors import Cancelled, UserError, explain

_CONCURRENT_CALLS = 16
_SECONDS_TO_REPLY = 0.002
_SECONDS_BETWEEN_REPORTS = 0.5

_log = logging.getLogger(__name__)


def run(wire: Any, worktrees: Worktrees, as_json: bool, on_end_of_input: Callable[[], object]) -> None:
    """`on_end_of_input` runs before calls in flight are waited for, so that it can end the process."""
    server = _build(worktrees, as_json)

    async def serve() -> None:
        async with stdio_server(wire, wire) as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())
        on_end_of_input()

    asyncio.run(serve())


def _build(worktrees: Worktrees, as_json: bool) -> Server[Any]:
    threads = ThreadPoolExecutor(_CONCURRENT_CALLS)
    tools = [types.Tool.model_validate(tool) for tool in greeting.tools()]

    async def list_tools(_: ServerRequestContext[Any], __: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools)

    async def call_tool(
        context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        try:
            tool_named(params.name)
        except UserError as error:
            raise MCPError(types.INVALID_PARAMS, escape(str(error))) from None
        if worktrees.may_move():
            if (folders := await roots.client_roots(context, params)) is None:
                return roots.QUESTION
            worktrees.follow(folders)
        cancelled = threading.Event()
        work = threads.submit(as_a_query, partial(_answer, worktrees, params, as_json, _reporter(context), cancelled))
        try:
            text, failed = await asyncio.wrap_future(work)
        finally:
            cancelled.set()
            asyncio.get_running_loop().call_later(_SECONDS_TO_REPLY, collect_between_queries)
        return types.CallToolResult(content=[types.TextContent(text=text)], is_error=failed)

    server: Server[Any] = Server(
        greeting.NAME,
        version=__version__,
        instructions=greeting.instructions(worktrees.current),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    server.middleware.clear()  # the default traces each call for OpenTelemetry
    return server


def _reporter(context: ServerRequestContext[Any]) -> Callable[[int, int], None]:
    """Reports a build's progress from any thread. The SDK sends it if the client gave a token."""
    loop, due, reported = asyncio.get_running_loop(), 0.0, -1

    def report(done: int, total: int) -> None:
        nonlocal due, reported
        if done > reported and time.monotonic() >= due:  # the protocol wants each figure to be higher than the last
            due, reported = time.monotonic() + _SECONDS_BETWEEN_REPORTS, done
            asyncio.run_coroutine_threadsafe(context.session.report_progress(done, total, "Indexing files"), loop)

    return report


def _answer(
    worktrees: Worktrees,
    params: types.CallToolRequestParams,
    as_json: bool,
    progress: Callable[[int, int], None],
    cancelled: threading.Event,
) -> tuple[str, bool]:
    """The text, and whether it is an error."""
    try:
        call = parse_call(params.name, params.arguments or {})
        reply = worktrees.workspace_for(call).tree(call.git_ref).answer(call, progress=progress, cancelled=cancelled)
        return (json.encode(reply.data()).decode() if as_json else reply.text), False
    except Cancelled:
        return "cancelled", True
    except Exception as error:
        if not isinstance(error, UserError):
            _log.error("%s failed: %r", params.name, error, exc_info=_log.isEnabledFor(logging.DEBUG))
        return escape(explain(error)), True
