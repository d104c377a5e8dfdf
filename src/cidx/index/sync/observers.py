"""How a synchroniser finds out what has changed in a source."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from cidx.index.sync.indexer import Indexer


class RootMissing(Exception):
    """The index is kept as it is, since the folder may come back."""


class Observer(Protocol):
    def catch_up(self, indexer: Indexer, since: float) -> None:
        """Queues every change that was complete at the monotonic time `since`."""


class Unchanging:
    """For a revision, and for a command that ends after one answer. Lists again only while `awaits_files`."""

    def __init__(self, list_files: Callable[[], dict[str, int]], awaits_files: Callable[[], bool] = bool) -> None:
        self._list_files = list_files
        self._awaits_files = awaits_files
        self._listed = False

    def catch_up(self, indexer: Indexer, since: float) -> None:
        if not self._listed or self._awaits_files():
            self._listed = False
            listed = self._list_files()
            if indexer.ledger().stamps.keys() - listed.keys():  # another process may know files newer than the listing
                listed = self._list_files()
            indexer.compare(listed)
            self._listed = True
