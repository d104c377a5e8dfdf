"""The parent's side of one worker process."""

from __future__ import annotations

import contextlib
import logging
import os
import signal
import sys
from collections.abc import Sequence

from msgspec import msgpack, structs

from cidx.index import children
from cidx.index.extract.job import Job
from cidx.index.store.record import Record

SECONDS_PER_FILE = 15.0  # of CPU time, and as much again for each megabyte

_NICER = 12
_STALLS, _CRASHES = "it stalls its parser", "it crashes its parser"
UNSTEADY_PROBLEMS = frozenset({_STALLS, _CRASHES})

_log = logging.getLogger(__name__)


class WorkerFailed(Exception):
    """A worker cannot even store a file as text, so the fault is not the file's."""


class Worker:
    """Starts on first use, and again after a file has killed it. Belongs to one thread, which must outlive it."""

    def __init__(self, seconds_per_file: float = SECONDS_PER_FILE) -> None:
        self._seconds_per_file = seconds_per_file
        self._process: children.Child | None = None
        self._closed = False

    def extract(self, jobs: Sequence[Job]) -> list[Record]:
        """A record for each job. A file that stalls its parser, or crashes it twice, is stored as text."""
        jobs, records, crashed_on = list(jobs), list[Record](), -1
        while len(records) < len(jobs):
            records += self._attempt(jobs[len(records) :])
            if (index := len(records)) == len(jobs):
                break
            status = self._stop()
            if self._closed or jobs[index].problem:
                raise WorkerFailed(f"a worker ended with status {status} on {jobs[index].path}")
            stalled = sys.platform != "win32" and status == -signal.SIGPROF
            if stalled or crashed_on == index:
                jobs[index] = structs.replace(jobs[index], problem=_STALLS if stalled else _CRASHES)
            crashed_on = index
        return records

    def start(self) -> children.Child:
        if self._process is None:
            is_verbose = _log.isEnabledFor(logging.DEBUG)
            arguments = [str(self._seconds_per_file), *["-v"] * is_verbose]
            self._process = children.start("cidx.index.extract.worker", *arguments, is_heard=is_verbose)
        return self._process

    def give_way(self) -> None:
        """Lowers the priority of the running process, for good."""
        if sys.platform != "win32" and (process := self._process):
            with contextlib.suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + _NICER)

    def kill(self) -> None:
        """May be called from any thread."""
        self._closed = True
        if process := self._process:
            process.kill()

    def close(self) -> None:
        self.kill()
        self._stop()

    def _attempt(self, jobs: list[Job]) -> list[Record]:
        """The records that arrive before the process ends."""
        process, records = self.start(), list[Record]()
        assert process.stdin and process.stdout
        with contextlib.suppress(OSError):
            children.send(process.stdin, jobs)
            while len(records) < len(jobs) and (message := children.receive(process.stdout)) is not None:
                records.append(msgpack.decode(message, type=Record))
        return records

    def _stop(self) -> int | None:
        process, self._process = self._process, None
        return children.stop(process) if process else None
