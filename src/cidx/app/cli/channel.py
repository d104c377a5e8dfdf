"""The channel over which a command hands its call to a running server.

It is a socket in a folder of the cache that only the owner can enter. On Windows it is a named pipe, and that folder
holds the key that both ends must know.
"""

from __future__ import annotations

import os
import sys
import zlib

import cidx
from cidx.index.store.cache_path import preferred_cache_path

RECEIVED = b"+"
IS_PIPE = os.name == "nt"
_LONGEST_PATH = 100


def folder() -> str:
    return os.path.join(preferred_cache_path(), "servers")


def prefix(root: str) -> str:
    """How the names of one root's entries start."""
    return f"{zlib.crc32(os.fsencode(os.path.normcase(root))):08x}-"


def address(entry: str) -> str:
    """A socket's whole path has room for about 100 bytes. Linux has a short way into any folder that is open."""
    parent, name = os.path.split(entry)
    if IS_PIPE:
        return rf"\\.\pipe\cidx-{name}"
    is_too_long = sys.platform == "linux" and len(os.fsencode(entry)) > _LONGEST_PATH
    return f"/proc/self/fd/{os.open(parent, os.O_RDONLY)}/{name}" if is_too_long else entry


def identity() -> str:
    """Of the installed code."""
    return ascii((cidx.__version__, cidx.__file__, os.stat(cidx.__file__).st_mtime_ns))
