"""Remembers what one query has worked out, breaks cycles, and bounds the work by counting steps."""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from msgspec import Struct

T = TypeVar("T")

_DEEPEST = 160
_FRAMES_PER_LEVEL = 30
_SETTLED = sys.maxsize
_STEPS_PER_CHECKPOINT = 16

sys.setrecursionlimit(max(sys.getrecursionlimit(), _DEEPEST * _FRAMES_PER_LEVEL))


class _Unsettled(Struct):
    """Stands for a result that is being computed, or that relied on such a one."""

    relied_on: int  # the depth of that computation
    is_computed: bool = False
    result: Any = None


_UNASKED = _Unsettled(-1)


class Memo:
    """A result that was cut short by a cycle holds only until the head of that cycle is done."""

    def __init__(self, checkpoint: Callable[[], None] = lambda: None) -> None:
        """`checkpoint` is called at each allowance and every few steps, and raises to cancel the work."""
        self._checkpoint = checkpoint
        self.steps = 0
        self._limit = sys.maxsize
        self._allowance = sys.maxsize
        self._twin: Memo | None = None
        self._offspring: list[Memo] = []
        self._known: dict[Hashable, Any] = {}  # one table, since hashing a key is much of the cost of a step
        self._provisional: list[tuple[Hashable, _Unsettled]] = []
        self._depth = 0
        self._next_checkpoint = 0
        self._lowest = _SETTLED  # the shallowest unfinished computation that the current one has relied on

    def allow(self, steps: int) -> None:
        """Starts a new allowance. Once it is spent, whatever is not yet known gets its fallback."""
        self._checkpoint()
        for memo in filter(None, (self, self._twin)):
            memo._allowance, memo._limit = steps, memo.steps + steps

    def another(self) -> Memo:
        """One that remembers and counts for itself, and is released with this one."""
        self._offspring.append(memo := Memo(self._checkpoint))
        return memo

    def release(self) -> None:
        """Ends the cycles through what is remembered, which the garbage collector takes ten times as long to free."""
        self._known.clear()
        while self._offspring:
            self._offspring.pop().release()

    def twin(self) -> Memo:
        """Another, which gets each allowance that this one gets."""
        twin = self._twin = self.another()
        twin._twin, twin._limit = self, self._allowance
        return twin

    def unsettle(self) -> None:
        """What is being computed has read something that may change, so it is kept only until the outermost is done."""
        if self._depth:
            self._lowest = -1

    def in_one_go(self, compute: Callable[[], T]) -> T:
        """An outermost computation that is not remembered, so that all within it share their unsettled results."""
        self._depth = 1
        try:
            return compute()
        finally:
            self._depth, self._lowest = 0, _SETTLED
            self._forget_since(0)

    def get(self, key: Hashable, fallback: T, compute: Callable[..., T], *arguments: Any) -> T:
        """`compute(*arguments)`, once for each key. A computation that needs its own result gets the fallback."""
        entry = self._known.get(key, _UNASKED)
        result: T = entry
        if type(entry) is not _Unsettled:
            return result
        self.steps += 1
        if entry is not _UNASKED:
            result, relied_on = entry.result if entry.is_computed else fallback, entry.relied_on
        elif self._depth >= _DEEPEST or self.steps > self._limit:
            result, relied_on = fallback, -1
        else:
            return self._run(key, compute, arguments)
        self._lowest = min(self._lowest, relied_on) if self._depth else _SETTLED
        return result

    def _run(self, key: Hashable, compute: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        if self.steps >= self._next_checkpoint:
            self._checkpoint()
            self._next_checkpoint = self.steps + _STEPS_PER_CHECKPOINT
        known, depth, outer, held = self._known, self._depth, self._lowest, len(self._provisional)
        known[key] = _Unsettled(depth)
        self._depth, self._lowest = depth + 1, _SETTLED
        try:
            result = compute(*arguments)
        except BaseException:
            del known[key]
            raise
        finally:
            relied_on, self._lowest, self._depth = self._lowest, outer, depth
        if relied_on < depth and depth:
            for _, inner in self._provisional[held:]:
                inner.relied_on = relied_on
            known[key] = unsettled = _Unsettled(relied_on, True, result)
            self._provisional.append((key, unsettled))
            self._lowest = min(outer, relied_on)
            return result
        if len(self._provisional) > held:
            self._forget_since(held)
        if relied_on >= depth:
            known[key] = result
        else:
            del known[key]
        return result

    def _forget_since(self, held: int) -> None:
        while len(self._provisional) > held:
            del self._known[self._provisional.pop()[0]]
