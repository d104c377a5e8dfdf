"""The lines of the raw logs: all that the suites and the scorer have in common."""

from __future__ import annotations

from typing import Any

from msgspec import Struct, field

COLD_BUILD = "cold build"
SAVE_TO_ANSWER = "save to answer"
BARE_PARSING = "bare parsing"
WAITS = (
    "one command beside a server",
    "start to tool list",
    "cold start to a fresh definition",
    "change_impact after a rename",
    "first answer from a large library",
)


class Base(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="record", tag=str.lower):
    # Hits, transcripts and error messages, for whoever reads the log. The scorer does not, and publishing drops it.
    detail: Any = None


class Run(Base, frozen=True):
    """Opens each log: one adapter on one project of one suite."""

    suite: str
    adapter: str
    project: str
    language: str
    commit: str
    version: str
    machine: str
    date: str
    not_run: str = ""  # why


class Ranking(Base, frozen=True):
    """One question or bug report."""

    query: int  # its position in the project's data
    ranks: list[int | None]  # where each target was first found, from 1
    tokens: int
    failed: bool = False
    functions: list[int | None] = field(default_factory=list)  # the same for the functions that a report's fix changed


class Uses(Base, frozen=True):
    """One symbol's references, in lines."""

    checker: str
    true: int
    listed_true: int
    listed_false: int
    confirmed_true: int
    confirmed_false: int
    tokens: int
    by_confidence: dict[str, tuple[int, int]] = field(default_factory=dict)  # true and false lines
    supplied: bool = False  # its truth came from the data folder
    failed: bool = False


class Selection(Base, frozen=True):
    """The tests chosen for one function."""

    first_five: bool  # one of the first five tests runs it
    true: int  # test files that run it
    named_true: int
    idle: int  # test files that do not
    named_idle: int
    failed: bool = False


class Lookup(Base, frozen=True):
    """One application task, in lines."""

    task: str
    kind: str
    expected: int
    found: int
    wrong: int
    tokens: int
    failed: bool = False


class Timing(Base, frozen=True):
    operation: str
    seconds: float
    failed: bool = False


class Footprint(Base, frozen=True):
    source_bytes: int
    index_bytes: int
    memory_bytes: int | None  # None without a server


class Interval(Base, frozen=True):
    """A stretch of the soak, with the sizes at its end."""

    edits: int
    queries: int
    stale: int  # wrong, and said to be fresh
    behind: int  # said not to be fresh
    errors: int
    index_bytes: int
    memory_bytes: int | None


class Attempt(Base, frozen=True):
    """One agent task."""

    task: str
    split: str
    kind: str
    model: str
    stub: bool
    success: bool
    calls: int
    input_tokens: int
    output_tokens: int


Record = Run | Ranking | Uses | Selection | Lookup | Timing | Footprint | Interval | Attempt
