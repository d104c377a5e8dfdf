"""Cursors. They hold no state, so they work across processes; one from another call or another result is refused."""

from __future__ import annotations

import re
from hashlib import blake2s

from cidx.app.render.page import Position
from cidx.errors import UserError

_FORM = re.compile(r"(\d{1,9}(?:\.\d{1,9}){0,63})-([0-9a-f]{8})")


def write(position: Position, identity: str) -> str:
    numbers = ".".join(map(str, position or (0,)))
    return f"{numbers}-{_seal(numbers, identity)}"


def check_form(cursor: str) -> re.Match[str]:
    match = _FORM.fullmatch(cursor.removeprefix("cursor="))
    if match is None:
        raise UserError(f"Unknown cursor {cursor[:40]!r}. Pass the one that ends the last page, or leave it out.")
    return match


def read(cursor: str, identity: str) -> Position:
    numbers, seal = check_form(cursor).groups()
    if seal != _seal(numbers, identity):
        raise UserError(
            "This cursor is from a call with other arguments, or its results have changed since. "
            "Repeat the call without it."
        )
    return tuple(map(int, numbers.split(".")))


def _seal(numbers: str, identity: str) -> str:
    return blake2s(f"{numbers} {identity}".encode(errors="replace"), digest_size=4).hexdigest()
