"""What a member belongs to, where more than a name stands before it: `a[i].f`, `((T *)p)->f`, `{.f = 1}`.

Few members are such, so the scanner keeps no track of expressions, and these read backwards from the member.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from cidx.facts.expressions import Call, Expr, Instance, Member, Name
from cidx.languages.c.words import KEYWORDS, looks_like_macro

Named = Callable[[str], Expr | None]  # what a bare name holds

_DEEPEST = 6
_PARTS_READ = 40
_LONGEST = 300
_OPENERS = {")": "(", "]": "["}
_QUALIFIERS = r"(?:(?:const|volatile|struct|union|__\w+)\s+)*"
_CAST = re.compile(rf"\(\s*{_QUALIFIERS}(\w+)\s*(?:(?:const|__\w+)\s*)?\*[\s*]*\)\s*(?=[\w(&])").match
# The next three are for reversed text.
_WORD = re.compile(r"\w*").match
_DESIGNATORS = re.compile(r"=\s*((?:\][^][]*+\[\s*+|\w++\.\s*+)++)[{,]").match
_DECLARATOR = re.compile(r"=\s*+(?:(?:\w++\s*+)?(?:\][^][]*+\[\s*+)++)?((?:\w++[\s*]*+)++)").match
_LITERAL = re.compile(rf"\(\s*{_QUALIFIERS}(\w+)\s*(?:\[\w*\]\s*)?\)$").search
_FIELDS = re.compile(r"\.(\w+)").findall


def text_before(parts: list[str], index: int) -> str:
    return "".join(parts[max(0, index - _PARTS_READ) : index])[-_LONGEST:]


def value_of(text: str, named: Named) -> Expr | None:
    """The value of a whole expression. Pointers and arrays count as what they hold."""
    return _enclosed(text, named, _DEEPEST)


def receiver_ending(text: str, named: Named) -> Expr | None:
    """The value of the operand with which the text ends."""
    return _operand(text.rstrip(), named, _DEEPEST)[0]


def _operand(text: str, named: Named, depth: int) -> tuple[Expr | None, str]:
    """Also returns the text before it."""
    if not text or not depth:
        return None, text
    if text[-1] in _OPENERS:
        start = _opening(text)
        if start < 0:
            return None, text
        head = text[:start].rstrip()
        if text[-1] == "]":
            return _operand(head, named, depth - 1)
        if (word := _last_word(head)) and word not in KEYWORDS:
            callee, before = _operand(head, named, depth - 1)
            return callee and Call(callee), before
        is_called = head.endswith("]") or (head.endswith(")") and not head[:-1].rstrip().endswith("*"))
        return None if is_called else _enclosed(text[start + 1 : -1], named, depth - 1), head
    word = _last_word(text)
    head = text.removesuffix(word).rstrip()
    if not word or word[0].isdigit() or word in KEYWORDS or head.endswith("#"):
        return None, text
    if not head.endswith((".", "->")):
        return named(word), head
    holder, before = _operand(head.removesuffix(".").removesuffix("->").rstrip(), named, depth - 1)
    return holder and Member(holder, word), before


def _enclosed(text: str, named: Named, depth: int) -> Expr | None:
    text = text.strip().lstrip("*&")
    value, before = _operand(text, named, depth)
    if not before:
        return value
    cast = _CAST(text)
    if cast is None or cast[1] in KEYWORDS or "?" in text or named(cast[1]) is None:
        return None
    return Instance(Name(cast[1])) if "," not in before else None


def _last_word(text: str) -> str:
    return found[0][::-1] if (found := _WORD(text[:-65:-1])) else ""


def _opening(text: str) -> int:
    closer, start = text[-1], len(text) - 1
    opener = _OPENERS[closer]
    while (start := text.rfind(opener, 0, start)) >= 0:
        if text.count(opener, start) == text.count(closer, start):
            break
    return start


def initialised(head: str, outer: Callable[[], Expr | None], typed: Named) -> Expr | None:
    """What a brace initialises, from the text before it and from what the brace around it does."""
    head = head.rstrip()
    if head.endswith(("{", ",")):
        return outer()
    if head.endswith(")"):
        literal = _LITERAL(head[-80:])
        return typed(literal[1]) if literal else None
    backwards = head[::-1]
    if designators := _DESIGNATORS(backwards):
        value = outer()
        for field in _FIELDS(designators[1][::-1])[:_DEEPEST]:
            value = value and Member(value, field)
        return value
    declarator = _DECLARATOR(backwards)
    words = re.findall(r"\w+", declarator[1][::-1]) if declarator else []
    if "struct" in words[:-2] or "union" in words[:-2]:
        return typed(words[words.index("struct" if "struct" in words else "union") + 1])
    words = [word for word in words if word not in KEYWORDS and not word.startswith("__")]
    while len(words) > 2 and looks_like_macro(words[-1]) and not looks_like_macro(words[-2]):
        words.pop()
    return typed(words[-2]) if len(words) > 1 else None
