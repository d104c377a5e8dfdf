"""Which paths may have changed: one interface, with inotify, watchdog and polling behind it."""

from __future__ import annotations

import logging
import os
import sys

from cidx.errors import UserError
from cidx.index.watch.base import Watcher

_BACKENDS = ("inotify", "watchdog", "poll")
# On Windows watchdog opens a file at each of its events, and the next save fails if it comes just then.
_DEFAULTS = {"linux": "inotify", "win32": "poll"}

_log = logging.getLogger(__name__)


def backend_name() -> str:
    name = os.environ.get("CIDX_WATCHER", "").strip().lower() or _DEFAULTS.get(sys.platform, "watchdog")
    if name not in _BACKENDS:
        raise UserError(f"CIDX_WATCHER is {name}. Set it to one of {', '.join(_BACKENDS)}, or unset it.")
    return name


def start_watcher(root: str) -> Watcher:
    """Polling serves when the chosen backend cannot start, as at the limit on watches."""
    name = backend_name()
    try:
        if name == "inotify":
            from cidx.index.watch.inotify import InotifyWatcher

            return InotifyWatcher(root)
        if name == "watchdog":
            from cidx.index.watch.portable import WatchdogWatcher

            return WatchdogWatcher(root)
    except (ImportError, OSError) as error:
        _log.warning("%s did not start (%s), so the tree is swept before each answer", name, error)
    return Watcher()
