"""Jupyter notebooks, whose code cells are in the language of their kernel."""

from __future__ import annotations

import json
import re
from functools import partial

from cidx.languages.policy import Language

_KERNEL = re.compile(rb'"kernelspec"\s*:\s*\{[^{}]*?"language"\s*:\s*"([^"]*)"')
_LANGUAGE_INFO = re.compile(rb'"language_info"\s*:\s*\{(?:[^{}]|\{[^{}]*\})*?"name"\s*:\s*"([^"]*)"')
_ESCAPE = re.compile(rb"(?:\\u[\da-fA-F]{4})+|\\.")
_SYNONYMS = {"bash": "shell", "sh": "shell", "zsh": "shell", "ipython": "python", "": "python"}
_FAMILIES = {"javascript": "javascript", "typescript": "javascript", "kotlin": "java", "scala": "java"}


def _is_in(language: str, content: bytes) -> bool:
    """One that names no kernel is taken for Python."""
    found = _KERNEL.search(content) or _LANGUAGE_INFO.search(content)
    name = found[1].decode(errors="replace").lower().rstrip("0123456789. ") if found else ""
    return _SYNONYMS.get(name, name) == language


def _unescaped(text: bytes) -> bytes:
    def plain(escape: re.Match[bytes]) -> bytes:
        letters: str = json.loads(b'"%s"' % escape[0]) if len(escape[0]) > 2 else ""
        return letters.encode() if letters.isalnum() else b" "

    return _ESCAPE.sub(plain, text)


LANGUAGES = tuple(
    Language(
        name="notebook",
        dialect=f"{kernel}-notebook",
        suffixes=(".ipynb",),
        family=_FAMILIES.get(kernel, kernel),
        holds=kernel,
        claims=partial(_is_in, kernel),
        unescaped=_unescaped,
    )
    for kernel in ("python", "r", "julia", "javascript", "typescript", "ruby", "kotlin", "scala", "shell")
)
