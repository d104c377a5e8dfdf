"""Facts as bytes, in three parts, so that a reader decodes only what it needs."""

from __future__ import annotations

import zlib
from functools import cache, cached_property
from typing import Any, TypeVar

import lz4.block
from msgspec import DecodeError, msgpack

from cidx.errors import IndexDamaged
from cidx.facts.expressions import Call
from cidx.facts.model import KIND_BITS, Binding, Definition, Facts, Interface, Link, Mentions, Shape, Use
from cidx.facts.packing import Items, Names, pack_items, pack_names

T = TypeVar("T")

_CHECKSUM_BYTES = 4
_EMPTY_LIST = msgpack.encode([])
_NO_SHAPE = Shape()
_Packed = tuple[memoryview, memoryview]


def pack(data: bytes) -> bytes:
    """A bare LZ4 block after its checksum, which inflates twice as fast as an LZ4 frame."""
    block: bytes = lz4.block.compress(data)
    return zlib.crc32(block).to_bytes(_CHECKSUM_BYTES) + block


def unpack(packed: bytes) -> bytes:
    block = memoryview(packed)[_CHECKSUM_BYTES:]
    if not block or zlib.crc32(block).to_bytes(_CHECKSUM_BYTES) != packed[:_CHECKSUM_BYTES]:
        raise IndexDamaged("a stored file fails its checksum")
    data: bytes = lz4.block.decompress(block)
    return data


def encode(facts: Facts) -> tuple[bytes, bytes, bytes]:
    """The definitions, the interface and the body."""
    shapes = map(facts.shapes.get, range(max(facts.shapes, default=-1) + 1))
    body = (
        pack_items([b"" if shape is None else msgpack.encode(shape) for shape in shapes]),
        pack_items(list(map(msgpack.encode, facts.bindings))),
        pack_names(facts.mentions),
        pack_items(list(map(msgpack.encode, facts.mentions.values()))),
        msgpack.encode(facts.links),
    )
    return pack(msgpack.encode(facts.definitions)), msgpack.encode(facts.interface), pack(msgpack.encode(body))


@cache
def _decoder(kind: Any) -> msgpack.Decoder[Any]:
    return msgpack.Decoder(kind)


def _decode(data: bytes | memoryview, kind: type[T]) -> T:
    try:
        value: T = _decoder(kind).decode(data)  # type: ignore[arg-type]
    except DecodeError as error:
        raise IndexDamaged(f"stored facts do not decode: {error}") from error
    return value


def decode_definitions(packed: bytes) -> list[Definition]:
    return _decode(unpack(packed), list[Definition])


def decode_interface(data: bytes) -> Interface:
    return _decode(data, Interface)


class Body:
    """A file's shapes, bindings, uses and links, each decoded when it is asked for."""

    def __init__(self, packed: bytes) -> None:
        data = unpack(packed)
        self.size = len(data)
        parts = _decode(data, tuple[_Packed, _Packed, str, _Packed, memoryview])
        shapes, bindings, names, mentions, self._links = parts
        self._shapes, self._bindings, self._mentions = Items(*shapes), Items(*bindings), Items(*mentions)
        self.names = Names(names)  # every name that the code uses

    @cached_property
    def links(self) -> list[Link]:
        return _decode(self._links, list[Link])

    def may_link(self, text: str) -> bool:
        """False if no link holds the text, which spares decoding them."""
        return text.encode(errors="replace") in bytes(self._links)

    def shape(self, definition: int) -> Shape:
        raw = self._shapes[definition] if 0 <= definition < len(self._shapes) else None
        return _decode(raw, Shape) if raw else _NO_SHAPE

    def binding(self, index: int) -> Binding:
        return _decode(self._bindings[index], Binding)

    @property
    def binding_count(self) -> int:
        return len(self._bindings)

    def call_of(self, use: Use) -> Call | None:
        """The call that a use makes, where its arguments were recorded."""
        if use.call is None:
            return None
        held = self.binding(use.call.index).values
        return held[0] if held and isinstance(held[0], Call) else None

    def binding_lines(self) -> set[int]:
        """The lines on which locals are declared, where the language records them."""
        return {_decode(raw, Binding).line for raw in self._bindings} - {0}

    def outward_names(self) -> list[str]:
        """The names that the code uses other than as locals. It reads the lists' headers: decoding is 10x slower."""
        entries = zip(self.names, self._mentions, strict=True)
        return [name for name, data in entries if data[1:2] != _EMPTY_LIST or not data.endswith(_EMPTY_LIST * 2)]

    def mentions(self, name: str) -> Mentions:
        position = self.names.position(name)
        return Mentions([], [], [], []) if position < 0 else _decode(self._mentions[position], Mentions)

    def uses(self, name: str) -> list[Use]:
        """The uses of a name by line, except those of local variables."""
        return sorted(self.mentions(name).uses(name), key=lambda use: use.line)

    def bound_lines(self, name: str) -> list[int]:
        """The lines on which the name is a local variable or a parameter."""
        return [entry >> KIND_BITS for entry in self.mentions(name).bound]
