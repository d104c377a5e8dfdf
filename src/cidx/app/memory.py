"""When garbage is collected. Nearly all that cidx allocates is acyclic, but a query's snapshot is part of a cycle."""

from __future__ import annotations

import gc

TYPE_CHECKING = False  # every command imports this module, and `typing` takes time
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    T = TypeVar("T")

_ENOUGH = 3_000  # new objects
_YOUNG_PER_FULL = 500  # collections

_running: list[object] = []


def collect_seldom() -> None:
    """Hardly any query is then interrupted."""
    gc.set_threshold(500_000, 20, 20)


def as_a_query(work: Callable[[], T]) -> T:
    """First collects what earlier queries left, if there was no pause in which to do so."""
    collect_between_queries()
    _running.append(work)
    try:
        return work()
    finally:
        _running.remove(work)


def collect_between_queries() -> None:
    """Seldom scans the caches. It waits while a query runs, whose objects would otherwise grow as old as they."""
    youngest, middle, oldest = gc.get_count()
    if not _running and (middle or youngest > _ENOUGH):
        gc.collect(2 if oldest > _YOUNG_PER_FULL else 1)
