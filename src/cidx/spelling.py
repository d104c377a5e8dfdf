"""Paths as clients, shells and file systems spell them, and names as code does."""

from __future__ import annotations

import os
import re


def local_path(text: str, windows: bool = os.name == "nt") -> str:
    r"""With forward slashes, less `file://` or `\\?\`. On Windows, Git Bash's `/c/` and WSL's `/mnt/c/` are `C:/`."""
    if text.startswith("file://"):
        from urllib.parse import unquote

        text = re.sub(r"^/(?=[A-Za-z]:)", "", unquote(text.removeprefix("file://").removeprefix("localhost")))
    text = text.replace("\\", "/")
    if text.startswith("//?/"):
        text = "//" + text[8:] if text[4:8].upper() == "UNC/" else text[4:]
    if windows and (drive := re.match(r"(?:/mnt|/cygdrive)?/([A-Za-z])(?:/|$)", text)):
        text = f"{drive[1].upper()}:/{text[drive.end() :]}"
    return text


def as_a_word(name: str) -> re.Pattern[str]:
    """Matches the name where it is not a part of a longer one."""
    return re.compile(rf"(?<![\w$]){re.escape(name)}(?![\w$])")


def folded(path: str) -> str:
    """As a file system that ignores case and the encoding of accents would read it."""
    if path.isascii():
        return path.lower()
    import unicodedata

    return unicodedata.normalize("NFC", path).casefold()
