"""The code in a report, read without a parser, since it is in any language and seldom whole."""

from __future__ import annotations

import re

_MOST_LINES = 60
_MOST_MEMBERS = 40
_SHORTEST_LINE, _LONGEST_LINE = 16, 200

_PROMPT = re.compile(r"^(?:>>>|\.\.\.|[-+>]|\d+:?|In \[\d+\]:)\s+")
_CODE = re.compile(r"\w\(|\w\[| = |\w\.\w+\W")
_CITED = re.compile(r"(?<![\w./-])([\w./-]{1,300}\.[A-Za-z]\w{0,5})(?:#L|:|,? \(?line )(\d{1,6})")
_MADE = re.compile(r"\b(\w{1,80}) ?:?= ?(?:new |await )?(?:[a-z_]\w{0,80}\.){0,4}(\w{1,80})[(.:]")
_DERIVED = re.compile(r"\bclass (\w{1,80}) ?(?:\(|:|<|extends) ?(?:\w{1,80}(?:\.|::)){0,4}(\w{1,80})")
_MEMBER = re.compile(r"\b([^\W\d]\w{0,80})(?:\([^()\n]{0,200}\))?(?=(?:\.|::|->)([^\W\d]\w{1,80}))")


def pasted_lines(text: str) -> tuple[str, ...]:
    """Those that look like code, less a prompt, a line number or a diff's mark."""
    lines = (_PROMPT.sub("", line.strip()) for line in text.split("\n"))
    code = (line for line in lines if _SHORTEST_LINE <= len(line) <= _LONGEST_LINE and _CODE.search(line))
    return tuple(dict.fromkeys(code))[:_MOST_LINES]


def cited_lines(text: str) -> tuple[tuple[str, int], ...]:
    """As in `cart.py:12`, or a link to a line."""
    return tuple(dict.fromkeys((path, int(line)) for path, line in _CITED.findall(text)))[:_MOST_MEMBERS]


def members_read(text: str) -> tuple[tuple[str, str], ...]:
    """Each member with its receiver, which is followed back: after `cart = Cart()`, `cart.total` is `Cart`'s."""
    origins = dict(_MADE.findall(text)) | dict(_DERIVED.findall(text))

    def origin(name: str) -> str:
        for _ in range(4):
            name = origins.get(name, name)
        return name

    return tuple(dict.fromkeys((origin(name), member) for name, member in _MEMBER.findall(text)))[:_MOST_MEMBERS]
