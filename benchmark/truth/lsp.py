"""A client of the Language Server Protocol: what a file declares, and where a name leads."""

from __future__ import annotations

import contextlib
import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any
from urllib.parse import urlparse
from urllib.request import url2pathname

from benchmark import programs, reading
from benchmark.errors import Unavailable
from benchmark.rpc import Connection
from benchmark.truth.servers import Server

_CAPABILITIES = {
    "textDocument": {
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "definition": {"linkSupport": True},
        "implementation": {"linkSupport": True},
    },
    "window": {"workDoneProgress": True},
    "experimental": {"serverStatusNotification": True},
}


@dataclass(frozen=True, order=True)
class Position:
    path: str
    line: int
    column: int  # in UTF-16 units, as the protocol counts
    quoted: bool = field(default=False, compare=False)

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}"

    @property
    def target(self) -> str:
        return f"{self.place}:{self.column}"


@dataclass(frozen=True)
class Span:
    start: Position
    end: Position

    @classmethod
    def of(cls, path: str, extent: Mapping[str, Any]) -> Span:
        return cls(*(Position(path, extent[side]["line"] + 1, extent[side]["character"]) for side in ("start", "end")))

    def holds(self, position: Position) -> bool:
        return self.start <= position <= self.end


def units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


class Client(Connection):
    def __init__(self, server: Server, command: programs.Command, tree: Path, env: Mapping[str, str] | None) -> None:
        super().__init__(command, tree, env)
        self._server, self._tree = server, tree
        self._is_ready = not server.ready
        self._offers: Mapping[str, Any] = {}

    def greet(self, first_path: str) -> None:
        """Returns once the project is loaded: before that a server answers all the same, with less."""
        folder = {"uri": self._tree.as_uri(), "name": self._tree.name}
        hello = {"processId": None, "rootUri": folder["uri"], "workspaceFolders": [folder]}
        settings = {"capabilities": _CAPABILITIES, "initializationOptions": self._server.options}
        self._offers = self.request("initialize", hello | settings).get("capabilities", {})
        self.notify("initialized", {})
        if not self._server.options:  # these would replace them
            self.notify("workspace/didChangeConfiguration", {"settings": {}})
        with self.opened(first_path) if self._server.wakes_on_open else contextlib.nullcontext():
            if not self._is_ready:
                self.wait_for(lambda _: self._is_ready)

    def observe(self, message: Mapping[str, Any]) -> None:
        self._is_ready = self._is_ready or bool(re.search(self._server.ready, json.dumps(message)))

    @contextlib.contextmanager
    def opened(self, path: str) -> Iterator[None]:
        text = (self._tree / path).read_bytes().decode("utf-8-sig", errors="replace")
        document = {**self._document(path), "languageId": self._server.grammar, "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})
        yield
        self.notify("textDocument/didClose", {"textDocument": self._document(path)})

    def outline(self, path: str) -> list[dict[str, Any]]:
        return self.request("textDocument/documentSymbol", {"textDocument": self._document(path)}) or []

    def definitions(self, position: Position) -> list[Span]:
        return self._spans("textDocument/definition", position)

    def implementations(self, position: Position) -> list[Span]:
        offered = self._offers.get("implementationProvider") not in (None, False)
        return self._spans("textDocument/implementation", position) if offered else []

    def _spans(self, method: str, position: Position) -> list[Span]:
        point = {"line": position.line - 1, "character": position.column}
        found = self.request(method, {"textDocument": self._document(position.path), "position": point}) or []
        return [
            Span.of(self._path(one.get("targetUri") or one["uri"]), one.get("targetSelectionRange") or one["range"])
            for one in (found if isinstance(found, list) else [found])
        ]

    def _document(self, path: str) -> dict[str, str]:
        return {"uri": (self._tree / path).as_uri()}

    def _path(self, uri: str) -> str:
        path = Path(url2pathname(urlparse(uri).path))
        return (path.relative_to(self._tree) if path.is_relative_to(self._tree) else path).as_posix()

    def frame(self, body: bytes) -> bytes:
        return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)

    def next_body(self, stream: IO[bytes]) -> bytes:
        length = 0
        while header := stream.readline().strip():
            if header.lower().startswith(b"content-length:"):
                length = int(header.partition(b":")[2])
        return stream.read(length)


def sources(server: Server, tree: Path) -> list[str]:
    return [path for path in reading.files(tree) if path.endswith(server.suffixes)]


@contextlib.contextmanager
def started(server: Server, tree: Path, work: Path) -> Iterator[Client]:
    """On a copy of the sources, since servers write beside them and run the builds that they find."""
    if not (paths := sources(server, tree)):
        raise Unavailable(f"the tree has no {server.suffixes[0]} file")
    prefix = server.package.install(work)
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=work, ignore_cleanup_errors=True) as scratch:
        copy, state = Path(scratch, "tree").resolve(), Path(scratch, "state")
        state.mkdir()
        for path in [*paths, *(path for path in reading.files(tree) if Path(path).name in server.manifests)]:
            (copy / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(tree / path, copy / path)
        for name, text in (server.build(copy, paths) if server.build else {}).items():
            (copy / name).write_text(text, encoding="utf-8")
        folders = [str(prefix / name) for name in ("bin", "Scripts", "node_modules/.bin")]
        search_path = os.pathsep.join([*folders, os.environ.get("PATH", "")])
        if not (program := shutil.which(server.command[0], path=search_path)):
            raise Unavailable(f"{server.command[0]} is not installed")
        command = [program, *(word.format(prefix=prefix, state=state) for word in server.command[1:])]
        environment = {name: value.format(prefix=prefix, state=state) for name, value in server.environment.items()}
        environment["PATH"] = search_path
        with contextlib.closing(Client(server, command, copy, {**os.environ, **environment})) as client:
            client.greet(paths[0])
            yield client
