"""The entry point. What a running server can answer is handed to it, before anything that takes time is imported."""

from __future__ import annotations

import io
import os
import sys

from cidx.app.memory import collect_seldom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

_INTERRUPTED = 130
_HANDED_OFF = ("search", "def", "refs", "outline", "map", "expand", "impact", "query")


def main() -> NoReturn:
    collect_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    status = 0
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
        sys.stderr.flush()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except OSError:
        pass  # nobody is reading any more
    os._exit(status)  # all is closed, and freeing the caches object by object would take longer than the query


def run(arguments: list[str]) -> int:
    if arguments == ["hook"]:
        from cidx.app.cli.hook import respond

        return respond()
    if arguments and arguments[0] in _HANDED_OFF:
        from cidx.app.cli.handoff import hand_off
        from cidx.app.cli.terminal import print_text

        if answered := hand_off(arguments):
            print_text(answered[1])
            return answered[0]
        _start_listing(arguments)
    from cidx.app.cli.dispatch import dispatch

    return dispatch(arguments)


def _start_listing(arguments: list[str]) -> None:
    """Before the arguments are parsed, so only where they plainly ask about a repository's working tree."""
    from contextlib import suppress

    from cidx.app.cli.handoff import likely_root
    from cidx.index.source import head_start

    with suppress(OSError, ValueError):  # the command itself says what is wrong with its root
        is_plain = not any(each.startswith(("--ref", "-h", "--h")) for each in arguments)
        if is_plain and os.path.exists(os.path.join(root := likely_root(arguments), ".git")):
            head_start.begin(root)
