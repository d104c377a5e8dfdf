"""JSDoc's types, which are TypeScript's. All of a file's are transcribed, and parsed at once."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from cidx.facts.model import TYPE, Flag
from cidx.languages.typescript.state import move_into
from cidx.languages.typescript.transcript import Transcript
from cidx.lower.builder import FactsBuilder
from cidx.lower.parsers import parse
from cidx.lower.walk import Table, Value, Walk

_COMMENT = re.compile(rb"/\*\*(?!/)")
_MARGIN = re.compile(rb"(?m)^[ \t]*\*(?!/)")
_BRACED = rb"(?:[^{}@]|@(?=[\w-]+/)|\{(?:[^{}]|\{[^{}]*+\})*+\})++"
_TAG = re.compile(
    rb"(?<![\w{])@(?:import\s+(?P<import>[^'\"@]+['\"][^'\"\n]+['\"])"
    rb"|(?P<tag>\w+)[ \t]*(?:\{(?P<type>" + _BRACED + rb")\})?[ \t]*(?P<optional>\[)?(?P<name>[\w$.]*))"
)
_CLOSURE = [  # Closure's notation, and what TypeScript has for it
    (re.compile(rb"\b[Oo]bject\.?<(?=[^<>]*,)"), b"Record<"),
    (re.compile(rb"\.<"), b"<"),
    (
        re.compile(
            rb"\bfunction\s*\((?:[^()\n]|\([^()\n]*\))*\)(?:\s*:[^\n]*)?|\*|^\?$|(?<![\w.])(?:Object|[Ff]unction)\b"
        ),
        b"any",
    ),
    (re.compile(rb"(?<![\w.])(?:String|Number|Boolean)\b"), lambda found: found[0].lower()),
    (re.compile(rb"(^|[(<|,])\s?[?!]|[=?!]$|^\.\.\."), rb"\1"),
]
_KEYS = {b"type": "@type", b"return": "@returns", b"returns": "@returns"}


class _Written(NamedTuple):
    """One tag's type in the transcript."""

    comment: bytes
    key: str
    start: int


def lower(table: Table, facts: FactsBuilder, source: bytes, root: Node) -> dict[bytes, dict[str, Value]]:
    """Defines each `@typedef`. Returns each comment's types: by parameter, and under `@returns` and `@type`."""
    transcript, written = Transcript(source), dict[int, _Written]()
    for start, comment in _comments(source, root):
        written |= {each.start: each for each in _transcribe(transcript, start, comment)}
    found: dict[bytes, dict[str, Value]] = {}
    if not transcript.code:
        return found
    walk = Walk(table, "typescript", bytes(transcript.code), facts)
    for statement in parse("typescript", walk.source).named_children:
        if statement.type in ("export_statement", "import_statement"):
            walk.lower(statement)
        elif (tag := written.get(statement.start_byte)) and not statement.has_error:
            outer = move_into(walk, -1, Flag.LOCAL)
            lowered = walk.lower(statement.child_by_field_name("value"), None, TYPE)
            found.setdefault(tag.comment, {})[tag.key] = lowered
            walk.frame = outer
    return found


def _comments(source: bytes, root: Node) -> Iterator[tuple[int, bytes]]:
    for opening in _COMMENT.finditer(source):
        node = root.descendant_for_byte_range(opening.start(), opening.end())
        if node is not None and node.type == "comment" and node.start_byte == opening.start():
            yield node.start_byte, source[node.start_byte : node.end_byte]


def _transcribe(transcript: Transcript, start: int, comment: bytes) -> Iterator[_Written]:
    closer = b""
    for tag in _TAG.finditer(_MARGIN.sub(lambda margin: b" " * len(margin[0]), comment)):
        at, kind, name, text = start + tag.start(), tag["tag"], tag["name"], _as_typescript(tag["type"] or b"")
        is_named = bool(name) and b"." not in name
        if closer and kind in (b"property", b"prop") and is_named:
            transcript.put(at, name + (b"?: " if tag["optional"] else b": ") + (text or b"any") + b";")
            continue
        if not (tag["import"] or text or kind in (b"typedef", b"callback")) or (closer and b"." in name):
            continue
        transcript.put(start, closer)
        closer = b""
        if tag["import"]:
            transcript.put(at, b"import " + tag["import"] + b";")
        elif kind in (b"typedef", b"callback") and is_named:
            closer = b"};" if kind == b"typedef" and text in (b"", b"any", b"object") and b"@prop" in comment else b""
            transcript.put(at, b"export type " + name + b" = " + (b"{" if closer else (text or b"any") + b";"))
        elif text:
            key = name.decode() if kind in (b"param", b"arg", b"argument") else _KEYS.get(kind, "")
            yield _Written(comment, key, transcript.put(at, b"type _ = " + text + b";"))
    transcript.put(start, closer)


def _as_typescript(text: bytes) -> bytes:
    """Nothing for a type whose brackets would swallow the next one."""
    text = text.strip(b" \t")
    for pattern, replacement in _CLOSURE:
        text = pattern.sub(replacement, text)  # type: ignore[call-overload]
    bare = text.replace(b"=>", b"")
    is_closed = all(bare.count(pair[0]) == bare.count(pair[1]) for pair in (b"()", b"[]", b"<>"))
    return text if is_closed and not any(text.count(quote) % 2 for quote in b"'\"`") else b""
