"""What every suite is given, and what it gives back."""

from __future__ import annotations

import contextlib
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from benchmark.adapters.base import Adapter, Kind
from benchmark.agent.models import Model
from benchmark.agent.tasks import TaskSet
from benchmark.corpus.applications import Application
from benchmark.corpus.datasets import Datasets
from benchmark.corpus.pins import Pins, Project
from benchmark.corpus.trees import Trees
from benchmark.records import Record

A = TypeVar("A", bound=Adapter)


@dataclass(frozen=True)
class Setup:
    work: Path
    pins: Pins
    trees: Trees
    datasets: Datasets
    tasks: Sequence[TaskSet]
    applications: Sequence[Application]
    model: Model | None
    split: str | None  # of the agent tasks
    symbols: int  # to sample from each project for references
    edits: int  # of the soak

    @contextlib.contextmanager
    def scratch(self) -> Iterator[Path]:
        self.work.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="scratch-", dir=self.work, ignore_cleanup_errors=True) as folder:
            yield Path(folder)

    @contextlib.contextmanager
    def start(self, adapter: type[A], tree: Path) -> Iterator[A]:
        """With an empty cache of its own."""
        with self.scratch() as cache, adapter(self.work, tree, cache) as started:
            yield started


@dataclass(frozen=True)
class Suite:
    name: str
    projects: Callable[[Setup], Sequence[Project]]
    measure: Callable[[Setup, type[Adapter], Project], Iterator[Record]]
    needs: Kind | None = None
    only: str = ""  # the one adapter that it is about
