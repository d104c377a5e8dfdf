"""Regular expressions in ripgrep's syntax, as trees. RE2 runs them, but tells nothing of their structure."""

from __future__ import annotations

import re

from msgspec import Struct

from cidx.errors import UserError


class Character(Struct, frozen=True):
    text: str
    ignore_case: bool = False


class Class(Struct, frozen=True):
    """A set of characters. An item is a range, a shorthand's letter such as `w`, or RE2's own text for a property."""

    items: tuple[tuple[str, str] | str, ...]
    negated: bool = False
    ignore_case: bool = False


class Assertion(Struct, frozen=True):
    kind: str  # `^`, `$`, `b` or `B`


class Repeat(Struct, frozen=True):
    part: Node
    least: int
    most: int | None


class Sequence(Struct, frozen=True):
    parts: tuple[Node, ...]


class Choice(Struct, frozen=True):
    options: tuple[Node, ...]


Node = Character | Class | Assertion | Repeat | Sequence | Choice

_DEEPEST = 100
_MOST_REPEATS = 1000  # RE2's limit
_CONTROLS = {"t": "\t", "r": "\r", "f": "\f", "v": "\v", "a": "\a", "n": "\n"}
_ASSERTIONS = {"b": "b", "B": "B", "<": "b", ">": "b", "A": "^", "z": "$", "Z": "$"}
_QUANTIFIERS = {"*": (0, None), "+": (1, None), "?": (0, 1)}
_UNSUPPORTED_GROUPS = {
    "=": "look-ahead (?=…)",
    "!": "negative look-ahead (?!…)",
    "<=": "look-behind (?<=…)",
    "<!": "negative look-behind (?<!…)",
    ">": "an atomic group (?>…)",
    "P=": "a back-reference (?P=…)",
}
_COUNT = re.compile(r"\{(\d{1,9})(?:(,)(\d{0,9}))?\}")
_GROUP_START = re.compile(r"P?<\w+>|([imsxuU]*)(?:-([imsxuU]+))?([:)])")
_CODE_POINT = re.compile(r"[xuU]\{([0-9a-fA-F]{1,6})\}|x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|U([0-9a-fA-F]{8})")
_PROPERTY = re.compile(r"[pP](?:\{\^?\w+\}|[A-Z])")
_NAMED_CLASS = re.compile(r"\[:\^?[a-z]+:\]")
_SPACE_AND_COMMENTS = re.compile(r"(?:\s|#[^\n]*)*")


def parse(pattern: str, ignore_case: bool = False) -> Node:
    return _Parser(pattern, ignore_case).parse()


def literal(text: str, ignore_case: bool = False) -> Node:
    return Sequence(tuple(Character(character, ignore_case) for character in text))


def bad_regex(fault: str) -> UserError:
    return UserError(
        f"The regex has {fault}. Rewrite it, as in `def \\w+_cache\\(`, or pass mode=literal for plain text."
    )


