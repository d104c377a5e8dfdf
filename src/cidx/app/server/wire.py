"""The server's standard input and output.

The SDK's own streams borrow a pool thread for each read, write and flush, which takes longer than most queries.
"""

from __future__ import annotations

import asyncio
import contextlib
import os
import threading
from collections.abc import AsyncIterator


class Wire:
    """Keeps both descriptors for the protocol: a stray print goes to stderr, and a child reads nothing."""

    def __init__(self) -> None:
        self._input = os.fdopen(os.dup(0), encoding="utf-8", errors="replace")
        self._output = os.fdopen(os.dup(1), "w", encoding="utf-8", newline="\n")
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)

    async def __aiter__(self) -> AsyncIterator[str]:
        loop, lines = asyncio.get_running_loop(), asyncio.Queue[str]()

        def read() -> None:
            with contextlib.suppress(OSError):
                for line in self._input:
                    loop.call_soon_threadsafe(lines.put_nowait, line)
            loop.call_soon_threadsafe(lines.put_nowait, "")

        threading.Thread(target=read, daemon=True).start()
        while line := await lines.get():
            yield line

    async def write(self, text: str) -> None:
        with contextlib.suppress(OSError):  # the client has gone, and the end of input follows
            self._output.write(text)

    async def flush(self) -> None:
        with contextlib.suppress(OSError):
            self._output.flush()
