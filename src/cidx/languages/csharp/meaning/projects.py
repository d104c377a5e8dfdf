"""The usings that hold for a whole project: `global using` in any of its files, and `<Using>` in its project file."""

from __future__ import annotations

import re
from pathlib import PurePosixPath

from cidx.facts.files import File
from cidx.facts.model import Import
from cidx.facts.stores import Store
from cidx.languages.csharp.vocabulary import GLOBAL_USING, STATIC_USING
from cidx.languages.razor.vocabulary import IMPORTS
from cidx.semantics.db import Db

_SHARED_SETTINGS = ("Directory.Build.props", "Directory.Build.targets")
_USING = re.compile(r"<Using\s([^<>]*)>")
_ATTRIBUTE = re.compile(r'(\w+)\s*=\s*"([^"]*)"')


class _Projects:
    """Depends on the files alone, so that queries can share it."""

    def __init__(self, store: Store) -> None:
        paths = [PurePosixPath(path) for path in store.layout.paths if path.endswith((".csproj", *_SHARED_SETTINGS))]
        self._folders = {path.parent for path in paths if path.suffix == ".csproj"}
        self._configured: dict[PurePosixPath, list[Import]] = {}
        self._written: dict[PurePosixPath | None, list[Import]] = {}
        for path in paths:
            text = store.text(store.by_path[str(path)]).decode()
            self._configured.setdefault(path.parent, []).extend(map(_configured, _USING.findall(text)))
        for file in store.mentioning("global"):
            store.checkpoint()
            if file.language == "csharp":
                entries = (each for each in store.interface(file).imports if each.flags & GLOBAL_USING)
                self._written.setdefault(self._folder_of(file), []).extend(entries)

    def _folder_of(self, file: File) -> PurePosixPath | None:
        return next((each for each in PurePosixPath(file.path).parents if each in self._folders), None)

    def usings(self, file: File) -> list[Import]:
        configured = (each for folder in PurePosixPath(file.path).parents for each in self._configured.get(folder, ()))
        return [*self._written.get(self._folder_of(file), ()), *configured]


def _configured(written: str) -> Import:
    settings = dict(_ATTRIBUTE.findall(written))
    path = settings.get("Include", "")
    if alias := settings.get("Alias"):
        module, _, name = path.rpartition(".")
        return Import(module, name, alias, 0)
    return Import(path, "*", "", 0, STATIC_USING if settings.get("Static", "").lower() == "true" else 0)


def usings(db: Db, file: File) -> list[Import]:
    """All that hold in a file."""
    return db.memo.get(("csharp usings", file), list[Import](), _usings, db, file)


def _usings(db: Db, file: File) -> list[Import]:
    projects = db.store.shared(__name__, lambda: _Projects(db.store))
    path = PurePosixPath(file.path)
    importing = (str(folder / IMPORTS[path.suffix]) for folder in path.parents if path.suffix in IMPORTS)
    files = (file, *filter(None, map(db.store.by_path.get, importing)))
    return [*(entry for each in files for entry in db.interface(each).imports), *projects.usings(file)]
