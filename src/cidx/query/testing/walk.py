"""Walks up from a change to the tests, always along the likeliest chain that is not yet followed."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterable, Iterator
from itertools import count

from msgspec import Struct

from cidx.query.testing import weights
from cidx.query.testing.effort import Effort
from cidx.query.testing.steps import Node, Step, Steps
from cidx.semantics.runners import Case


class Chain(Struct, frozen=True, eq=False):
    """How a node is reached."""

    node: Node
    cost: float
    doubt: float
    line: int  # of the last use, in the node's own file, or 0
    is_guess: bool
    before: Chain | None
    change: Node  # at which it starts

    def __iter__(self) -> Iterator[Chain]:
        """From this end to the change."""
        link: Chain | None = self
        while link is not None:
            yield link
            link = link.before


class Walk:
    def __init__(self, steps: Steps, effort: Effort) -> None:
        self.reached: dict[Case, Chain] = {}
        self.is_cut = False
        self.followed: dict[Node, list[Step]] = {}
        self.unfollowed: set[Node] = set()  # for lack of effort
        self.starts: dict[Node, list[Node]] = {}  # the first nodes of each change
        self._steps = steps
        self._effort = effort
        self._waiting: list[tuple[float, int, Chain]] = []
        self._order = count()
        self._best: dict[Node, float] = {}
        self._least_doubts: dict[Node, float] = {}  # of a test, for each change

    def run(self, starts: Iterable[tuple[Chain | None, Step]]) -> None:
        for before, step in starts:
            self.starts.setdefault(before.change if before else step.to, []).append(step.to)
            self._add(before, step)
        while self._waiting:
            cost, _, chain = heapq.heappop(self._waiting)
            if cost > self._best[chain.node]:
                continue
            least = self._least_doubts.get(chain.change, math.inf)
            if isinstance(chain.node, Case):
                self.reached[chain.node] = chain
                self._effort.tests_found += 1
                self._effort.sure_tests += not (chain.doubt or chain.is_guess)
                self._least_doubts[chain.change] = min(least, chain.doubt)
            elif chain.doubt > least + weights.FURTHEST:
                continue
            elif self._effort.is_spent and not self._steps.is_cheap(chain.node):
                self.unfollowed.add(chain.node)
                self.is_cut |= chain.doubt <= least + weights.MARGIN
            else:
                self.followed[chain.node] = list(self._steps.after(chain.node, chain.before is None))
                for step in self.followed[chain.node]:
                    self._add(chain, step)

    def _add(self, before: Chain | None, step: Step) -> None:
        cost, doubt, is_guess = (before.cost, before.doubt, before.is_guess) if before else (0.0, 0.0, False)
        change = before.change if before else step.to
        cost += step.cost + step.doubt
        if cost < self._best.get(step.to, math.inf):
            self._best[step.to] = cost
            chain = Chain(step.to, cost, doubt + step.doubt, step.line, is_guess or step.is_guess, before, change)
            heapq.heappush(self._waiting, (cost, next(self._order), chain))
