"""Makes a file in mid-merge parse like a clean one, with every line where it was."""

from __future__ import annotations

import re

_CONFLICT = re.compile(
    rb"^<{7}(?: [^\n]*)?\n(.*?)(^\|{7}(?: [^\n]*)?\n.*?)?^={7}\n(.*?)^>{7}(?: [^\n]*)?$", re.MULTILINE | re.DOTALL
)


def without_markers(text: bytes) -> bytes:
    """Keeps both sides of a conflict, unless both open or close the same block."""
    if b"\n>>>>>>>" not in text or b"\n=======\n" not in text:
        return text
    return _CONFLICT.sub(_resolved, text)


def _resolved(conflict: re.Match[bytes]) -> bytes:
    ours, base, theirs = conflict[1], conflict[2] or b"", conflict[3]
    if _imbalance(theirs) and _imbalance(ours):
        theirs = _blank(theirs)
    return b"\n" + ours + _blank(base) + b"\n" + theirs


def _blank(lines: bytes) -> bytes:
    return b"\n" * lines.count(b"\n")


def _imbalance(lines: bytes) -> int:
    return sum(map(lines.count, b"([{")) - sum(map(lines.count, b")]}"))
