"""Hands a command to a server that is running for its root. Imports next to nothing, since that is the point."""

from __future__ import annotations

import marshal
import os
import sys
from itertools import pairwise

from cidx.app.cli import channel
from cidx.index.source.repository import top_level

_SECONDS_TO_RECEIVE = 1.0  # a server that is stopped or overloaded is passed over
_SECONDS_TO_ANSWER = 120.0
_HEADER = 4  # bytes, for the length of a message


def hand_off(arguments: list[str]) -> tuple[int, str] | None:
    """The exit status and the output. None leaves the command to this process, which gives the same answer."""
    try:
        root, folder = likely_root(arguments), channel.folder()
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


def likely_root(arguments: list[str]) -> str:
    """The server parses the arguments in full, and declines if they name another root."""
    for before, word in pairwise(arguments):
        if before == "--repo" or word.startswith("--repo="):
            return os.path.realpath(os.path.expanduser(word if before == "--repo" else word.partition("=")[2]))
    here = os.path.realpath(os.getcwd())
    return top_level(here) or here


def _ask(entry: str, request: bytes) -> bytes:
    try:
        return (_over_a_pipe if channel.IS_PIPE else _over_a_socket)(entry, request)
    except (ConnectionRefusedError, FileNotFoundError):  # its server was killed
        try:  # noqa: SIM105
            os.unlink(entry)
        except OSError:
            pass
    except (OSError, EOFError):
        pass
    return b""


def _over_a_pipe(entry: str, request: bytes) -> bytes:
    from multiprocessing import AuthenticationError
    from multiprocessing.connection import Client

    try:
        with open(entry, "rb") as key, Client(channel.address(entry), authkey=key.read()) as connection:
            connection.send_bytes(request)
            is_received = connection.poll(_SECONDS_TO_RECEIVE) and connection.recv_bytes()
            return connection.recv_bytes() if is_received and connection.poll(_SECONDS_TO_ANSWER) else b""
    except AuthenticationError:
        return b""


def _over_a_socket(entry: str, request: bytes) -> bytes:
    """Frames messages as `multiprocessing` does at the other end. Importing that would be a third of a command."""
    import socket

    assert sys.platform != "win32"
    with socket.socket(socket.AF_UNIX) as connection, connection.makefile("rb") as replies:
        connection.settimeout(_SECONDS_TO_RECEIVE)
        connection.connect(channel.address(entry))
        connection.sendall(len(request).to_bytes(_HEADER) + request)
        replies.read(_HEADER + len(channel.RECEIVED))
        connection.settimeout(_SECONDS_TO_ANSWER)
        size = int.from_bytes(replies.read(_HEADER))
        return reply if len(reply := replies.read(size)) == size else b""
