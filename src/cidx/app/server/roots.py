"""Asking the client where it is working."""

from __future__ import annotations

from typing import Any

from mcp import MCPError, types
from mcp.server import ServerRequestContext
from pydantic import ValidationError

from cidx.app.server.greeting import WITHOUT_HANDSHAKE

QUESTION = types.InputRequiredResult(input_requests={"roots": types.ListRootsRequest()}, request_state="asked")
"""Without a handshake the server sends no requests: it answers a call with this, and the client calls again."""

_SECONDS_TO_ANSWER = 2.0


async def client_roots(context: ServerRequestContext[Any], call: types.CallToolRequestParams) -> list[str] | None:
    """The client's folders as URLs. None if it takes the `QUESTION` to get them."""
    capabilities = context.session.client_capabilities
    if capabilities is None or capabilities.roots is None:
        return []
    answer: object
    if context.protocol_version >= WITHOUT_HANDSHAKE:
        if call.request_state is None and call.input_responses is None:
            return None
        answer = (call.input_responses or {}).get("roots")
    else:
        try:
            request = types.ListRootsRequest()
            answer = await context.session.send_request(request, types.ListRootsResult, _SECONDS_TO_ANSWER)
        except (MCPError, ValidationError):
            return []
    return [str(root.uri) for root in answer.roots] if isinstance(answer, types.ListRootsResult) else []
