"""Edits TOML and keeps its comments and layout.

Whole tables are added and removed as text where the file allows it: tomlkit counts the comments above a table as
part of the table before, and would move or delete them with it.
"""

import contextlib
import re
import tomllib
from collections.abc import Sequence
from typing import Any

import tomlkit

from cidx.app.install.settings import find, with_value, without


def loads(text: str) -> dict[str, Any]:
    """The file's settings. Raises ValueError, with the line, if it does not parse."""
    return tomllib.loads(text)


def dumps(settings: dict[str, Any]) -> str:
    return tomlkit.dumps(settings)


def put(text: str, keys: Sequence[str], value: object) -> str:
    """Set the value at `keys`. Missing parents are added."""
    settings = loads(text)
    if find(settings, keys) is None and isinstance(value, dict):
        newline = "\r\n" if "\r\n" in text else "\n"
        gap = "" if not text else "\n" if text.endswith("\n") else "\n\n"
        appended = text + f"{gap}[{'.'.join(keys)}]\n{tomlkit.dumps(value)}".replace("\n", newline)
        with contextlib.suppress(ValueError):  # an inline table cannot be extended from outside
            if loads(appended) == with_value(settings, keys, value):
                return appended
    document = tomlkit.parse(text)
    find(document, keys[:-1])[keys[-1]] = value
    return tomlkit.dumps(document)


def remove(text: str, keys: Sequence[str]) -> str:
    """Take out the value at `keys`, which must exist. The comments that follow it stay."""
    name = r"\s*\.\s*".join(f"[\"']?{re.escape(key)}[\"']?" for key in keys)
    header = rf"(?:^\r?\n)?^[ \t]*\[\s*{name}\s*[.\]].*\n?"
    setting = r"(?:^[ \t]*(?:#.*)?\r?\n)*^[ \t]*[^\s#\[].*\n?"
    cut = re.sub(f"{header}(?:{setting})*", "", text, flags=re.MULTILINE)
    with contextlib.suppress(ValueError):
        if find(loads(cut), keys) is None and without(loads(cut), keys) == without(loads(text), keys):
            return cut
    document = tomlkit.parse(text)
    del find(document, keys[:-1])[keys[-1]]
    return tomlkit.dumps(document)
