"""What a worker is asked to do, and how messages cross its pipes."""

from __future__ import annotations

from typing import IO

from msgspec import Struct, msgpack

_HEADER = 4


class Job(Struct, frozen=True, array_like=True):
    path: str
    digest: bytes
    data: bytes
    problem: str = ""  # why the file must not be parsed
    facts_only: bool = False  # it is a library's, so nothing is made for searching it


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
