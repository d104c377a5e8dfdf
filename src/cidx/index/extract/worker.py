"""A worker process: batches of jobs come in on stdin, and one record for each goes out on stdout.

Grammars can crash or stall, so nothing is parsed anywhere else.
"""

from __future__ import annotations

import contextlib
import faulthandler
import gc
import logging
import os
import signal
import sys
from functools import cache
from importlib import import_module

from msgspec import msgpack

from cidx.index.children import receive, send
from cidx.index.extract.blame import explain
from cidx.index.extract.job import Job
from cidx.index.extract.records import make_record
from cidx.index.store.record import Record
from cidx.stack import with_room

_RECURSION_LIMIT = 100_000  # extractors recurse in Python frames, which take no C stack
_BYTES_BETWEEN_COLLECTIONS = 2 << 20
_PIPE_BYTES = 1 << 20
_SET_PARENT_DEATH_SIGNAL = 1


def main(seconds_per_file: float, verbose: bool) -> None:
    records = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print must not reach the pipe
    logging.basicConfig(level=logging.DEBUG if verbose else logging.WARNING)
    _end_with_parent()
    _widen(0, records.fileno())
    sys.setrecursionlimit(_RECURSION_LIMIT)
    gc.disable()
    decoder, unswept = msgpack.Decoder(list[Job]), 0
    while (message := receive(sys.stdin.buffer)) is not None:
        for job in decoder.decode(message):
            if not job.facts_only:
                import_module("cidx.index.terms.concepts")  # with NumPy, whose loading is no file's fault
            _limit_time(seconds_per_file * (1 + len(job.data) / 1e6))
            record = _record_or_excuse(job)
            _limit_time(0)
            send(records, record)
            unswept += len(job.data)
            if unswept > _BYTES_BETWEEN_COLLECTIONS:
                gc.collect(0)
                unswept = 0


def _record_or_excuse(job: Job) -> Record:
    """No single file may hold up the index. A broken installation is not the file's fault."""
    try:
        return make_record(job)
    except ImportError:
        raise
    except Exception as error:
        logging.debug("%s was not indexed", job.path, exc_info=True)
        return Record(job.path, job.digest, problem=explain(error, "indexer"))


def _limit_time(seconds: float) -> None:
    """Ends the process even while a grammar holds the interpreter. 0 lifts the limit."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
    elif seconds:
        faulthandler.dump_traceback_later(seconds, exit=True, file=_null_device())
    else:
        faulthandler.cancel_dump_traceback_later()


@cache
def _null_device() -> int:
    return os.open(os.devnull, os.O_WRONLY)


def _widen(*pipes: int) -> None:
    """With the usual 64 KiB, a worker would wait on its parent after nearly every file."""
    if sys.platform == "linux":
        import fcntl

        for pipe in pipes:
            with contextlib.suppress(OSError):
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)


def _end_with_parent() -> None:
    """Elsewhere a worker ends when its pipes close, at the latest after the file in hand."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        import ctypes
        import resource

        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


if __name__ == "__main__":
    try:
        with_room(lambda: main(float(sys.argv[1]), "-v" in sys.argv))
    except BrokenPipeError:
        os._exit(0)
