"""Tells a language's extractor which calls of its frameworks are definitions, such as an association or a test.

A framework's `__init__` may list them as `DEFINING_CALLS`. They go by name alone, since an extractor sees one file.
"""

from __future__ import annotations

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from msgspec.structs import replace

from cidx import frameworks
from cidx.languages import family_of
from cidx.languages.policy import Language


@cache
def with_defining_calls(language: Language) -> Language:
    names = (each.name for each in iter_modules(frameworks.__path__) if each.ispkg)
    packages = (import_module(f"{frameworks.__name__}.{name}") for name in names)
    tables = (getattr(each, "DEFINING_CALLS", {}) for each in packages if family_of(language.key) in each.FAMILIES)
    return replace(language, defining_calls=tuple(entry for table in tables for entry in table.items()))
