"""What frameworks add to their languages: one plugin in each folder.

A folder's `__init__` imports nothing, and lists as `FAMILIES` the families of languages that it is for. Its
`meaning`, a module or a package, has the `PLUGIN`, and is loaded when a file of such a language is first resolved.
"""

from __future__ import annotations

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


def meanings_for(family: str) -> list[ModuleType]:
    packages = (import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__) if each.ispkg)
    return [import_module(f"{each.__name__}.meaning") for each in packages if family in each.FAMILIES]
