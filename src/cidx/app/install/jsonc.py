"""Edits JSON that may hold comments and trailing commas, changing no character outside the member concerned."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'
_COMMENT = re.compile(rf"({_STRING})|//[^\r\n]*|/\*.*?\*/|\A\ufeff", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"({_STRING}|[\[{{]\s*,)|,(?=\s*[\]}}])")
_GAP = re.compile(r"[\s,:]*")


@dataclass(frozen=True, slots=True)
class _Member:
    key: str | int  # an index in a list
    start: int
    value_start: int
    end: int


@dataclass(frozen=True, slots=True)
class _Object:
    """Or a list."""

    start: int
    members: list[_Member]
    close: int

    def find(self, key: str | int) -> _Member | None:
        return next((member for member in reversed(self.members) if member.key == key), None)


def loads(text: str) -> dict[str, Any]:
    """The file's settings. Raises ValueError, with the line, unless it is empty or holds one object."""
    strict = _strict(text)
    settings = json.loads(strict) if strict.strip() else {}
    if not isinstance(settings, dict):
        raise ValueError("the top level is not an object")
    return settings


def dumps(settings: dict[str, Any]) -> str:
    return json.dumps(settings, indent=2, ensure_ascii=False)


def put(text: str, keys: Sequence[str], value: object) -> str:
    """Set the member at `keys`, in the file's own indentation and line endings. Missing parents are added."""
    step, newline = _style(text)
    if not _strict(text).strip():
        text += (newline if text.strip("\ufeff").rpartition("\n")[2] else "") + "{}" + newline
    parent, depth = _descend(_strict(text), keys)
    for key in reversed(keys[depth + 1 :]):
        value = {key: value}
    rendered = json.dumps(value, indent=step, ensure_ascii=False)
    if member := parent.find(keys[depth]):
        rendered = rendered.replace("\n", newline + _indent_at(text, member.start))
        return text[: member.value_start] + rendered + text[member.end :]
    return _append(text, parent, f"{json.dumps(keys[depth])}: {rendered}", step, newline)


def append(text: str, keys: Sequence[str], value: object) -> str:
    """Add an item to the list at `keys`, which must exist."""
    step, newline = _style(text)
    items, _ = _descend(_strict(text), (*keys, 0))
    return _append(text, items, json.dumps(value, indent=step, ensure_ascii=False), step, newline)


def remove(text: str, keys: Sequence[str | int]) -> str:
    """Take out the member at `keys`, which must exist, and its comma. Comments beside it stay."""
    parent, _ = _descend(_strict(text), keys)
    member = parent.find(keys[-1])
    assert member
    bare = _blank(_COMMENT, text)
    head, tail = text[: member.start], text[member.end :]
    if (comma := _comma_after(bare, member)) is not None:
        tail = text[member.end : comma] + text[comma + 1 :]
    elif len(parent.members) > 1 and (comma := _comma_after(bare, parent.members[-2])) is not None:
        head = head[:comma] + head[comma + 1 :]
    if len(parent.members) == 1 and head.rstrip().endswith(("{", "[")) and tail.lstrip().startswith(("}", "]")):
        return head.rstrip() + tail.lstrip()
    if re.match(r"[ \t]*[\r\n]", tail):
        head = head.rstrip(" \t").removesuffix("\n").removesuffix("\r")
    return head + tail


def _style(text: str) -> tuple[str, str]:
    """One step of indentation, and the line ending."""
    indented = re.search(r'^[ \t]+(?=")', text, re.MULTILINE)
    return indented[0] if indented else "  ", "\r\n" if "\r\n" in text else "\n"


def _append(text: str, parent: _Object, member: str, step: str, newline: str) -> str:
    outer = _indent_at(text, parent.start)
    last = parent.members[-1] if parent.members else None
    on_own_line = last is not None and "\n" in text[parent.start : last.start]
    inner = _indent_at(text, last.start) if last and on_own_line else outer + step
    head = text[: parent.close].rstrip()
    if line_end := re.match(r"[ \t]*(?=[\r\n])", text[len(head) :]):
        head += line_end[0]
    tail = text[len(head) :] if line_end else newline + outer + text[parent.close :]
    if last and _comma_after(_blank(_COMMENT, text), last) is None:
        head = f"{head[: last.end]},{head[last.end :]}"
    elif last:
        member += ","
    return head + f"\n{member}".replace("\n", newline + inner) + tail


def _descend(strict: str, keys: Sequence[str | int]) -> tuple[_Object, int]:
    """The innermost existing object on the way to `keys`, and how many keys lead to it."""
    parent = _object_at(strict, strict.index("{"))
    for depth, key in enumerate(keys[:-1]):
        member = parent.find(key)
        if member is None or strict[member.value_start] != ("[" if isinstance(keys[depth + 1], int) else "{"):
            return parent, depth
        parent = _object_at(strict, member.value_start)
    return parent, len(keys) - 1


def _object_at(strict: str, start: int) -> _Object:
    decode = json.JSONDecoder().raw_decode
    members: list[_Member] = []
    position = _skip_gap(strict, start + 1)
    while strict[position] not in "}]":
        key, key_end = decode(strict, position) if strict[start] == "{" else (len(members), position)
        value_start = _skip_gap(strict, key_end)
        end = decode(strict, value_start)[1]
        members.append(_Member(key, position, value_start, end))
        position = _skip_gap(strict, end)
    return _Object(start, members, position)


def _skip_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _comma_after(bare: str, member: _Member) -> int | None:
    comma = bare.find(",", member.end, _skip_gap(bare, member.end))
    return comma if comma >= 0 else None


def _indent_at(text: str, position: int) -> str:
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return line[: len(line) - len(line.lstrip(" \t"))]


def _strict(text: str) -> str:
    """Plain JSON with every value at the same offset."""
    return _blank(_TRAILING_COMMA, _blank(_COMMENT, text))


def _blank(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda match: match[1] or re.sub(r"[^\r\n]", " ", match[0]), text)
