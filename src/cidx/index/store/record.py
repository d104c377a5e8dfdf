"""One file as the index stores it."""

from __future__ import annotations

from msgspec import Struct

from cidx.facts.model import FileRole


class Record(Struct, frozen=True, array_like=True, gc=False):
    """A function of the file's path and bytes. With no `source`, the file is skipped and `problem` says why."""

    path: str
    digest: bytes
    problem: str = ""
    language: str = ""
    role: FileRole = "source"
    size: int = 0
    line_count: int = 0
    definition_count: int = 0
    lengths: bytes = b""
    source: bytes | None = None
    signature: bytes = b""
    passages: bytes = b""
    definitions: bytes = b""
    interface: bytes = b""
    body: bytes = b""
    word_keys: str = ""
    name_keys: str = ""
    concept_keys: str = ""
