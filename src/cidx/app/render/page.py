"""One page of an answer, and the sheet on which a layout writes it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec import Struct

Position = tuple[int, ...]
"""Where a page starts, in a layout's own terms. The first page starts at `()`."""

# Control characters except the tab, line separators, direction overrides and lone surrogates.
_UNSAFE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Page(Struct, frozen=True):
    lines: list[str]
    shown: Sequence[Struct]  # the results that the lines show; at least one if any is left, so that paging ends
    next: Position | None = None
    more: str = ""  # what is left out, such as "41 more in tests"; the frame adds the cursor


def escape(text: str) -> str:
    """Text that cannot forge a line or drive a terminal."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def clip(text: str, width: int, around: int = 0) -> str:
    """At most `width` characters, which take in the column `around`."""
    if len(text) <= width:
        return text
    start = max(0, min(around - width // 3, len(text) - width))
    piece = text[start : start + max(width, 2)]
    if start:
        piece = "…" + piece[1:]
    return piece if start + width >= len(text) else piece[:-1] + "…"


class Sheet:
    """Escaped lines that never take more than `room` characters, line ends included."""

    def __init__(self, room: int) -> None:
        self.room = room
        self.lines: list[str] = []

    def add(self, *lines: str) -> bool:
        """Adds all of these lines if they fit, and otherwise none."""
        escaped = [escape(line) for line in lines]
        size = sum(len(line) + 1 for line in escaped)
        if size > self.room:
            return False
        self.room -= size
        self.lines += escaped
        return True

    def squeeze(self, *lines: str) -> None:
        """Adds as much of these lines as fits."""
        for line in lines:
            if self.room > 2:
                self.add(clip(escape(line), self.room - 1))
