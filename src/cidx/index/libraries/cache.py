"""The facts of libraries' files by their content, in `<cache>/libraries/<format>/`, shared by all projects."""

from __future__ import annotations

import contextlib
import hashlib
import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Final, TypeVar

from msgspec import DecodeError, Struct, msgpack

from cidx.errors import IndexDamaged
from cidx.facts import codec
from cidx.facts.model import Facts, Interface
from cidx.facts.outline import Outline
from cidx.index.extract.job import Job
from cidx.index.extract.process import UNSTEADY_PROBLEMS
from cidx.index.libraries.parsing import parse
from cidx.index.store import location
from cidx.index.store.format import format_version

T = TypeVar("T")


class _Encoded(Struct, frozen=True, array_like=True):
    definitions: bytes
    interface: bytes
    body: bytes


class Parsed:
    """One file's facts, each part decoded when it is first asked for."""

    def __init__(self, encoded: _Encoded) -> None:
        self._encoded = encoded

    @cached_property
    def outline(self) -> Outline:
        return Outline(codec.decode_definitions(self._encoded.definitions))

    @cached_property
    def interface(self) -> Interface:
        return codec.decode_interface(self._encoded.interface)

    @cached_property
    def body(self) -> codec.Body:
        return codec.Body(self._encoded.body)


NOTHING: Final = Parsed(_Encoded(*codec.encode(Facts())))


class Cache:
    """An entry is one file, which appears whole. One that is damaged, or cannot be written, is made again."""

    def __init__(self, cache: Path) -> None:
        self._cache = cache

    @cached_property
    def _folder(self) -> Path:
        folder = self._cache / location.LIBRARIES / format_version()
        location.mark_used(folder)
        return folder

    def facts(self, name: str, text: bytes) -> Parsed | None:
        """Of a file with this name and text. None if it could not be parsed this time."""

        def make() -> _Encoded | None:
            records = parse([Job(name, b"", text, facts_only=True)])
            if not records or records[0].problem in UNSTEADY_PROBLEMS:
                return None
            record = records[0]
            return _Encoded(record.definitions, record.interface, record.body) if record.body else None

        encoded = self.kept(name.encode() + b"\0" + text, _Encoded, make)
        return Parsed(encoded) if encoded else None

    def kept(self, key: bytes, kind: type[T], make: Callable[[], T | None]) -> T | None:
        digest = hashlib.sha256(key).hexdigest()
        path = self._folder / digest[:2] / digest[2:40]
        with contextlib.suppress(OSError, IndexDamaged, DecodeError):
            return msgpack.decode(codec.unpack(path.read_bytes()), type=kind)
        if (value := make()) is not None:
            with contextlib.suppress(OSError):
                self._write(path, codec.pack(msgpack.encode(value)))
        return value

    def _write(self, path: Path, data: bytes) -> None:
        if not path.parent.is_dir():
            location.make_private(path.parent)
            location.keep_out_of_indexes(self._folder.parent)
        partial = path.with_suffix(f".{os.urandom(4).hex()}")
        try:
            partial.write_bytes(data)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
