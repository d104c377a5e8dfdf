"""A few workers that share one batch, for a caller that is waiting for all of it."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from cidx.index.extract.job import Job
from cidx.index.extract.process import Worker
from cidx.index.store.record import Record


class Crew:
    """Each worker has a thread of its own, since it ends with the thread that started it."""

    def __init__(self, size: int) -> None:
        self._members = [(Worker(), ThreadPoolExecutor(1)) for _ in range(size)]
        for worker, thread in self._members:
            thread.submit(worker.start)

    def extract(self, jobs: Sequence[Job]) -> dict[str, Record]:
        """By path. The largest files are dealt out first."""
        ordered, size = sorted(jobs, key=lambda job: -len(job.data)), len(self._members)
        shares = [
            thread.submit(worker.extract, ordered[n::size])
            for n, (worker, thread) in enumerate(self._members[: len(jobs)])
        ]
        return {record.path: record for share in shares for record in share.result()}

    def close(self) -> None:
        for worker, thread in self._members:
            thread.submit(worker.close)
            thread.shutdown(wait=False)
