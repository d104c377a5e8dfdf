"""The paths of routes, in any framework's notation, as regular expressions."""

from __future__ import annotations

import re
from typing import NamedTuple

from cidx.semantics.routes import Served

_PARAMETER = re.compile(
    r"""
      <(?:(?P<converter>\w+)(?:\([^()]*\))?:)?\w+>
    | \{(?P<braced>(?:[^{}]|\{[^{}]*\})*)\}
    | \[\[?(?P<bracketed>[^\[\]]+)\]\]?
    | :\w+(?:\((?P<constraint>(?!/|\.:)[^()]*)\))?(?P<count>[?*+])?
    | \*+\w*
    """,
    re.VERBOSE,
)
_SEGMENT, _REST = "[^/]+", ".*"
_NUMBER, _UUID = r"-?\d+", r"[0-9a-fA-F-]{32,36}"
_BY_TYPE = {"int": _NUMBER, "long": _NUMBER, "uuid": _UUID, "guid": _UUID, "path": _REST}
_GROUP_NAME = re.compile(r"\(\?P?<\w+>")
_NOT_LITERAL = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\]|\\\w|\W")


class Pattern(NamedTuple):
    regex: str  # for a path with a slash before each segment, and none at its end
    literal: int  # how many of its letters are fixed
    is_open: bool  # some prefix of it is not known


def pattern_of(served: Served) -> Pattern:
    route = served.route
    parts = [*((each.prefix, each.is_regex) for each in served.mounts), (route.path, route.is_regex)]
    pieces = [_piece(text, is_regex) for text, is_regex in parts]
    regex = "".join(regex for regex, _ in pieces)
    return Pattern(regex, sum(literal for _, literal in pieces), any(text is None for text, _ in parts))


def shown(served: Served) -> str:
    """The whole path, as it is written."""
    parts = ["…" if each.prefix is None else each.prefix for each in served.mounts] + [served.route.path]
    return "/" + "/".join(filter(None, (part.strip("^$").strip("/") for part in parts)))


def _piece(text: str | None, is_regex: bool) -> tuple[str, int]:
    if text is None:
        return "(?:/[^/]+)*?", 0
    if is_regex:
        bare = re.sub(r"/\??$", "", re.sub(r"(?:\$|\\Z)$", "", text.removeprefix("^"))).removeprefix("/")
        return (f"/(?:{_GROUP_NAME.sub('(?:', bare)})" if bare else ""), len(_NOT_LITERAL.sub("", bare))
    text = text.strip("/")
    text = text if not text or text.startswith("(/") else "/" + text
    regex, literal, start = "", 0, 0
    for found in _PARAMETER.finditer(text):
        before, start = text[start : found.start()], found.end()
        inner, is_optional = _parameter(found)
        literal += sum(map(str.isalnum, before)) + (inner not in (_SEGMENT, _REST))
        if is_optional and before.endswith("/"):
            regex += f"{_fixed(before[:-1])}(?:/(?:{inner}))?"
        else:
            regex += f"{_fixed(before)}(?:{inner})"
    return regex + _fixed(text[start:]), literal + sum(map(str.isalnum, text[start:]))


def _fixed(text: str) -> str:
    """Parentheses mark what may be left out."""
    return re.escape(text).replace(r"\(", "(?:").replace(r"\)", ")?")


def _parameter(found: re.Match[str]) -> tuple[str, bool]:
    """What it matches, and whether it may be left out."""
    written, inside = found[0], found["braced"] or found["bracketed"] or ""
    if written[0] == "*" or "..." in inside or inside.startswith("*") or found["count"] in ("*", "+"):
        return _REST, found["count"] != "+"
    if inside == "$":
        return "", True
    constraint = found["converter"] or found["constraint"] or inside.partition(":")[2]
    if found["constraint"] or re.search(r"[\[\\|.+*]", constraint):
        return _GROUP_NAME.sub("(?:", constraint.strip("^$")), found["count"] == "?"
    is_optional = written.startswith("[[") or found["count"] == "?" or inside.endswith("?") or "=" in inside
    return _BY_TYPE.get(re.split(r"\W", constraint)[0], _SEGMENT), is_optional
