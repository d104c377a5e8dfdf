"""Lists a tree while a command is still loading, since the two take about as long as each other.

All that this imports delays the start, so none of it may load msgspec.
"""

from __future__ import annotations

from collections.abc import Callable

from cidx.index.source import aside
from cidx.index.source.selection import Selection

Listing = Callable[[], tuple[dict[str, int], Selection] | None]
"""Waits for the files' stamps and the rules that chose them. None if that failed."""

_under_way: dict[str, Listing] = {}


def begin(root: str) -> None:
    """For the next `listing` of this root."""
    _under_way[root] = aside.start(lambda: _list(root))


def listing(root: str) -> Listing:
    if root not in _under_way:
        begin(root)
    return _under_way.pop(root)


def _list(root: str) -> tuple[dict[str, int], Selection]:
    selection = Selection(root)
    return selection.files(), selection
