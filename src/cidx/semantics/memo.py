"""Remembers what one query has worked out, breaks cycles, and bounds the work by counting steps."""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")

_DEEPEST = 160
_FRAMES_PER_LEVEL = 30
_SETTLED = sys.maxsize

sys.setrecursionlimit(max(sys.getrecursionlimit(), _DEEPEST * _FRAMES_PER_LEVEL))


class Memo:
    """A result that was cut short by a cycle holds only until the head of that cycle is done."""

    def __init__(self, checkpoint: Callable[[], None] = lambda: None) -> None:
        """`checkpoint` is called at each allowance and each computation, and raises to cancel the work."""
        self._checkpoint = checkpoint
        self.steps = 0
        self._limit = sys.maxsize
        self._allowance = sys.maxsize
        self._twin: Memo | None = None
        self._settled: dict[Hashable, Any] = {}
        self._provisional: dict[Hashable, tuple[Any, int]] = {}
        self._active: dict[Hashable, int] = {}
        self._lowest = _SETTLED  # the shallowest unfinished computation that the current one has relied on

    def allow(self, steps: int) -> None:
        """Starts a new allowance. Once it is spent, whatever is not yet known gets its fallback."""
        self._checkpoint()
        for memo in filter(None, (self, self._twin)):
            memo._allowance, memo._limit = steps, memo.steps + steps

    def twin(self) -> Memo:
        """One that remembers and counts for itself, and gets each allowance that this one gets."""
        twin = self._twin = Memo(self._checkpoint)
        twin._twin, twin._limit = self, self._allowance
        return twin

    def unsettle(self) -> None:
        """What is being computed has read something that may change, so it is kept only until the outermost is done."""
        if self._active:
            self._lowest = -1

    def in_one_go(self, compute: Callable[[], T]) -> T:
        """An outermost computation that is not remembered, so that all within it share their unsettled results."""
        self._active[self] = 0
        try:
            return compute()
        finally:
            self._active.clear()
            self._provisional.clear()
            self._lowest = _SETTLED

    def get(self, key: Hashable, fallback: T, compute: Callable[..., T], *arguments: Any) -> T:
        """`compute(*arguments)`, once for each key. A computation that needs its own result gets the fallback."""
        result: T = self._settled.get(key, self)
        if result is not self:
            return result
        self.steps += 1
        if key in self._provisional:
            result, relied_on = self._provisional[key]
        elif key in self._active:
            result, relied_on = fallback, self._active[key]
        elif len(self._active) >= _DEEPEST or self.steps > self._limit:
            result, relied_on = fallback, -1
        else:
            result, relied_on = self._run(key, compute, arguments)
        self._lowest = min(self._lowest, relied_on) if self._active else _SETTLED
        return result

    def _run(self, key: Hashable, compute: Callable[..., T], arguments: tuple[Any, ...]) -> tuple[T, int]:
        self._checkpoint()
        depth = self._active[key] = len(self._active)
        outer, self._lowest = self._lowest, _SETTLED
        held = len(self._provisional)
        try:
            result = compute(*arguments)
        finally:
            del self._active[key]
            relied_on, self._lowest = self._lowest, outer
        if relied_on < depth and depth:
            for inner in list(islice(reversed(self._provisional), len(self._provisional) - held)):
                self._provisional[inner] = (self._provisional[inner][0], relied_on)
            self._provisional[key] = (result, relied_on)
            return result, relied_on
        while len(self._provisional) > held:
            self._provisional.popitem()
        if relied_on >= depth:
            self._settled[key] = result
        return result, _SETTLED
