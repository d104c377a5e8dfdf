"""Finding the matching lines of one file, in time linear in its size."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import stringzilla

from cidx.index.terms.grams import folded
from cidx.query.search.text import pattern
from cidx.query.search.text.dialects import Dialect, is_word_character, marked, translate
from cidx.query.search.text.requirements import Requirement, Text, anchors_of, required_by

_BYTES_PER_JUMP = 1500  # RE2 scans so many in the time that it takes to call it on one line
_REGEX_MEMORY = 64 << 20


class Matcher(ABC):
    """An offset is that of the first match in a line, in bytes."""

    required: Requirement
    work_per_line: int  # as many bytes could be scanned in the time that a matching line takes

    @abstractmethod
    def offsets(self, text: bytes) -> Iterator[int]: ...

    def count(self, text: bytes) -> int:
        return sum(1 for _ in self.offsets(text))


def matcher_for(query: str, mode: str, ignore_case: bool) -> Matcher:
    if mode == "regex":
        return _Regex(pattern.parse(query, ignore_case))
    return _Literal(query, ignore_case, is_word=mode == "word")


class _Literal(Matcher):
    """Python's own engine is quicker to call than RE2, and plain text gives it nothing to backtrack over.

    Text of several lines matches where all of them follow each other, and is reported at the first.
    """

    work_per_line = 100

    def __init__(self, query: str, ignore_case: bool, is_word: bool) -> None:
        query = query.replace("\r\n", "\n").strip("\n")
        self.required = Text(query, ignore_case, is_word)
        self._query, self._ignore_case, self._is_word = query, ignore_case, is_word
        self._needle = query.encode().lower() if ignore_case else query.encode()
        escaped = re.escape(self._needle)
        edges = rb"(?<!\w.{%d})(?!\w)" % len(self._needle) if is_word else b""
        self._in_ascii = re.compile(escaped + edges + rb"[^\n]*", re.DOTALL)

    def count(self, text: bytes) -> int:
        if not self._suits_bytes(text):
            return super().count(text)
        text = text.lower() if self._ignore_case else text
        first = stringzilla.find(text, self._needle)
        return 0 if first < 0 else len(self._in_ascii.findall(text, first))

    def offsets(self, text: bytes) -> Iterator[int]:
        if self._suits_bytes(text):
            return (match.start() for match in self._in_ascii.finditer(text.lower() if self._ignore_case else text))
        return self._unicode_offsets(text.decode()) if self._may_hold(text) else iter(())

    def _may_hold(self, text: bytes) -> bool:
        if self._ignore_case and not self._query.isascii():
            return True
        return bool(stringzilla.contains(folded(text) if self._ignore_case else text, self._needle))

    def _suits_bytes(self, text: bytes) -> bool:
        if not (self._ignore_case or self._is_word):
            return True
        return text.isascii() and (self._query.isascii() or not self._ignore_case)

    @cached_property
    def _in_unicode(self) -> re.Pattern[str]:
        # Python alone takes the Turkish dotted and dotless letters for cases of `i`.
        parts = ("(?-i:[iI])" if c in "iI" and self._ignore_case else re.escape(c) for c in self._query)
        return re.compile("".join(parts), re.IGNORECASE if self._ignore_case else 0)

    def _unicode_offsets(self, text: str) -> Iterator[int]:
        start = counted = offset = 0
        while match := self._in_unicode.search(text, start):
            first, last = match.span()
            if self._is_word and any(map(is_word_character, text[max(first - 1, 0) : first] + text[last : last + 1])):
                start = first + 1
                continue
            offset, counted = offset + len(text[counted:first].encode()), first
            yield offset
            if not (start := text.find("\n", last) + 1):
                return


class _Regex(Matcher):
    work_per_line = _BYTES_PER_JUMP

    def __init__(self, node: pattern.Node) -> None:
        self.required = required_by(node)
        self._node = node
        self._anchors = [[text.encode() for text in strings] for strings in anchors_of(node)]
        self._compiled: dict[Dialect, Any] = {}
        self._knows_unicode = _knows_unicode(node)
        self._regex(Dialect.ASCII)

    def offsets(self, text: bytes) -> Iterator[int]:
        jumps, anchors = len(text), list[bytes]()
        for strings in self._anchors:
            if (count := sum(stringzilla.count(text, string) for string in strings)) < jumps:
                jumps, anchors = count, strings
            if not jumps:
                return
        is_plain = not self._knows_unicode or text.isascii()
        starts: Iterable[int]
        if anchors and jumps * _BYTES_PER_JUMP < len(text):
            starts = _in_lines_holding(text, anchors)
        else:
            starts = self._scan(text, Dialect.ASCII if is_plain else Dialect.LOOSE)
            if is_plain:
                yield from starts
                return
        for offset in starts:
            start, end = _line_around(text, offset)
            line = text[start:end]
            if is_plain or line.isascii():
                if match := self._regex(Dialect.ASCII).search(line):
                    yield start + match.start()
            elif self._regex(Dialect.EXACT).search(marked(line.decode())):
                yield offset

    def _scan(self, text: bytes, dialect: Dialect) -> Iterator[int]:
        search = self._regex(dialect).search
        start, stop = 0, len(text) - text.endswith(b"\n")
        while start <= stop and (match := search(text, start, stop)):
            first, last = match.span()
            end = _line_around(text, first)[1]
            # A Unicode property or a named class may have taken in a line break.
            if last <= end or search(text, start, end):
                yield first
            start = end + 1

    def _regex(self, dialect: Dialect) -> Any:
        if dialect not in self._compiled:
            import re2

            options = re2.Options()
            options.log_errors, options.never_capture, options.max_mem = False, True, _REGEX_MEMORY
            try:
                self._compiled[dialect] = re2.compile(translate(self._node, dialect).encode(), options)
            except re2.error as error:
                reason = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error
                raise pattern.bad_regex(f"something that cannot be run ({str(reason)[:80]})") from error
        return self._compiled[dialect]


def _knows_unicode(node: pattern.Node) -> bool:
    """Whether the dialects differ for this pattern."""
    match node:
        case pattern.Assertion(kind):
            return kind in "bB"
        case pattern.Class(items):
            return any(isinstance(item, str) and len(item) == 1 for item in items)
        case pattern.Repeat(part):
            return _knows_unicode(part)
        case pattern.Sequence(parts) | pattern.Choice(parts):
            return any(map(_knows_unicode, parts))
    return False


def _in_lines_holding(text: bytes, anchors: list[bytes]) -> list[int]:
    """The offset of one anchor in each such line."""
    by_line = {}
    for anchor in anchors:
        end = -1
        while end < len(text) and (offset := stringzilla.find(text, anchor, end + 1)) >= 0:
            start, end = _line_around(text, offset)
            by_line[start] = offset
    return sorted(by_line.values())


def _line_around(text: bytes, offset: int) -> tuple[int, int]:
    end = text.find(b"\n", offset)
    return text.rfind(b"\n", 0, offset) + 1, len(text) if end < 0 else end
