"""The routes of the `app` and `pages` folders, and the component that `dynamic` loads."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.files import File
from cidx.languages.typescript.meaning.library import lazily_loaded
from cidx.languages.typescript.meaning.projects import by_export, by_method, under, url_of
from cidx.languages.typescript.vocabulary import DEFAULT_EXPORT
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.routing import Route
from cidx.semantics.values import CallSite, Library, Value

_SUFFIXES = (".ts", ".tsx", ".js", ".jsx")


def _route_files(db: Db) -> Iterator[File]:
    names = (stem + suffix for stem in ("route", "page") for suffix in _SUFFIXES)
    yield from (db.store.by_path[path] for name in names for path in db.store.layout.by_name.get(name, ()))
    yield from (file for path, file in db.store.by_path.items() if "pages/" in path and path.endswith(_SUFFIXES))


def _routes(db: Db, file: File) -> Iterator[Route]:
    if not file.path.endswith(_SUFFIXES) or file.problem:
        return
    if parts := under(db, file, "next", "app", "src/app"):
        *folders, name = parts
        folders = [each for each in folders if not each.startswith("@")]  # a slot is no part of the URL
        if any(each.startswith(("_", "(.")) for each in folders):  # private, or it only intercepts another route
            return
        if name.rpartition(".")[0] == "route":
            yield from by_method(db, file, url_of(folders))
        elif name.rpartition(".")[0] == "page":
            yield by_export(db, file, url_of(folders), DEFAULT_EXPORT, ("GET",))
    elif (parts := under(db, file, "next", "pages", "src/pages")) and not parts[-1].startswith("_"):
        interface = db.interface(file)
        if DEFAULT_EXPORT in (*(each.name for each in interface.exports), *(each.alias for each in interface.imports)):
            path = url_of([*parts[:-1], parts[-1].rpartition(".")[0]])
            yield by_export(db, file, path, DEFAULT_EXPORT, () if parts[0] == "api" else ("GET",))


def _call(db: Db, callee: Value, site: CallSite) -> Value | None:
    return lazily_loaded(db, site) if callee == Library("next/dynamic") else None


PLUGIN: Plugin[Db] = Plugin(
    name="next", packages=frozenset({"next"}), call=_call, route_files=_route_files, routes=_routes
)
