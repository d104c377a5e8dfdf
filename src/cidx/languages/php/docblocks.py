"""The types that `@return` and `@var` give to what has no declared type."""

from __future__ import annotations

import re

from cidx.facts.expressions import Defined, Expr, Function, Literal, Member, Name, Special
from cidx.facts.model import CALLABLE_KINDS, Definition, Shape
from cidx.languages.php.vocabulary import NAMESPACE
from cidx.lower.builder import FactsBuilder

_DOCBLOCK = re.compile(rb"/\*\*.*?(?:\*/|\Z)", re.DOTALL)
# One class, or that class or null. An array of it, or a union, says nothing sure about a receiver.
_TAG = re.compile(rb"@(return|var)[ \t]+(?:\?|null\|)?(\$this|[\w\\]++)(?:<[^\n|]*>)?(?:\|null)?(?=\s)")
_TEMPLATE = re.compile(rb"@(?:\w+-)?template[\w-]*[ \t]+(\w+)")
_OWN_TYPE = ("$this", "self", "static")


def add_documented_types(builder: FactsBuilder, source: bytes) -> None:
    tags = _tags_by_next_line(source)
    type_variables = set(_TEMPLATE.findall(source))
    for index, definition in enumerate(builder.definitions):
        tag = tags.get(definition.start_line)
        if tag is None or index in builder.shapes or tag[2] in type_variables:
            continue
        if (documented := _type(tag[2].decode(), definition)) is None:
            continue
        if tag[1] == b"return" and definition.kind in CALLABLE_KINDS:
            builder.shapes[index] = Shape(function=Function(returns=documented))
        elif tag[1] == b"var" and definition.kind == "field":
            builder.shapes[index] = Shape(documented)


def _tags_by_next_line(source: bytes) -> dict[int, re.Match[bytes]]:
    tags, line, counted = {}, 1, 0
    for block in _DOCBLOCK.finditer(source):
        line += source.count(b"\n", counted, block.end())
        counted = block.end()
        if tag := _TAG.search(block[0]):
            tags[line + 1] = tag
    return tags


def _type(written: str, definition: Definition) -> Expr | None:
    if written in _OWN_TYPE:
        return Defined(definition.parent) if definition.parent >= 0 else None
    namespace, separator, name = written.rpartition("\\")
    if not name[:1].isupper():
        return None
    return Member(Special(NAMESPACE, (Literal(namespace + separator),)), name) if separator else Name(name)
