"""What the server says of itself, in plain data.

The SDK takes a second to load, and some clients send the model its first request without waiting that long. So the
opening requests get their results from here meanwhile. A test holds each equal to the SDK's own.
"""

from __future__ import annotations

from typing import Any

from cidx import __version__
from cidx.app.render.page import escape
from cidx.app.server.wire import Message
from cidx.app.tools import catalog
from cidx.app.workspace import Workspace
from cidx.errors import UserError
from cidx.index.source.names import from_disk

NAME = "cidx"
WITH_HANDSHAKE = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")
WITHOUT_HANDSHAKE = "2026-07-28"

_META = "io.modelcontextprotocol/"
_SERVER = {"name": NAME, "version": __version__}
_UNCACHED = {"cacheScope": "private", "resultType": "complete", "ttlMs": 0, "_meta": {f"{_META}serverInfo": _SERVER}}


def tools() -> list[Message]:
    annotations = {"readOnlyHint": True, "openWorldHint": False}
    return [
        {"name": tool.name, "description": tool.description, "inputSchema": tool.schema(), "annotations": annotations}
        for tool in catalog.TOOLS
    ]


def instructions(workspace: Workspace) -> str:
    try:
        return catalog.instructions(escape(from_disk(workspace.label)))
    except UserError:
        return catalog.instructions("nothing yet (start it with --repo)")


class Greeting:
    """Gives None for whatever is not a well-formed opening request of a known protocol, which leaves it to the SDK."""

    def __init__(self, instructions: str) -> None:
        self._about = {"capabilities": {"tools": {"listChanged": False}}, "instructions": instructions}
        self._has_shaken_hands = False

    def __call__(self, request: Message) -> Message | None:
        method, params = request.get("method"), _table(request.get("params"))
        meta = _table(params.get("_meta"))
        if method == "initialize":
            return self._initialize(params)
        if self._has_shaken_hands:
            return {"tools": tools()} if method == "tools/list" and f"{_META}protocolVersion" not in meta else None
        if meta.get(f"{_META}protocolVersion") != WITHOUT_HANDSHAKE or f"{_META}clientCapabilities" not in meta:
            return None
        if method == "server/discover":
            return self._about | {"supportedVersions": [WITHOUT_HANDSHAKE]} | _UNCACHED
        return {"tools": tools()} | _UNCACHED if method == "tools/list" else None

    def _initialize(self, params: Message) -> Message | None:
        is_whole = "capabilities" in params and _table(params.get("clientInfo")).keys() >= {"name", "version"}
        if not is_whole or params.get("protocolVersion") not in WITH_HANDSHAKE:
            return None
        self._has_shaken_hands = True
        return self._about | {"protocolVersion": params["protocolVersion"], "serverInfo": _SERVER}


def _table(value: Any) -> Message:
    return value if isinstance(value, dict) else {}
