"""Doc comments: their summaries, and the types that JSDoc tags declare."""

from __future__ import annotations

import re

from cidx.facts.expressions import Applied, Builtin, Either, Expr, Name, Special
from cidx.languages.typescript.vocabulary import ANY, ARRAY, NOTHING, Form
from cidx.lower.builder import LONGEST_DOC, one_line

_MARGIN = re.compile(rb"^\s*(?:/\*+|\*+(?!/)|//+)|\*+/\s*$", re.M)
_TAG = re.compile(rb"(?:^|\n)\s*@\w")
_DIRECTIVE = re.compile(rb"^[ \t]*(?:eslint|@ts-|prettier-|biome-|istanbul|[#@]__|[-=/*]{4}).*", re.M)
_TYPED_TAG = re.compile(rb"@(param|returns?|type)\s*\{([^{}\n]{1,200})\}(?:[ \t]*\[?([\w$]+)(?![\w$.]))?")
_GENERIC = re.compile(r"([\w$.]+?)\.?<([^<>]+)>")
_PRIMITIVES = {"string", "number", "boolean", "symbol", "bigint"}


def summary(comment: bytes) -> str:
    """The words before the first tag. What speaks to a tool is left out."""
    text = _DIRECTIVE.sub(b"", _MARGIN.sub(b"", comment[: LONGEST_DOC * 8]))
    return one_line(_TAG.split(text, 1)[0], LONGEST_DOC)


def declared_types(comment: bytes) -> dict[str, Expr | None]:
    """By parameter name, and under `@returns` and `@type`."""
    found: dict[str, Expr | None] = {}
    for tag, text, name in _TYPED_TAG.findall(comment):
        key = name.decode() if tag == b"param" else "@type" if tag == b"type" else "@returns"
        found[key] = _type(text.decode(errors="replace"))
    return found


def _type(text: str) -> Expr | None:
    """The simple forms only: names, arrays, one level of arguments, and unions of these."""
    text = text.strip(" ?!=()")
    if generic := _GENERIC.fullmatch(text):
        return Special(Form.DOCUMENTED, (Name(generic[1].rpartition(".")[2]), *map(_type, generic[2].split(","))))
    if "|" in text:
        return Either(tuple(map(_type, text.split("|"))))
    if text.endswith("[]") and text.count("[") < 4:
        return Applied(ARRAY, (_type(text[:-2]),))
    if text in ("null", "undefined", "void"):
        return NOTHING
    if text in ("*", "any", "object", "Object", "Function"):
        return ANY
    if text.lower() in _PRIMITIVES:
        return Builtin(text.lower())
    name = text.rpartition(".")[2]
    return Special(Form.DOCUMENTED, (Name(name),)) if name.isidentifier() and "=>" not in text else None
