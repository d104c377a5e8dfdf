"""Times a series of actions."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator

from benchmark.errors import Failed
from benchmark.records import Timing

_SECONDS_PER_OPERATION = 8  # a slow tool gets fewer questions, from the front of the same list


def timings(operation: str, actions: Iterable[Callable[[], object]]) -> Iterator[Timing]:
    """What a generator does between its actions is not timed."""
    deadline = time.perf_counter() + _SECONDS_PER_OPERATION
    for action in actions:
        started, error = time.perf_counter(), None
        try:
            action()
        except Failed as failure:
            error = str(failure)
        yield Timing(operation, round(time.perf_counter() - started, 6), failed=error is not None, detail=error)
        if time.perf_counter() > deadline:
            break
