"""File names as the index holds them.

Python reads a name that is not UTF-8 with lone surrogates, which SQLite and JSON refuse. Each such byte is
moved to a private-use character, and moved back to open the file.
"""

from __future__ import annotations

import os

_TO_INDEX = {0xDC00 + byte: 0x10FE00 + byte for byte in range(0x80, 0x100)}
_TO_DISK = {private: surrogate for surrogate, private in _TO_INDEX.items()}


def from_disk(name: str) -> str:
    return name if name.isascii() else name.translate(_TO_INDEX)


def to_disk(name: str) -> str:
    return name if name.isascii() else name.translate(_TO_DISK)


def from_git(output: bytes) -> list[str]:
    """The names in NUL-terminated output."""
    try:
        text = output.decode()
    except UnicodeDecodeError:
        text = from_disk(output.decode(errors="surrogateescape"))
    return text.split("\0")[:-1]


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def absolute(root: str, path: str) -> str:
    return os.path.join(root, to_disk(path)) if path else root


def of_any_length(path: str) -> str:
    """Windows takes an absolute path of over 260 characters only with a prefix, and then only with backslashes."""
    if os.name != "nt" or path.startswith("\\\\?\\"):
        return path
    path = os.path.normpath(path)
    return f"\\\\?\\UNC{path[1:]}" if path.startswith("\\\\") else f"\\\\?\\{path}" if os.path.isabs(path) else path


def read_small(path: str) -> bytes | None:
    """A file of rules or settings. None unless it is a readable regular file, since opening a FIFO would block."""
    try:
        if os.path.isfile(path := of_any_length(path)):
            with open(path, "rb") as file:
                return file.read(1 << 20)
    except OSError:
        pass
    return None
