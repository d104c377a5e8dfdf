"""The `serve` command: the server's process, from start to exit."""

from __future__ import annotations

import contextlib
import gc
import os
import signal
import sys
import threading
import time
from argparse import Namespace
from typing import NoReturn

from cidx.app.server import greeting
from cidx.app.server.wire import Wire
from cidx.app.tools.catalog import TOOLS
from cidx.app.worktrees import Worktrees
from cidx.errors import UserError
from cidx.index.watch import backend_name

_SECONDS_TO_CLOSE = 1.5
_PARENT_POLL = 1.0


def serve(options: Namespace) -> NoReturn:
    """The client is greeted and the workers are started first, so that neither waits for the SDK to load."""
    backend_name()  # a misspelt CIDX_WATCHER is an error at the start, not in every answer
    worktrees, closing = Worktrees(options.repo, serving=True), contextlib.ExitStack()
    closing.callback(worktrees.close)
    wire = Wire(greeting.Greeting(greeting.instructions(worktrees.current)))
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: _end(closing))
    threading.Thread(target=_end_with_parent, args=(closing, os.getppid()), daemon=True).start()
    _start_indexing(worktrees, closing)
    from cidx.app.server.protocol import run

    gc.freeze()
    threading.Thread(target=_load_tools, daemon=True).start()
    run(wire, worktrees, options.json, on_end_of_input=lambda: _end(closing))
    _end(closing)


def _start_indexing(worktrees: Worktrees, closing: contextlib.ExitStack) -> None:
    from cidx.app.cli.listener import Listeners

    listeners = Listeners(worktrees)
    closing.callback(listeners.close)
    worktrees.on_open = listeners.listen

    def open_tree() -> None:
        with contextlib.suppress(UserError, OSError):  # each call meets the same error, and reports it
            listeners.listen(worktrees.current.tree().root)

    threading.Thread(target=open_tree, daemon=True).start()


def _load_tools() -> None:
    from cidx.app.tree import load_tool

    for tool in TOOLS:
        load_tool(tool.name)


def _end_with_parent(closing: contextlib.ExitStack, parent: int) -> None:
    if sys.platform == "win32":
        import _winapi

        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent)
        except OSError:
            return
        _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            time.sleep(_PARENT_POLL)
    _end(closing)


def _end(closing: contextlib.ExitStack) -> NoReturn:
    """Closing is a courtesy with a time limit: the index survives an end at any point."""
    closer = threading.Thread(target=closing.close, daemon=True)
    closer.start()
    closer.join(_SECONDS_TO_CLOSE)
    os._exit(0)
