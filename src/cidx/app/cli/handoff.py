"""Hands a command to a server that is running for its root. Imports next to nothing, since that is the point."""

from __future__ import annotations

import marshal
import os
from itertools import pairwise

from cidx.app.cli import channel
from cidx.index.source.repository import top_level

_SECONDS_TO_RECEIVE = 1.0  # a server that is stopped or overloaded is passed over
_SECONDS_TO_ANSWER = 120.0


def hand_off(arguments: list[str]) -> tuple[int, str] | None:
    """The exit status and the output. None leaves the command to this process, which gives the same answer."""
    try:
        root, folder = _likely_root(arguments), channel.folder()
        entries = [name for name in os.listdir(folder) if name.startswith(channel.prefix(root))]
        if not channel.IS_PIPE and os.stat(folder).st_uid != os.getuid():
            return None
        request = marshal.dumps((channel.identity(), dict(os.environ), root, os.getcwd(), arguments))
    except (OSError, ValueError):
        return None
    for name in entries:
        if reply := _ask(os.path.join(folder, name), request):
            return reply[0], reply[1:].decode()
    return None


def _likely_root(arguments: list[str]) -> str:
    """The server parses the arguments in full, and declines if they name another root."""
    for before, word in pairwise(arguments):
        if before == "--repo" or word.startswith("--repo="):
            return os.path.realpath(os.path.expanduser(word if before == "--repo" else word.partition("=")[2]))
    here = os.path.realpath(os.getcwd())
    return top_level(here) or here


def _ask(entry: str, request: bytes) -> bytes:
    from multiprocessing import AuthenticationError
    from multiprocessing.connection import Client

    try:
        key = None
        if channel.IS_PIPE:
            with open(entry, "rb") as file:
                key = file.read()
        with Client(channel.address(entry), authkey=key) as connection:
            connection.send_bytes(request)
            if connection.poll(_SECONDS_TO_RECEIVE) and connection.recv_bytes() and connection.poll(_SECONDS_TO_ANSWER):
                return connection.recv_bytes()
    except (ConnectionRefusedError, FileNotFoundError):  # its server was killed
        try:  # noqa: SIM105
            os.unlink(entry)
        except OSError:
            pass
    except (OSError, EOFError, AuthenticationError):
        pass
    return b""
