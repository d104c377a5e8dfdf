"""cidx's own child processes: how one is started, and how messages cross its pipes."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
from typing import IO

from msgspec import msgpack

_HEADER = 4

Child = subprocess.Popen[bytes]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def start(module: str, *arguments: str, is_heard: bool = False) -> Child:
    """-P keeps the working directory off the import path, where a repository's `json.py` would be run."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=None if is_heard else subprocess.DEVNULL,
        cwd=os.path.dirname(os.path.abspath(__file__)),
        env=os.environ | _import_path() | {"OPENBLAS_NUM_THREADS": "1"},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def stop(child: Child) -> int:
    """Returns its exit status."""
    with contextlib.suppress(OSError), child:
        child.kill()
    return child.wait()


def send(pipe: IO[bytes], message: object) -> None:
    data = msgpack.encode(message)
    pipe.write(len(data).to_bytes(_HEADER, "little"))
    pipe.write(data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes | None:
    """None once the other side has gone."""
    header = pipe.read(_HEADER)
    size = int.from_bytes(header, "little")
    data = pipe.read(size)
    return data if len(header) == _HEADER and len(data) == size else None


def _import_path() -> dict[str, str]:
    """PYTHONPATH for a process that starts in another folder."""
    entries = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    return {"PYTHONPATH": os.pathsep.join(os.path.abspath(entry) for entry in entries if entry)}
