"""A pattern tree as RE2 text. Ripgrep's `\\w`, `\\d`, `\\s` and `\\b` know Unicode, and RE2's do not.

Unicode classes are slow to compile and RE2 has no look-around, so there are three translations: one for ASCII
text, a loose one that finds candidates in other text, and an exact one for a candidate line that is not ASCII.
"""

from __future__ import annotations

import unicodedata
from enum import Enum
from functools import lru_cache
from itertools import pairwise
from operator import add

from cidx.query.search.text.pattern import Assertion, Character, Choice, Class, Node, Repeat, Sequence

_BEYOND_ASCII = r"\x{80}-\x{10ffff}"
_ASCII = {"w": "0-9A-Za-z_", "d": "0-9", "s": r"\t\x0b\f\r "}
_UNICODE = {"w": r"\p{L}\p{M}\p{Nd}\p{Nl}\p{Pc}\x{200c}\x{200d}", "d": r"\p{Nd}", "s": r"\t\x0b\f\r\x{85}\p{Z}"}
_COMPLEMENTS = {"w": r"\x00-\t\x0b-/:-@\[-\^`{-\x7f", "d": r"\x00-\t\x0b-/:-\x7f", "s": r"\x00-\x08\x0e-\x1f!-\x7f"}
_UNICODE_COMPLEMENTS = {"w": r"\p{S}\p{Z}\p{No}\p{Pd}\p{Ps}\p{Pe}\p{Pi}\p{Pf}\p{Po}\p{Cc}\p{Co}", "d": r"\P{Nd}"}
_UNICODE_NOT_SPACE = r"\x{80}-\x{84}\x{86}-\x{9f}\p{L}\p{M}\p{N}\p{P}\p{S}\p{Cf}\p{Co}"

# In an exact match the line has marks between its characters: line breaks at a word boundary, which a line
# cannot otherwise hold, and a noncharacter elsewhere. `\b` and `\B` then consume a mark, and need no look-around.
_AT_BOUNDARY, _WITHIN = "\n\n", "\ufdd0\ufdd0"
_MARKS = r"[\n\x{fdd0}]*"
_EXACT_ASSERTIONS = {"^": rf"\A{_MARKS}", "$": rf"{_MARKS}\z", "b": r"\n", "B": r"\x{fdd0}"}
_ASSERTIONS = {"^": "(?m:^)", "$": "(?m:$)", "b": r"\b", "B": r"\B"}


class Dialect(Enum):
    ASCII = 0
    LOOSE = 1
    EXACT = 2


def translate(node: Node, dialect: Dialect) -> str:
    match node:
        case Sequence(parts):
            return "".join(translate(part, dialect) for part in parts)
        case Choice(options):
            return f"(?:{'|'.join(translate(option, dialect) for option in options)})"
        case Repeat(part, least, most):
            return f"(?:{translate(part, dialect)}){{{least},{'' if most is None else most}}}"
        case Assertion(kind):
            if dialect is Dialect.EXACT:
                return _EXACT_ASSERTIONS[kind]
            return "" if dialect is Dialect.LOOSE and kind in "bB" else _ASSERTIONS[kind]
    text = _code(node.text) if isinstance(node, Character) else _class(node, dialect)
    return _MARKS * (dialect is Dialect.EXACT) + (f"(?i:{text})" if node.ignore_case else text)


def marked(line: str) -> bytes:
    """A line as the exact dialect reads it."""
    in_word = [False, *map(is_word_character, line), False]
    marks = [_WITHIN if before == after else _AT_BOUNDARY for before, after in pairwise(in_word)]
    return "".join(map(add, marks, [*line, ""])).encode()


@lru_cache(maxsize=1 << 12)
def is_word_character(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] in "LM" or category in ("Nd", "Nl", "Pc") or character in "\u200c\u200d"


def _code(character: str) -> str:
    return character if character.isascii() and character.isalnum() else f"\\x{{{ord(character):x}}}"


def _class(node: Class, dialect: Dialect) -> str:
    """No class matches a line break or a mark."""
    if node.negated:
        inside = "".join(_item(item, dialect, widen=False) for item in node.items)
        return rf"[^\n{inside}]" if dialect is not Dialect.EXACT else rf"[^\n\x{{fdd0}}{inside}]"
    if dialect is Dialect.EXACT and len(node.items) == 1 and node.items[0] in ("W", "D", "S"):
        return _class(Class((str(node.items[0]).lower(),), negated=True), dialect)
    return f"[{''.join(_item(item, dialect, widen=True) for item in node.items)}]"


def _item(item: tuple[str, str] | str, dialect: Dialect, widen: bool) -> str:
    """In the loose dialect a shorthand takes in all beyond ASCII, or none of it if its class is negated."""
    if isinstance(item, tuple):
        first, last = item
        ranges = [(first, min(last, "\t")), (max(first, "\v"), last)]
        return "".join(f"{_code(low)}-{_code(high)}" for low, high in ranges if low <= high) or r"\x{fdd1}"
    if item == "[:space:]":
        return _ASCII["s"]
    if len(item) > 1:
        return item
    letter = item.lower()
    if dialect is Dialect.EXACT and item == letter:
        return _UNICODE[letter]
    if dialect is Dialect.EXACT:
        return _COMPLEMENTS[letter] + _UNICODE_COMPLEMENTS.get(letter, _UNICODE_NOT_SPACE)
    return (_ASCII if item == letter else _COMPLEMENTS)[letter] + _BEYOND_ASCII * (widen and dialect is Dialect.LOOSE)
