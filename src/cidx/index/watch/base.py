"""The watchers' interface, which is also the polling backend: it reports nothing, so every answer takes a sweep."""

from __future__ import annotations

import threading

MOST_HINTS = 50_000  # beyond this a sweep is cheaper


class Watcher:
    is_exact = False
    """Whether `drain` reports every write that finished before it was called."""

    def __init__(self) -> None:
        self._woken = threading.Event()

    def watch(self, folder: str) -> None:
        """Reports changes to the entries of this absolute folder from now on."""

    def unwatch(self, folder: str) -> None:
        """Stops doing so."""

    def drain(self) -> set[str] | None:
        """The paths, relative to the root, with events since the last call. None if events were lost."""
        return set()

    def wait(self, timeout: float) -> bool:
        """Whether there may be something to drain before the time is up."""
        woken = self._woken.wait(timeout)
        self._woken.clear()
        return woken

    def interrupt(self) -> None:
        """Ends a `wait` in another thread."""
        self._woken.set()

    def close(self) -> None:
        """Gives back what the system lent."""
