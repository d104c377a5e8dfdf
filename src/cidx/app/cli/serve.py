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

from cidx.app.tools.catalog import TOOLS
from cidx.app.tree import load_tool
from cidx.app.workspace import Workspace
from cidx.errors import UserError
from cidx.index.watch import backend_name

_SECONDS_TO_CLOSE = 1.5
_PARENT_POLL = 1.0


def serve(options: Namespace) -> NoReturn:
    backend_name()  # a misspelt CIDX_WATCHER is an error at the start, not in every answer
    workspace = Workspace(options.repo, serving=True)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: _end(workspace))
    threading.Thread(target=_end_with_parent, args=(workspace, os.getppid()), daemon=True).start()
    from cidx.app.server.protocol import run

    gc.freeze()
    threading.Thread(target=_start_indexing, args=(workspace,), daemon=True).start()
    run(workspace, options.json, on_end_of_input=lambda: _end(workspace))
    _end(workspace)


def _start_indexing(workspace: Workspace) -> None:
    with contextlib.suppress(UserError, OSError):  # each call meets the same error, and reports it
        workspace.tree()
    for tool in TOOLS:
        load_tool(tool.name)


def _end_with_parent(workspace: Workspace, parent: int) -> None:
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
    _end(workspace)


def _end(workspace: Workspace) -> NoReturn:
    """Closing is a courtesy with a time limit: the index survives an end at any point."""
    closer = threading.Thread(target=workspace.close, daemon=True)
    closer.start()
    closer.join(_SECONDS_TO_CLOSE)
    os._exit(0)
