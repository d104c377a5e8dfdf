"""Reads and parses a tree's source files with tree-sitter, on every core, and keeps nothing: the floor of a build."""

from __future__ import annotations

import functools
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from tree_sitter_language_pack import get_parser

from benchmark import reading

_GRAMMARS: dict[str, Any] = {
    ".c": "c",
    ".cc": "cpp",
    ".cpp": "cpp",
    ".cs": "csharp",
    ".go": "go",
    ".h": "cpp",
    ".java": "java",
    ".js": "javascript",
    ".kt": "kotlin",
    ".php": "php",
    ".py": "python",
    ".rb": "ruby",
    ".rs": "rust",
    ".ts": "typescript",
    ".tsx": "tsx",
}

_parser = functools.cache(get_parser)


def _parse(file: Path) -> None:
    _parser(_GRAMMARS[file.suffix]).parse(file.read_bytes())


if __name__ == "__main__":
    tree = Path(sys.argv[1])
    files = [tree / path for path in reading.files(tree) if Path(path).suffix in _GRAMMARS]
    with ProcessPoolExecutor() as pool:
        print(len(list(pool.map(_parse, files, chunksize=16))))
