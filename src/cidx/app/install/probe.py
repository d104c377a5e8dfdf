"""Starts a registered command as its client would, and makes one real tool call over MCP."""

import contextlib
import json
import os
import queue
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from cidx import __version__
from cidx.app.install.registration import WORKSPACE_VARIABLE, Registration

_PROTOCOL = "2025-06-18"
_NOT_FROM_A_CLIENT = ("CLAUDE_PROJECT_DIR", "PYTHONPATH", "VIRTUAL_ENV", "WORKSPACE_FOLDER_PATHS")
_EXIT_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Probe:
    command: tuple[str, ...]
    ok: bool
    detail: str


class _Failure(Exception):
    """The server ended, stayed silent or refused."""


class Prober:
    """Tries each distinct command once."""

    def __init__(self, timeout: float = 60) -> None:
        self._timeout = timeout
        self._known: dict[tuple[tuple[str, ...], Path | None], Probe] = {}

    def probe(self, registration: Registration) -> Probe:
        root = registration.root
        command = tuple(str(root) if word == WORKSPACE_VARIABLE else word for word in registration.command)
        if (command, root) not in self._known:
            try:
                outcome = Probe(command, True, self._try(command, root))
            except (_Failure, OSError) as failure:
                outcome = Probe(command, False, str(failure))
            self._known[command, root] = outcome
        return self._known[command, root]

    def _try(self, command: tuple[str, ...], root: Path | None) -> str:
        environment = {name: value for name, value in os.environ.items() if name not in _NOT_FROM_A_CLIENT}
        with tempfile.TemporaryDirectory(prefix="cidx-probe-", ignore_cleanup_errors=True) as scratch:
            if root is None:  # a user's registration names no project, so it gets a sample with a cache of its own
                root = Path(scratch, "sample")
                root.mkdir()
                (root / "notes.txt").write_text("main\n", encoding="utf-8")
                environment["CIDX_CACHE_DIR"] = str(Path(scratch, "cache"))
            with (
                Path(scratch, "messages").open("a+b") as messages,
                contextlib.closing(_Session(command, root, environment, messages, self._timeout)) as session,
            ):
                return _converse(session)


class _Session:
    def __init__(
        self, command: tuple[str, ...], folder: Path, environment: dict[str, str], messages: IO[bytes], timeout: float
    ) -> None:
        self._messages = messages
        self._deadline = time.monotonic() + timeout
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._process = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=messages
        )
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, **message: object) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):  # a server that has ended is reported when its answer is missed
            self._process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
            self._process.stdin.flush()

    def request(self, method: str, **params: object) -> dict[str, Any]:
        self.send(id=method, method=method, params=params)
        while (message := self._receive(method)).get("id") != method:
            pass
        if not isinstance(result := message.get("result"), dict):
            raise _Failure(f"{method} was refused: {message.get('error')}")
        return result

    def close(self) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(min(_EXIT_SECONDS, max(0, self._deadline - time.monotonic())))
        self._process.kill()
        self._process.wait()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            for line in output:
                self._lines.put(line)
        self._lines.put(b"")

    def _receive(self, method: str) -> dict[str, Any]:
        try:
            line = self._lines.get(timeout=max(0, self._deadline - time.monotonic()))
        except queue.Empty:
            raise _Failure(f"the server did not answer {method} in time") from None
        if not line:
            self._messages.seek(0)
            last_words = self._messages.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise _Failure(f"the server ended: {last_words or 'it gave no reason'}")
        with contextlib.suppress(ValueError):
            if isinstance(message := json.loads(line), dict):
                return message
        raise _Failure(f"the server wrote something that is not an MCP message: {line[:80]!r}")


def _converse(session: _Session) -> str:
    client = {"name": "cidx-probe", "version": __version__}
    session.request("initialize", protocolVersion=_PROTOCOL, capabilities={}, clientInfo=client)
    session.send(method="notifications/initialized")
    tools = session.request("tools/list").get("tools", [])
    answer = session.request("tools/call", name="search_code", arguments={"query": "main", "mode": "symbol"})
    if answer.get("isError"):
        raise _Failure(" ".join(part.get("text", "") for part in answer.get("content", [])))
    return f"the server started, listed {len(tools)} tools and answered a call"
