"""The server's standard input and output.

The SDK's own streams borrow a pool thread for each read, write and flush, which takes longer than most queries.
"""

from __future__ import annotations

import contextlib
import json
import os
import threading
from collections.abc import AsyncIterator, Callable
from typing import Any

Message = dict[str, Any]

_PARSE_ERROR = {"id": None, "error": {"code": -32700, "message": "Parse error: send one JSON object on each line."}}


class Wire:
    """Keeps both descriptors for the protocol: a stray print goes to stderr, and a child reads nothing.

    It reads from the start. Until the SDK takes over, `greet` may give a request its result. The SDK gets that request
    all the same, since it keeps the session's state, and its reply is dropped.
    """

    def __init__(self, greet: Callable[[Message], Message | None]) -> None:
        self._input = os.fdopen(os.dup(0), encoding="utf-8", errors="replace")
        self._output = os.fdopen(os.dup(1), "w", encoding="utf-8", newline="\n")
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        self._greet: Callable[[Message], Message | None] | None = greet
        self._early: list[str] = []
        self._deliver: Callable[[str], object] = self._early.append
        self._greeted: list[object] = []
        self._reading, self._writing = threading.Lock(), threading.Lock()
        threading.Thread(target=self._read, daemon=True).start()

    async def __aiter__(self) -> AsyncIterator[str]:
        import asyncio

        loop, lines = asyncio.get_running_loop(), asyncio.Queue[str]()
        with self._reading:
            for line in self._early:
                lines.put_nowait(line)
            self._greet, self._deliver = None, lambda line: loop.call_soon_threadsafe(lines.put_nowait, line)
        while line := await lines.get():
            yield line

    async def write(self, text: str) -> None:
        if self._greeted and "method" not in (reply := json.loads(text)) and reply.get("id") in self._greeted:
            self._greeted.remove(reply["id"])
        else:
            self._send(text)

    async def flush(self) -> None:
        """Each message is flushed as it is written."""

    def _read(self) -> None:
        with contextlib.suppress(OSError):
            for line in self._input:
                if line.strip():
                    self._take(line)
        with self._reading:
            self._deliver("")

    def _take(self, line: str) -> None:
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            self._reply(_PARSE_ERROR)
            return
        with self._reading:
            is_request = isinstance(message, dict) and isinstance(message.get("id"), int | str)
            if self._greet and is_request and (result := self._greet(message)) is not None:
                self._greeted.append(message["id"])
                self._reply({"id": message["id"], "result": result})
            self._deliver(line)

    def _reply(self, message: Message) -> None:
        self._send(json.dumps({"jsonrpc": "2.0", **message}, separators=(",", ":")) + "\n")

    def _send(self, text: str) -> None:
        with self._writing, contextlib.suppress(OSError):  # the client has gone, and the end of input follows
            self._output.write(text)
            self._output.flush()
