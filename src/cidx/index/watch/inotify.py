"""Linux's inotify. The kernel queues an event before the write returns, so a drained queue is proof of freshness."""

from __future__ import annotations

import contextlib
import errno
import logging
import os
import select

from inotify_simple import INotify, flags

from cidx.index.mounts import may_change_unseen
from cidx.index.source import names
from cidx.index.watch.base import Watcher

_CHANGES = flags.MODIFY | flags.ATTRIB | flags.CLOSE_WRITE | flags.CREATE | flags.DELETE | flags.MOVED_FROM
_MASK = int(_CHANGES | flags.MOVED_TO | flags.ONLYDIR | flags.DONT_FOLLOW | flags.EXCL_UNLINK)
_LOST = int(flags.Q_OVERFLOW | flags.UNMOUNT)
_WATCH_ENDED = int(flags.IGNORED)

_log = logging.getLogger(__name__)


class InotifyWatcher(Watcher):
    def __init__(self, root: str) -> None:
        super().__init__()
        self._root = root
        self._inotify = INotify()
        self._wake_reader, self._wake_writer = os.pipe()
        self._folders: dict[int, str] = {}
        self._watches: dict[str, int] = {}
        self.is_exact = not may_change_unseen(root)

    def watch(self, folder: str) -> None:
        try:
            watch = self._inotify.add_watch(folder, _MASK)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.ENOMEM) and self.is_exact:
                _log.warning("fs.inotify.max_user_watches is reached, so the tree is swept before each answer")
                self.is_exact = False
            return
        if self._watches.get(folder, watch) != watch:
            self.unwatch(folder)
        self._folders[watch], self._watches[folder] = folder, watch

    def unwatch(self, folder: str) -> None:
        watch = self._watches.pop(folder, -1)
        if self._folders.get(watch) == folder:  # a moved folder keeps its watch, under its new name
            del self._folders[watch]
            with contextlib.suppress(OSError):
                self._inotify.rm_watch(watch)

    def drain(self) -> set[str] | None:
        paths, lost = set(), False
        prefix = os.path.join(self._root, "")
        for event in self._inotify.read(timeout=0):
            folder = self._folders.get(event.wd)
            lost |= bool(event.mask & _LOST or (event.mask & _WATCH_ENDED and folder == self._root))
            if folder and event.name and (path := os.path.join(folder, event.name)).startswith(prefix):
                paths.add(names.from_disk(path[len(prefix) :]))
        return None if lost else paths

    def wait(self, timeout: float) -> bool:
        poll = select.poll()
        poll.register(self._inotify, select.POLLIN)
        poll.register(self._wake_reader, select.POLLIN)
        return bool(poll.poll(max(0.0, timeout) * 1000))

    def interrupt(self) -> None:
        os.write(self._wake_writer, b"\0")

    def close(self) -> None:
        self._inotify.close()
        os.close(self._wake_reader)
        os.close(self._wake_writer)
