"""What frameworks add to their languages: one in each folder.

A folder's `__init__` imports nothing, and lists as `FAMILIES` the families of languages that it is for. Its
`meaning`, a module or a package, has the `PLUGIN`, and is loaded when a file of such a language is first resolved.
A test framework's `runner` has the `RUNNER`, and is loaded when tests are first selected. Either may be absent.
"""

from __future__ import annotations

from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from types import ModuleType


def meanings_for(family: str) -> list[ModuleType]:
    return _modules_for(family, "meaning")


def runners_for(family: str) -> list[ModuleType]:
    return _modules_for(family, "runner")


def _modules_for(family: str, module: str) -> list[ModuleType]:
    packages = (import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__) if each.ispkg)
    names = (f"{each.__name__}.{module}" for each in packages if family in each.FAMILIES)
    return [import_module(name) for name in names if find_spec(name)]
