"""The watchdog backend. Its events arrive late and cannot be flushed, so they only get the parsing done early."""

from __future__ import annotations

import contextlib
import os
import threading

from watchdog import events
from watchdog.observers import Observer

from cidx.index.source import names
from cidx.index.watch.base import MOST_HINTS, Watcher

_SECONDS_TO_STOP = 1.0

# Reads must be filtered out, or the indexer would wake itself for ever.
_WRITES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileAttribEvent,
    events.FileDeletedEvent,
    events.FileMovedEvent,
    events.DirCreatedEvent,
    events.DirDeletedEvent,
    events.DirMovedEvent,
    events.EventsLostEvent,
]


class WatchdogWatcher(Watcher, events.FileSystemEventHandler):
    """One recursive watch. Events in folders that nobody asked to watch are dropped."""

    def __init__(self, root: str) -> None:
        super().__init__()
        self._prefix = os.path.join(root, "")
        self._folders: set[str] = set()
        self._paths: set[str] | None = set()
        self._lock = threading.Lock()
        self._root = root
        self._start()

    def watch(self, folder: str) -> None:
        if folder == self._root:
            with contextlib.suppress(OSError):  # sweeps keep answers fresh meanwhile
                self._revive()
        self._folders.add(os.path.normpath(folder))

    def unwatch(self, folder: str) -> None:
        self._folders.discard(os.path.normpath(folder))

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        paths = [os.fsdecode(path) for path in (event.src_path, event.dest_path)]
        paths = [path for path in paths if os.path.dirname(path) in self._folders and path.startswith(self._prefix)]
        with self._lock:
            if isinstance(event, events.EventsLostEvent) or self._paths is None or len(self._paths) > MOST_HINTS:
                self._paths = None
            elif paths:
                self._paths.update(names.from_disk(path[len(self._prefix) :]).replace(os.sep, "/") for path in paths)
            else:
                return
        self.interrupt()

    def drain(self) -> set[str] | None:
        with self._lock:
            paths, self._paths = self._paths, set()
        return paths

    def close(self) -> None:
        # On Windows watchdog may wait for ever for a read that began just after it was cancelled.
        stopper = threading.Thread(target=self._observer.stop, daemon=True)
        stopper.start()
        stopper.join(_SECONDS_TO_STOP)

    def _start(self) -> None:
        identity, observer = _identity(self._root), Observer()
        observer.schedule(self, self._root, recursive=True, event_filter=_WRITES)
        observer.start()
        self._root_identity, self._observer = identity, observer

    def _revive(self) -> None:
        """The watch ends for good when the root is moved, or goes along with it."""
        is_alive = any(each.is_alive() for each in self._observer.emitters)
        if _identity(self._root) != self._root_identity or not is_alive:
            self.close()
            self._start()


def _identity(root: str) -> tuple[int, int]:
    status = os.stat(root)
    return status.st_dev, status.st_ino
