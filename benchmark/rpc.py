"""A blocking JSON-RPC client for a server on standard input and output."""

from __future__ import annotations

import json
import queue
import subprocess
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO, Any

from benchmark import programs
from benchmark.errors import Failed

_TIME_LIMIT = 1800


class Connection:
    """Messages are lines, as in MCP. A subclass may frame them otherwise."""

    def __init__(self, command: programs.Command, cwd: Path, env: Mapping[str, str] | None = None) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, cwd=cwd, env=env, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        self._received: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._requests = 0
        threading.Thread(target=self._listen, args=(self.process.stdout,), daemon=True).start()

    def request(self, method: str, params: Mapping[str, Any]) -> Any:
        self._requests += 1
        self._send({"id": self._requests, "method": method, "params": params})
        message = self.wait_for(lambda each: "method" not in each and each.get("id") == self._requests)
        if "error" in message:
            raise Failed(message["error"].get("message", method))
        return message.get("result")

    def wait_for(self, is_wanted: Callable[[dict[str, Any]], bool]) -> dict[str, Any]:
        while True:
            message = self._receive()
            if "method" in message and "id" in message:  # the server asks, and may wait for a reply
                self._send({"id": message["id"], "result": None})
            if is_wanted(message):
                return message

    def notify(self, method: str, params: Mapping[str, Any]) -> None:
        self._send({"method": method, "params": params})

    def close(self) -> None:
        programs.stop(self.process)

    def observe(self, message: Mapping[str, Any]) -> None:
        """Sees every message that arrives."""

    def frame(self, body: bytes) -> bytes:
        return body + b"\n"

    def next_body(self, stream: IO[bytes]) -> bytes:
        """Empty at the end of the stream."""
        return stream.readline()

    def _send(self, message: Mapping[str, Any]) -> None:
        assert self.process.stdin
        try:
            self.process.stdin.write(self.frame(json.dumps({"jsonrpc": "2.0", **message}).encode()))
            self.process.stdin.flush()
        except OSError as error:
            raise Failed("the server has ended") from error

    def _receive(self) -> dict[str, Any]:
        try:
            if not (body := self._received.get(timeout=_TIME_LIMIT)):
                self._received.put(body)  # for the next caller
                raise Failed("the server has ended")
            message = dict(json.loads(body))
        except (queue.Empty, ValueError) as error:
            raise Failed("the server gave no valid answer") from error
        self.observe(message)
        return message

    def _listen(self, stream: IO[bytes]) -> None:
        try:
            while body := self.next_body(stream):
                self._received.put(body)
        except ValueError:  # closed from our side
            pass
        self._received.put(b"")
