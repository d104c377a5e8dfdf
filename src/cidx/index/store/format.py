"""The name of an index's format: a hash of all that decides its content, and of nothing that only reads it.

So two releases never share a file, and a change to how facts are understood rebuilds no index.
"""

from __future__ import annotations

import hashlib
import os
import sys
from collections.abc import Iterator
from functools import cache

import apsw

PACKAGE = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))

_FOLDERS = ("facts", "lower", "languages", "frameworks", "index/roles", "index/terms", "index/extract")
_FILES = (
    "index/source/content.py",
    "index/source/exclusions.py",
    "index/store/record.py",
    "index/store/schema.py",
    "index/store/writer.py",
    "stack.py",
)
_READERS = ("facts/files.py", "facts/stores.py", "languages/surface.py")
_PLUGIN_FOLDERS = ("languages", "frameworks")
_PLUGIN_READERS = ("meaning", "meaning.py", "runner.py")
_LIBRARIES = ("tree_sitter", "pystemmer")


@cache
def format_version() -> str:
    digest = hashlib.sha256(sys.byteorder.encode())
    for path in deciding_files():
        with open(f"{PACKAGE}/{path}", "rb", buffering=0) as file:
            digest.update(b"%s\0%s\0" % (os.fsencode(path), file.readall()))
    # Versions are read off the names of installed packages: importlib.metadata takes longer than a query.
    installed = os.listdir(os.path.dirname(os.path.dirname(apsw.__file__)))
    digest.update(repr(sorted(name for name in installed if name.lower().startswith(_LIBRARIES))).encode())
    return digest.hexdigest()[:12]


def deciding_files() -> list[str]:
    """The write side's code and data, relative to the package."""
    return sorted([*_FILES, *(path for folder in _FOLDERS for path in _written_with(folder))])


def _written_with(folder: str) -> Iterator[str]:
    try:
        entries = list(os.scandir(f"{PACKAGE}/{folder}"))
    except FileNotFoundError:
        return
    is_plugin = folder.rpartition("/")[0] in _PLUGIN_FOLDERS
    for entry in entries:
        name, path = entry.name, f"{folder}/{entry.name}"
        if name.startswith((".", "__pycache__")) or path in _READERS or (is_plugin and name in _PLUGIN_READERS):
            continue
        if entry.is_dir():
            yield from _written_with(path)
        else:
            yield path
