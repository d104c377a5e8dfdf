"""Follows flow outwards from some questions, one hop at a time, until they are answered or the steps are spent.

A *place* is something that values flow into, and each of its *sources* is a small evaluation. Reading a place gives
what has arrived so far and never recurses, so cycles cost nothing and the nearest evidence is found first.
"""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct

from cidx.semantics.memo import Memo
from cidx.semantics.values import UNKNOWN, Foreign, Object, Text, Type, Unknown, Value, options_of, union

T = TypeVar("T")
Source = Callable[[], Value]

_MOST_HOPS = 12
_RUNS_PER_HOP = 3  # of one source, as values go round a cycle
_STEPS_PER_SOURCE = 1_500
_STEPS_PER_SEARCH = 4_000  # for finding the sources of one place
_SHARE_FOR_SEARCHING = 0.7  # the rest carries what was found back to the questions
_DEEPEST_CONTAINER = 3


class _Place(Struct, eq=False):
    find: Callable[[], Iterable[Source]]
    tasks: list[_Task] | None = None  # None until its sources have been looked for
    readers: dict[_Task, None] = {}
    value: Value = UNKNOWN


class _Task(Struct, eq=False):
    """A source of a place, or else a question."""

    run: Callable[[], Any]
    place: _Place | None
    result: Any = None
    reads: dict[_Place, None] = {}
    order: int = 0
    is_stale: bool = False


class Solver:
    def __init__(self, memo: Memo, plain: Memo, steps: int) -> None:
        """`memo` is that of the view which reads places, and `plain` that of the view which finds sources."""
        self._memo, self._plain, self._steps = memo, plain, steps
        self._start = plain.steps
        self._places: dict[Hashable, _Place] = {}
        self._tasks: list[_Task] = []
        self._stale: list[int] = []  # a heap, with the task that is farthest from the questions on top
        self._running: _Task | None = None

    def read(self, find: Callable[..., Iterable[Source]], *about: Hashable, using: object) -> Value:
        """What has so far reached the place whose sources are `find(using, *about)`."""
        key = (find, *about)
        place = self._places.get(key) or self._places.setdefault(key, _Place(partial(find, using, *about)))
        if task := self._running:
            task.reads[place] = place.readers[task] = None
        self._memo.unsettle()
        return place.value

    def answers(self, questions: Sequence[Callable[[], T]], is_enough: Callable[[T], bool]) -> list[T | None]:
        """None for a question that there were no steps left to ask."""
        asked = [self._start_task(each, None) for each in questions if self._spent() < self._steps / 2]
        pending = asked
        for _ in range(_MOST_HOPS):
            pending = [each for each in pending if not is_enough(each.result)]
            frontier = self._frontier(pending)
            for place in frontier:
                if self._spent() < self._steps * _SHARE_FOR_SEARCHING:
                    self._search(place)
            self._carry()
            for question in pending:
                if question.is_stale and self._spent() < self._steps * 1.5:
                    self._run(question)
            if not frontier or self._spent() >= self._steps * _SHARE_FOR_SEARCHING:
                break
        return [*(each.result for each in asked), *[None] * (len(questions) - len(asked))]

    def _spent(self) -> int:
        return self._memo.steps + self._plain.steps - self._start

    def _frontier(self, questions: list[_Task]) -> list[_Place]:
        """The places that the questions depend on and that have not been searched, the most wanted first."""
        wanted = Counter(place for each in questions for place in each.reads)
        reached = list(wanted)
        for place in reached:
            for source in dict.fromkeys(each for task in place.tasks or () for each in task.reads):
                if source not in wanted:
                    reached.append(source)
                wanted[source] = max(wanted[source], wanted[place])
        return sorted((each for each in reached if each.tasks is None), key=lambda each: -wanted[each])

    def _search(self, place: _Place) -> None:
        self._plain.allow(_STEPS_PER_SEARCH)
        sources = list(place.find())
        place.tasks = [self._start_task(source, place) for source in sources if self._spent() < self._steps]
        self._update(place)

    def _start_task(self, run: Callable[[], Any], place: _Place | None) -> _Task:
        task = _Task(run, place, order=len(self._tasks))
        self._tasks.append(task)
        self._run(task)
        return task

    def _run(self, task: _Task) -> None:
        self._running, task.is_stale = task, False
        self._memo.allow(_STEPS_PER_SOURCE)
        self._plain.allow(_STEPS_PER_SEARCH)
        task.result = self._memo.in_one_go(task.run)
        self._running = None

    def _carry(self) -> None:
        runs = Counter[int]()
        while self._stale and self._spent() < self._steps:
            task = self._tasks[-heapq.heappop(self._stale)]
            runs[task.order] += 1
            before, task.is_stale = task.result, False
            if runs[task.order] <= _RUNS_PER_HOP:
                self._run(task)
            if task.result != before and task.place:
                self._update(task.place)

    def _update(self, place: _Place) -> None:
        value = gathered([place.value, *(each.result for each in place.tasks or ())])
        if value == place.value:
            return
        place.value = value
        for reader in place.readers:
            if not reader.is_stale and reader.place:
                heapq.heappush(self._stale, -reader.order)
            reader.is_stale = True


def gathered(values: Iterable[Value], depth: int = 0) -> Value:
    """The options that can lead to a symbol, ours or a library's: `self` is an object, and like containers merge."""
    options: dict[Value, None] = {}
    containers: dict[tuple[str, int], list[Foreign]] = {}
    for option in (each for value in values for each in options_of(value)):
        match option:
            case Foreign(arguments=arguments):
                if arguments and depth < _DEEPEST_CONTAINER:
                    containers.setdefault((option.name, len(arguments)), []).append(option)
                elif not arguments and "." in option.name:
                    options[option] = None
            case Object(is_self=True):
                options[Object(option.symbol)] = None
            case Type(instance=Object(is_self=True) as instance):
                options[Type(Object(instance.symbol))] = None
            case _ if not isinstance(option, Unknown | Text):
                options[option] = None
    merged = []
    for (name, _), alike in containers.items():
        parts = tuple(gathered(each, depth + 1) for each in zip(*(each.arguments for each in alike), strict=True))
        merged += [Foreign(name, parts)] if any(each != UNKNOWN for each in parts) else []
    return union((*merged, *options))
