"""How much work one selection may take. It is counted and never timed, so equal trees give equal answers."""

from __future__ import annotations

from typing import NamedTuple

from cidx.facts.files import File
from cidx.query.references.survey import STEPS_PER_USE
from cidx.semantics.db import Db

_BYTES_PER_STEP = 2_000
_STEPS_TO_OPEN = 3
_ENOUGH = 8  # tests
_PLENTY = 20  # tests that surely run the change


class Limits(NamedTuple):
    steps: int
    steps_once_found: int  # the limit when there are enough tests to show
    steps_once_sure: int  # and when there are plenty of sure ones
    files_per_name: int
    route_files: int


QUICK = Limits(steps=15_000, steps_once_found=3_000, steps_once_sure=3_000, files_per_name=60, route_files=40)
THOROUGH = Limits(steps=150_000, steps_once_found=50_000, steps_once_sure=16_000, files_per_name=600, route_files=2_000)


class Effort:
    """The resolver's steps, and an equal price for all other work."""

    def __init__(self, db: Db, limits: Limits) -> None:
        self.limits = limits
        self.tests_found = 0
        self.sure_tests = 0
        self.skipped: dict[str, None] = {}  # what was not followed to its end
        self.unparsed: dict[File, str] = {}  # the files that a chain might pass through, each with a name that it holds
        self._db = db
        self._other = 0
        self._opened: set[File] = set()

    @property
    def spent(self) -> int:
        return self._db.memo.steps + self._other

    @property
    def share_spent(self) -> float:
        if self.sure_tests >= _PLENTY:
            return self.spent / self.limits.steps_once_sure
        return self.spent / (self.limits.steps_once_found if self.tests_found >= _ENOUGH else self.limits.steps)

    @property
    def is_spent(self) -> bool:
        return self.share_spent > 1

    def begin(self, steps: int = 1) -> None:
        """Before each question to the resolver."""
        self._other += steps
        self._db.memo.allow(STEPS_PER_USE)

    def open(self, file: File) -> None:
        self._other += 1
        if file not in self._opened:
            self._opened.add(file)
            self._other += _STEPS_TO_OPEN + file.size // _BYTES_PER_STEP
