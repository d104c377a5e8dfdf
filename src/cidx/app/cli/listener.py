"""The server's end of the channel: it runs the commands that are handed to it."""

from __future__ import annotations

import argparse
import contextlib
import logging
import marshal
import os
import threading
from multiprocessing import AuthenticationError
from multiprocessing.connection import Listener
from pathlib import Path
from typing import Any, NoReturn

from cidx import environment
from cidx.app.cli import channel, query
from cidx.app.cli.parser import build_parser
from cidx.app.memory import as_a_query, collect_between_queries
from cidx.app.worktrees import Worktrees
from cidx.errors import UserError
from cidx.index.source.repository import top_level
from cidx.index.store.location import make_private

_WAITING_COMMANDS = 128

_log = logging.getLogger(__name__)


class _SilentParser(argparse.ArgumentParser):
    """Help and complaints are for the command's own process to print."""

    def error(self, message: str) -> NoReturn:
        raise UserError(message)

    def print_help(self, file: object = None) -> NoReturn:
        raise UserError("help was asked for")


class Listeners:
    """One for each root. Where there can be none, commands simply do their own work."""

    def __init__(self, worktrees: Worktrees) -> None:
        self._worktrees = worktrees
        self._identity = channel.identity()
        self._entries: dict[str, Path] = {}

    def listen(self, root: str) -> None:
        if root in self._entries:
            return
        entry = self._entries[root] = Path(channel.folder(), channel.prefix(root) + os.urandom(4).hex())
        key = os.urandom(32) if channel.IS_PIPE else None
        try:
            make_private(entry.parent)
            entry.parent.chmod(0o700)
            listener = Listener(channel.address(str(entry)), backlog=_WAITING_COMMANDS, authkey=key)
            entry.write_bytes(key) if key else entry.chmod(0o600)
        except OSError as error:
            _log.debug("commands cannot be handed to this server: %s", error)
            return
        threading.Thread(target=self._accept, args=(listener,), daemon=True).start()

    def close(self) -> None:
        for entry in list(self._entries.values()):
            with contextlib.suppress(OSError):
                entry.unlink()

    def _accept(self, listener: Listener) -> None:
        while True:
            try:
                threading.Thread(target=self._attend, args=(listener.accept(),), daemon=True).start()
            except (AuthenticationError, EOFError, ConnectionError):
                continue
            except OSError:
                listener.close()
                return

    def _attend(self, connection: Any) -> None:
        with connection:
            try:
                identity, variables, root, folder, arguments = marshal.loads(connection.recv_bytes())
                connection.send_bytes(channel.RECEIVED)
                if identity == self._identity and environment.agrees_with(variables):
                    reply = as_a_query(lambda: self._run(root, folder, arguments))  # which may consult more of them
                    connection.send_bytes(reply if environment.agrees_with(variables) else b"")
            except Exception as error:  # the command meets the same fault itself, and reports it
                _log.debug("a command was declined: %r", error)
        collect_between_queries()

    def _run(self, root: str, folder: str, arguments: list[str]) -> bytes:
        """The exit status, then the output. Nothing declines."""
        options = build_parser(arguments[0], _SilentParser).parse_args(arguments)
        named = os.path.join(folder, os.path.expanduser(options.repo)) if options.repo else top_level(folder) or folder
        workspace = self._worktrees.at(root) if os.path.realpath(named) == root else None
        if not workspace or not options.run.startswith("query:") or options.verbose or query.is_timed(options):
            return b""
        reply = query.ask(options, lambda call: self._worktrees.workspace_for(call, workspace))
        status, text = query.outcome(reply, options)
        return bytes([status]) + text.encode() if reply.origin.fresh else b""  # a command waits for a whole index
