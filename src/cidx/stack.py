"""Room for deep recursion.

CPython keeps frames in blocks of 16 KiB, and asks the system for a new one each time that a call crosses the edge of
one. A recursive walk crosses the same edge thousands of times. A large frame gets a larger block, whose rest serves
all the calls beneath it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_SLOTS = 1 << 16  # of 8 bytes, which are never touched; the block is twice as large


def with_room(work: Callable[[], T]) -> T:
    return work()


with_room.__code__ = with_room.__code__.replace(co_stacksize=_SLOTS)
