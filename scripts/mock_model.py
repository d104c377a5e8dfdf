"""A model on loopback that greps for a name, asks cidx about it, and stops. It keeps every request that offers tools.

It streams in the four forms that clients use: Anthropic's, OpenAI's two, and Gemini's.
"""

import json
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple

Json = dict[str, Any]

_GREP = "grep -rn total ."
_SHELLS: dict[str, Json] = {
    "Bash": {"command": _GREP},
    "bash": {"command": _GREP, "description": "Search"},
    "exec_command": {"cmd": _GREP},
    "grep_search": {"pattern": "total"},
}


class Call(NamedTuple):
    id: str
    name: str
    arguments: Json
    namespace: str | None = None


class MockModel(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests: list[Json] = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def next_call(self, request: Json) -> Call | None:
        if not (offered := dict(tool_names(request.get("tools") or []))):
            return None
        self.requests.append(request)
        number = len(self.requests)
        for name, namespace in offered.items():
            if number == 1 and name in _SHELLS:
                return Call("call_1", name, _SHELLS[name], namespace)
            if number == 2 and name.endswith("find_definition"):
                return Call("call_2", name, {"symbol": "Cart.total"}, namespace)
        return None


def tool_names(tools: list[Json], namespace: str | None = None) -> Iterator[tuple[str, str | None]]:
    """Of the tools whose schemas are there."""
    for tool in tools:
        if inner := tool.get("functionDeclarations") or tool.get("tools"):
            yield from tool_names(inner, tool.get("name"))
        elif not tool.get("defer_loading") and (name := tool.get("function", tool).get("name")):
            yield name, namespace


class _Handler(BaseHTTPRequestHandler):
    server: MockModel

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        forms = {"/messages": _anthropic, "/responses": _responses, "/completions": _chat, ":streamGenerate": _gemini}
        form = next((form for mark, form in forms.items() if mark in self.path and "count" not in self.path), None)
        if form is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        for event in form(self.server.next_call(request)):
            kind = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{kind}data: {json.dumps(event)}\n\n".encode())

    def log_message(self, *_: object) -> None:
        pass


def _anthropic(call: Call | None) -> Iterator[Json]:
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"m_{call and call.id}", "type": "message", "role": "assistant", "model": "mock", "content": []}
    yield {"type": "message_start", "message": message | {"usage": usage}}
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "done"}
    if call:
        block = {"type": "tool_use", "id": call.id, "name": call.name, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call.arguments)}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": "tool_use" if call else "end_turn"}, "usage": usage}
    yield {"type": "message_stop"}


def _responses(call: Call | None) -> Iterator[Json]:
    item: Json = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "done"}]}
    if call:
        item = {"type": "function_call", "call_id": call.id, "name": call.name, "namespace": call.namespace}
        item["arguments"] = json.dumps(call.arguments)
    yield {"type": "response.created", "response": {"id": "r"}}
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"id": "r"}}


def _chat(call: Call | None) -> Iterator[Json]:
    delta: Json = {"role": "assistant", "content": "done"}
    if call:
        function = {"name": call.name, "arguments": json.dumps(call.arguments)}
        delta = {
            "role": "assistant",
            "tool_calls": [{"index": 0, "id": call.id, "type": "function", "function": function}],
        }
    chunk = {"id": "c", "object": "chat.completion.chunk", "created": 0, "model": "mock"}
    yield chunk | {"choices": [{"index": 0, "delta": delta, "finish_reason": None}]}
    yield chunk | {"choices": [{"index": 0, "delta": {}, "finish_reason": "tool_calls" if call else "stop"}]}


def _gemini(call: Call | None) -> Iterator[Json]:
    part = {"functionCall": {"name": call.name, "args": call.arguments}} if call else {"text": "done"}
    yield {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}