class _Parser:
    def __init__(self, pattern: str, ignore_case: bool) -> None:
        self._pattern = pattern
        self._at = 0
        self._flags = {"i"} if ignore_case else set()

    def parse(self) -> Node:
        node = self._choice(0)
        if self._at < len(self._pattern):
            raise bad_regex("a `)` that closes nothing")
        return node

    def _take(self, text: str) -> bool:
        found = self._pattern.startswith(text, self._at)
        self._at += len(text) * found
        return found

    def _match(self, form: re.Pattern[str]) -> re.Match[str] | None:
        match = form.match(self._pattern, self._at)
        self._at = match.end() if match else self._at
        return match

    def _peek(self) -> str:
        if "x" in self._flags:
            self._match(_SPACE_AND_COMMENTS)
        return self._pattern[self._at : self._at + 1]

    def _next(self, fault_at_end: str) -> str:
        if self._at == len(self._pattern):
            raise bad_regex(fault_at_end)
        self._at += 1
        return self._pattern[self._at - 1]

    def _choice(self, depth: int) -> Node:
        options = [self._sequence(depth)]
        while self._take("|"):
            options.append(self._sequence(depth))
        return options[0] if len(options) == 1 else Choice(tuple(options))

    def _sequence(self, depth: int) -> Node:
        parts: list[Node] = []
        while self._peek() not in ("", "|", ")"):
            part = self._repeated(self._atom(depth), depth)
            parts += part.parts if isinstance(part, Sequence) else [part]
        return Sequence(tuple(parts))

    def _repeated(self, node: Node, depth: int) -> Node:
        while bounds := self._bounds():
            self._take("?")  # laziness does not change which lines match
            node, depth = Repeat(node, *bounds), depth + 1
            if depth > _DEEPEST:
                raise bad_regex(f"repetitions nested more than {_DEEPEST} deep")
        return node

    def _bounds(self) -> tuple[int, int | None] | None:
        if (sign := self._peek()) in _QUANTIFIERS:
            self._at += 1
            return _QUANTIFIERS[sign]
        if not (count := self._match(_COUNT)):
            return None
        least = int(count[1])
        most = int(count[3]) if count[3] else None if count[2] else least
        if max(least, most or 0) > _MOST_REPEATS or (most is not None and most < least):
            raise bad_regex(f"the count {count[0]}, which must be in order and at most {_MOST_REPEATS}")
        return least, most

    def _atom(self, depth: int) -> Node:
        sign, ignore_case = self._next(""), "i" in self._flags
        if sign == "(":
            return self._group(depth + 1)
        if sign == "[":
            return self._class()
        if sign in "^$":
            return Assertion(sign)
        if sign == ".":
            return Class((), negated=True)
        if sign in _QUANTIFIERS:
            raise bad_regex(f"a `{sign}` with nothing to repeat")
        if sign == "\\" and (kind := _ASSERTIONS.get(self._pattern[self._at : self._at + 1])):
            self._at += 1
            return Assertion(kind)
        item = self._escape() if sign == "\\" else (sign, sign)
        if item == ("\n", "\n"):
            raise bad_regex("a line break, and a match lies within one line")
        return Class((item,), False, ignore_case) if isinstance(item, str) else Character(item[0], ignore_case)

    def _group(self, depth: int) -> Node:
        if depth > _DEEPEST:
            raise bad_regex(f"groups nested more than {_DEEPEST} deep")
        outer = set(self._flags)
        if self._take("?"):
            if not (start := self._match(_GROUP_START)):
                named = (name for sign, name in _UNSUPPORTED_GROUPS.items() if self._take(sign))
                raise bad_regex(f"{next(named, 'an unknown kind of group (?…)')}, which is not supported")
            self._flags = (self._flags | set(start[1] or "")) - set(start[2] or "")
            if start[3] == ")":
                return Sequence(())
        node = self._choice(depth)
        if not self._take(")"):
            raise bad_regex("an unclosed `(`")
        self._flags = outer
        return node

    def _class(self) -> Class:
        negated = self._take("^")
        items: list[tuple[str, str] | str] = []
        while not (items and self._take("]")):
            if items and self._take("&&"):
                raise bad_regex("a class intersection `&&`, which is not supported")
            item = named[0] if (named := self._match(_NAMED_CLASS)) else self._class_item()
            if isinstance(item, tuple) and not self._pattern.startswith("-]", self._at) and self._take("-"):
                last = self._class_item()
                if isinstance(last, str) or last < item:
                    raise bad_regex(f"a range from `{item[0]}` that does not end in a later character")
                item = (item[0], last[0])
            items.append(item)
        return Class(tuple(items), negated, "i" in self._flags)

    def _class_item(self) -> tuple[str, str] | str:
        sign = self._next("an unclosed `[`")
        return self._escape() if sign == "\\" else (sign, sign)

    def _escape(self) -> tuple[str, str] | str:
        """What follows a backslash, as an item of a class."""
        if property_ := self._match(_PROPERTY):
            return "\\" + property_[0]
        if code := self._match(_CODE_POINT):
            number = int(next(filter(None, code.groups())), 16)
            if number > 0x10FFFF or 0xD800 <= number <= 0xDFFF:
                raise bad_regex(f"\\{code[0]}, which is no character")
            return chr(number), chr(number)
        sign = self._next("a `\\` at its end")
        if sign in "wWdDsS":
            return sign
        if sign.isalnum() and sign not in _CONTROLS:
            raise bad_regex(f"the {'back-reference' if sign.isdigit() else 'escape'} \\{sign}, which is not supported")
        return (_CONTROLS.get(sign, sign),) * 2
