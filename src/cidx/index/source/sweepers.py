"""Shares the sweep of a large tree among the cores. Threads would spend what they gain on passing the interpreter."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Sequence

from msgspec import DecodeError, msgpack

from cidx.index import children
from cidx.index.source import stamps

_MOST_SHARES = 4
_SMALLEST_SHARE = 1000  # paths


class Sweepers:
    """Its processes start with the first sweep that needs them. One that fails is not replaced."""

    def __init__(self, cores: int) -> None:
        self._most = min(cores, _MOST_SHARES) - 1
        self._started: list[children.Child] = []

    def stamps_in(self, root: str, paths: Sequence[str], are_folders: bool) -> dict[str, int]:
        """A `Stamper` for one root and one thread at a time."""
        others = self._hire(root, len(paths) // _SMALLEST_SHARE - 1)
        size = len(paths) // (len(others) + 1)
        shares = {child: paths[n * size : (n + 1) * size] for n, child in enumerate(others)}
        try:
            for child, share in shares.items():
                assert child.stdin
                children.send(child.stdin, (share, are_folders))
            found = stamps.stamps_in(root, paths[len(others) * size :], are_folders)
            for child in others:
                assert child.stdout
                found |= msgpack.decode(children.receive(child.stdout) or b"")
        except BaseException as error:
            self.close()  # a reply that is still under way must not be taken for the next sweep's
            if not isinstance(error, OSError | DecodeError):
                raise
            return stamps.stamps_in(root, paths, are_folders)
        return found

    def close(self) -> None:
        self._most = 0
        while self._started:
            children.stop(self._started.pop())

    def _hire(self, root: str, wanted: int) -> list[children.Child]:
        with contextlib.suppress(OSError):
            while len(self._started) < min(wanted, self._most):
                self._started.append(children.start(__name__, root))
        return self._started[: max(wanted, 0)]


if __name__ == "__main__":
    while (message := children.receive(sys.stdin.buffer)) is not None:
        children.send(sys.stdout.buffer, stamps.stamps_in(sys.argv[1], *msgpack.decode(message)))
