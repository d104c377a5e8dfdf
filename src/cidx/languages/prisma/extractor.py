"""Finds models, enums and their members, and the names that they use. A schema has one declaration on each line."""

from __future__ import annotations

import re

from msgspec.structs import replace

from cidx.facts.expressions import Applied, Builtin, Defined, Expr, Instance, Member, Name
from cidx.facts.model import READ, TYPE, Definition, Facts, Flag, Shape
from cidx.languages.policy import Language
from cidx.lower.builder import LONGEST_DOC, FactsBuilder, one_line

_KINDS = {"model": "class", "view": "class", "type": "class", "enum": "enum"}
_SCALARS = {"String": "string", "Boolean": "boolean", "Int": "number", "Float": "number", "BigInt": "bigint"}
_SCALARS |= {"DateTime": "Date", "Decimal": "Decimal", "Bytes": "Uint8Array", "Json": "", "Unsupported": ""}
_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*+"|//.*')
_BLOCK = re.compile(r"\s*(\w+)\s+(\w+)\s*\{")
_MEMBER = re.compile(r"\s*(\w+)(?:\s+(\w+)(\[\])?)?")
_LIST = re.compile(r"(?:(\w++)\s*:\s*|@@\w+\(\s*)\[([^\[\]]*+)\]")
_ITEM = re.compile(r"(?:^|,)\s*(\w++)(?!\s*:)")
_DEFAULT = re.compile(r"@default\(\[?([\w, ]+)\]?\)")


def extract(source: bytes, language: Language) -> Facts:
    facts, holder, comments = FactsBuilder(), -1, list[str]()
    for line, text in enumerate(source.decode(errors="replace").split("\n"), 1):
        code = _STRING_OR_COMMENT.sub("", text)
        doc = one_line(" ".join(comments).encode(), LONGEST_DOC) if code.strip() else ""
        comments = [*comments[:20], text.strip("/ \t")] if text.lstrip().startswith("//") else []
        signature = one_line(text.partition(" //")[0].encode()).rstrip(" {")
        if block := _BLOCK.match(code):
            kind = _KINDS.get(block[1])
            holder = facts.define(Definition(block[2], kind, line, line, line, signature, doc=doc)) if kind else -1
        elif holder >= 0 and code.strip():
            facts.definitions[holder] = replace(facts.definitions[holder], end_line=line)
            _member(facts, holder, code, Definition("", "field", line, line, line, signature, holder, doc=doc))
        holder = -1 if code.rstrip().endswith("}") else holder
    return facts.finish()


def _member(facts: FactsBuilder, holder: int, code: str, place: Definition) -> None:
    member, line = _MEMBER.match(code), place.line
    named: Expr | None = None
    if member and facts.definitions[holder].kind == "enum":
        facts.define(replace(place, name=member[1], kind="constant", flags=Flag.STATIC), Shape(Defined(holder)))
    elif member and member[2]:
        if member[2] not in _SCALARS:
            facts.use(member[2], line, TYPE, named := Name(member[2]))
        held = named or (Builtin(_SCALARS[member[2]]) if _SCALARS[member[2]] else None)
        facts.define(replace(place, name=member[1]), Shape(Applied(Builtin("Array"), (held,)) if member[3] else held))
    for label, names in _LIST.findall(code):
        for name in _ITEM.findall(names):
            facts.use(name, line, READ, Member(Instance(named if label == "references" else Defined(holder)), name))
    for names in _DEFAULT.findall(code) if named else ():
        for name in _ITEM.findall(names):
            facts.use(name, line, READ, Member(named, name))
