"""What a worker is asked to do."""

from __future__ import annotations

from msgspec import Struct


class Job(Struct, frozen=True, array_like=True):
    path: str
    digest: bytes
    data: bytes
    problem: str = ""  # why the file must not be parsed
    facts_only: bool = False  # it is a library's, so nothing is made for searching it
