"""A string as catalogues and code write it: with escapes, and perhaps in several pieces."""

from __future__ import annotations

import re

_ESCAPE = re.compile(r"\\(?:u([\da-fA-F]{4})|x([\da-fA-F]{2})|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "\n": "", "\\": "\\", '"': '"', "'": "'", "`": "`", "$": "$"}
_PIECE = re.compile(r"""([uUrR]?)("{3}|'{3}|["'`])((?:\\.|[^\\])*?)\2""", re.DOTALL)
_JOINT = re.compile(r"(?:[\s+.\\]|(?:#|//)[^\n]*)*+")
_UNSTABLE = re.compile(r"%\(\w+\)\w|%\w+%|[^ -~]\w*")


def unescaped(text: str) -> str:
    def meant(escape: re.Match[str]) -> str:
        return _ESCAPED.get(escape[3], escape[0]) if escape[3] else chr(int(escape[1] or escape[2], 16))

    return _ESCAPE.sub(meant, text)


def string_at(source: str, start: int) -> tuple[str | None, int, int]:
    """The string that follows an offset, if one does, with the offsets of its first piece and of what comes next."""
    pieces, first = list[str](), start
    while piece := _PIECE.match(source, start := _past_joints(source, start)):
        first = first if any(pieces) else piece.start()
        pieces.append(piece[3] if piece[1] in ("r", "R") else unescaped(piece[3]))
        start = piece.end()
    return "".join(pieces) if pieces else None, first, start


def _past_joints(source: str, start: int) -> int:
    joint = _JOINT.match(source, start)
    return joint.end() if joint else start


def stable_words(text: str) -> str:
    """Those that every spelling of a message has. An escape joins the next word, and templates respell placeholders."""
    return _UNSTABLE.sub(" ", text)
