"""Work that goes on beside the main thread's."""

from __future__ import annotations

import contextlib
import os
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def start(work: Callable[[], T]) -> Callable[[], T | None]:
    """Returns what waits for the result. That gives None if the work failed, so the caller must then do it itself.

    A thread that makes many system calls gets the interpreter back only every 5 ms, so a fork is far better. It is
    safe on Linux while there is no other thread.
    """
    if sys.platform == "linux" and threading.active_count() == 1:
        with contextlib.suppress(OSError):
            return _in_a_fork(work)
    results: list[T] = []

    def run() -> None:
        with contextlib.suppress(Exception):
            results.append(work())

    def result() -> T | None:
        thread.join()
        return results[0] if results else None

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return result


def _in_a_fork(work: Callable[[], T]) -> Callable[[], T | None]:
    assert sys.platform != "win32"
    import pickle

    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            os.close(reading)
            for output in (1, 2):  # whoever reads this process's output must not wait for the fork
                os.dup2(os.open(os.devnull, os.O_WRONLY), output)
            with open(writing, "wb") as pipe:
                pipe.write(pickle.dumps(work()))
            os._exit(0)
        finally:
            os._exit(1)
    os.close(writing)

    def result() -> T | None:
        with open(reading, "rb") as pipe:
            data = pipe.read()
        return pickle.loads(data) if os.waitpid(child, 0)[1] == 0 else None

    return result
