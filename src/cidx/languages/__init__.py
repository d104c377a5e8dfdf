"""The registry of languages. Each sub-folder declares its own, so adding a language touches one folder."""

from __future__ import annotations

import os
import re
from functools import cache
from importlib import import_module
from types import ModuleType

from cidx.languages.policy import Language

_SHEBANG = re.compile(rb"#!\s*(?:\S*/)?(?:env\s+(?:-\S+\s+|\w+=\S*\s+)*)?([A-Za-z][A-Za-z_-]*)")


@cache
def _registry() -> dict[str, tuple[Language, str]]:
    """Each language and the package that declares it, by key."""
    folders = sorted(entry.name for entry in os.scandir(__path__[0]) if entry.is_dir() and entry.name[0].isalpha())
    packages = [import_module(f"{__name__}.{folder}") for folder in folders]
    return {
        language.key: (language, package.__name__)
        for package in packages
        for language in getattr(package, "LANGUAGES", ())
    }


@cache
def _by_clue() -> dict[str, list[Language]]:
    clues: dict[str, list[Language]] = {}
    for language in every_language():
        interpreters = (f"#!{name}" for name in language.interpreters)
        for clue in (*language.suffixes, *language.file_names, *language.folders, *interpreters):
            clues.setdefault(clue, []).append(language)
    return clues


def every_language() -> list[Language]:
    return [language for language, _ in _registry().values()]


def by_key(key: str) -> Language | None:
    entry = _registry().get(key)
    return entry and entry[0]


def family_of(key: str) -> str:
    language = by_key(key)
    return (language.family or language.name) if language else ""


def detect(path: str, content: bytes = b"") -> Language | None:
    """The language of a file, by its folder, its name, its suffix or its `#!` line."""
    *folders, name = path.rsplit("/", 3)
    suffix = name[name.rfind(".") :] if "." in name else ""
    clues = _by_clue()
    both = name[name.rfind(".", 0, -len(suffix)) :] if name.count(".") > 1 else ""  # as in `.blade.php`
    options = clues.get("/".join(folders[-2:])) if folders[1:] else None
    options = options or clues.get(name) or clues.get(both) or clues.get(suffix) or clues.get(suffix.lower())
    if not options and (shebang := _SHEBANG.match(content[:200])):
        options = clues.get(f"#!{shebang[1].decode()}")
    if not options:
        return None
    claimed = (option for option in options if option.claims and option.claims(content))
    return next(claimed, None) or next((option for option in options if not option.claims), None)


def module_of(key: str, module: str) -> ModuleType | None:
    """The `extractor` or `meaning` module of a language, if it has one."""
    if key not in _registry():
        return None
    language, package = _registry()[key]
    if language.holds and module.startswith("meaning"):
        return module_of(language.holds, module)
    name = f"{package}.{module}"
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        if error.name != name:
            raise
        return None
