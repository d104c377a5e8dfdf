"""The routes of Nuxt's `pages` and `server` folders."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.files import File
from cidx.languages.typescript.meaning.projects import METHODS, under, url_of
from cidx.semantics.db import Db
from cidx.semantics.routing import Route


def route_files(db: Db) -> Iterator[File]:
    is_used = any(name.startswith("nuxt.config.") for name in db.store.layout.by_name)
    return (file for path, file in db.store.by_path.items() if is_used and ("pages/" in path or "server/" in path))


def routes(db: Db, file: File) -> Iterator[Route]:
    if file.language == "vue" and (parts := under(db, file, "nuxt", "pages", "app/pages", "src/pages")):
        yield Route(file, 1, url_of([*parts[:-1], parts[-1].removesuffix(".vue")]), ("GET",))
    elif (parts := under(db, file, "nuxt", "server")) and parts[0] in ("api", "routes"):
        name = parts[-1].rpartition(".")[0]
        stem, _, method = name.rpartition(".")
        methods = (method.upper(),) if stem and method.upper() in METHODS else ()
        yield Route(file, 1, url_of([*parts[parts[0] == "routes" : -1], stem if methods else name]), methods)
