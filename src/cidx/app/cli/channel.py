"""The channel over which a command hands its call to a running server.

It is a socket in a folder of the cache that only the owner can enter. On Windows it is a named pipe, and that folder
holds the key that both ends must know.
"""

from __future__ import annotations

import os
import zlib

import cidx
from cidx.index.store.cache_path import preferred_cache_path

RECEIVED = b"+"
IS_PIPE = os.name == "nt"


def folder() -> str:
    return os.path.join(preferred_cache_path(), "servers")


def prefix(root: str) -> str:
    """How the names of one root's entries start. A socket's whole path has room for about 100 bytes."""
    return f"{zlib.crc32(os.fsencode(os.path.normcase(root))):08x}-"


def address(entry: str) -> str:
    return rf"\\.\pipe\cidx-{os.path.basename(entry)}" if IS_PIPE else entry


def identity() -> str:
    """Of the installed code."""
    return ascii((cidx.__version__, cidx.__file__, os.stat(cidx.__file__).st_mtime_ns))
