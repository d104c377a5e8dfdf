"""The tools as MCP handlers. Nothing else knows the protocol."""

from __future__ import annotations

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from mcp import types
from mcp.server import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from msgspec import json

from cidx import __version__
from cidx.app.render.page import escape
from cidx.app.server.wire import Wire
from cidx.app.tools import catalog
from cidx.app.tools.arguments import parse_call
from cidx.app.workspace import Workspace
from cidx.errors import Cancelled, UserError, explain
from cidx.index.source.names import from_disk

_CONCURRENT_CALLS = 16

_log = logging.getLogger(__name__)


def run(workspace: Workspace, as_json: bool, on_end_of_input: Callable[[], object]) -> None:
    """`on_end_of_input` runs before calls in flight are waited for, so that it can end the process."""
    server = _build(workspace, as_json)

    async def serve() -> None:
        wire: Any = Wire()
        async with stdio_server(wire, wire) as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())
        on_end_of_input()

    asyncio.run(serve())


def _build(workspace: Workspace, as_json: bool) -> Server[Any]:
    threads = ThreadPoolExecutor(_CONCURRENT_CALLS)
    annotations = types.ToolAnnotations(read_only_hint=True, open_world_hint=False)
    tools = [
        types.Tool(name=tool.name, description=tool.description, input_schema=tool.schema(), annotations=annotations)
        for tool in catalog.TOOLS
    ]

    async def list_tools(_: ServerRequestContext[Any], __: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools)

    async def call_tool(_: ServerRequestContext[Any], params: types.CallToolRequestParams) -> types.CallToolResult:
        cancelled = threading.Event()
        work = threads.submit(_answer, workspace, params.name, params.arguments or {}, as_json, cancelled)
        try:
            text, failed = await asyncio.wrap_future(work)
        finally:
            cancelled.set()
        return types.CallToolResult(content=[types.TextContent(text=text)], is_error=failed)

    instructions = catalog.instructions(_label(workspace))
    server: Server[Any] = Server(
        "cidx", version=__version__, instructions=instructions, on_list_tools=list_tools, on_call_tool=call_tool
    )
    server.middleware.clear()  # the default traces each call for OpenTelemetry
    return server


def _label(workspace: Workspace) -> str:
    try:
        return escape(from_disk(workspace.label))
    except UserError:
        return "nothing yet (start it with --repo)"


def _answer(
    workspace: Workspace, tool: str, arguments: dict[str, Any], as_json: bool, cancelled: threading.Event
) -> tuple[str, bool]:
    """The text, and whether it is an error."""
    try:
        call = parse_call(tool, arguments)
        reply = workspace.tree(call.git_ref).answer(call, cancelled=cancelled)
        return (json.encode(reply.data()).decode() if as_json else reply.text), False
    except Cancelled:
        return "cancelled", True
    except Exception as error:
        if not isinstance(error, UserError):
            _log.error("%s failed: %r", tool, error, exc_info=_log.isEnabledFor(logging.DEBUG))
        return escape(explain(error)), True
