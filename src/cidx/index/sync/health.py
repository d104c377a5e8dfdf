"""Failures of background work, kept until that work succeeds again."""

from __future__ import annotations

import contextlib
import logging
import threading
import time
from pathlib import Path

_FILE = "trouble.txt"
_LONGEST_PAUSE = 30.0

_log = logging.getLogger(__name__)


class Health:
    """Failures are also written beside the index, where `cidx stats` in another process finds them."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._failures: dict[str, tuple[int, str]] = {}
        self._lock = threading.Lock()

    def failed(self, work: str, error: Exception) -> float:
        """Returns how many seconds to pause before trying again."""
        message = f"{work.capitalize()} failed ({type(error).__name__}: {error}) and is being tried again."
        _log.error("%s", message, exc_info=error if _log.isEnabledFor(logging.DEBUG) else None)
        with self._lock:
            count = self._failures.get(work, (0, ""))[0] + 1
            self._failures[work] = (count, message)
            self._publish()
        return min(_LONGEST_PAUSE, 0.1 * 2.0 ** min(count, 10))

    def recovered(self, work: str) -> None:
        with self._lock:
            if self._failures.pop(work, None):
                self._publish()

    def notes(self, least: int = 1) -> list[str]:
        """What has failed at least so many times in a row."""
        return [message for count, message in list(self._failures.values()) if count >= least]

    def close(self) -> None:
        for work in list(self._failures):
            self.recovered(work)

    def published(self) -> list[str]:
        """What any process on this index has reported. Each retry writes anew, so an old report is a dead one's."""
        try:
            if not self._folder or time.time() - (self._folder / _FILE).stat().st_mtime > 2 * _LONGEST_PAUSE:
                return []
            return (self._folder / _FILE).read_text(encoding="utf-8").split("\n")
        except OSError:
            return []

    def _publish(self) -> None:
        if self._folder:
            with contextlib.suppress(OSError):
                if notes := self.notes():
                    (self._folder / _FILE).write_text("\n".join(notes), encoding="utf-8", errors="replace")
                else:
                    (self._folder / _FILE).unlink()
