"""The files that are still to be looked at, and who is waiting for them."""

from __future__ import annotations

import threading
from collections import Counter, OrderedDict
from collections.abc import Sequence

_URGENT = 20  # so few files are a save, and go before a bulk build


class Backlog:
    """Each addition has a ticket, so that a caller waits for the changes before its call and not for later ones."""

    def __init__(self) -> None:
        self._waiting: OrderedDict[str, int] = OrderedDict()
        self._taken: dict[str, int] = {}
        self._open: Counter[int] = Counter()
        self._ticket = 0
        self._changed = threading.Condition()
        self.closed = False
        self.done = 0  # since the backlog was last empty

    def __len__(self) -> int:
        return len(self._waiting) + len(self._taken)

    def add(self, paths: Sequence[str], for_everyone: bool = False) -> None:
        with self._changed:
            if not self:
                self.done = 0
            self._ticket += 1
            for path in paths:
                self._put(path, 0 if for_everyone else self._ticket, first=len(paths) <= _URGENT)
            self._changed.notify_all()

    def take(self, timeout: float = 0) -> str | None:
        """A path that nobody else is working on."""
        with self._changed:
            self._changed.wait_for(lambda: self.closed or self._next() is not None, timeout)
            path = None if self.closed else self._next()
            if path is not None:
                self._taken[path] = self._waiting.pop(path)
            return path

    def finish(self, paths: Sequence[str], again: Sequence[str] = ()) -> None:
        """Hands back taken paths. Those in `again` are still owed."""
        with self._changed:
            for path in again:
                self._put(path, self._taken[path], first=False)
            for path in paths:
                self._release(self._taken.pop(path))
            self.done += len(paths) - len(again)
            self._changed.notify_all()

    def in_hand(self) -> list[str]:
        with self._changed:
            return list(self._taken)

    @property
    def ticket(self) -> int:
        return self._ticket

    def wait(self, ticket: int, timeout: float) -> bool:
        """Whether all that was added up to a ticket got done in time."""

        def is_done() -> bool:
            return all(other > ticket for other in self._open)

        with self._changed:
            self._changed.wait_for(lambda: self.closed or is_done(), timeout)
            return is_done()

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self._changed.notify_all()

    def _next(self) -> str | None:
        return next((path for path in self._waiting if path not in self._taken), None)

    def _put(self, path: str, ticket: int, first: bool) -> None:
        earlier = self._waiting.get(path)
        if earlier is None or ticket < earlier:
            self._waiting[path] = ticket
            self._open[ticket] += 1
            if earlier is not None:
                self._release(earlier)
        if first:
            self._waiting.move_to_end(path, last=False)

    def _release(self, ticket: int) -> None:
        self._open[ticket] -= 1
        if not self._open[ticket]:
            del self._open[ticket]
