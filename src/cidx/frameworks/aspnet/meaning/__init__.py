"""Each rule starts from a base class or an attribute that the repository does not define itself."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.files import File
from cidx.frameworks import serving
from cidx.frameworks.aspnet.meaning import controllers, endpoints, names
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.routing import Route
from cidx.semantics.values import Invocation, Symbol

_PAGE = re.compile(rb"@page\b")


def _route_files(db: Db) -> list[File]:
    words = (*controllers.VERBS, *endpoints.MAPPING, "Route", "Mvc", "Controller", "ControllerBase")
    named = (db.store.by_path[path] for path in db.store.layout.paths if path.endswith("Controller.cs"))
    return [*serving.holding(db, "csharp", words), *serving.holding(db, "csharp", ["page"], _PAGE), *named]


def _routes(db: Db, file: File) -> Iterator[Route]:
    if file.language == "razor" and not file.problem:
        yield from endpoints.of_page(db, file)
    elif file.language == "csharp" and not file.problem:
        yield from controllers.declared(db, file)
        yield from endpoints.mapped(db, file)


def _invocations(db: Db, symbol: Symbol) -> Iterator[Invocation]:
    if symbol.index == -1 and symbol.file.path.endswith(".cshtml"):
        return names.renderers(db, symbol)
    page = db.store.by_path.get(symbol.file.path.removesuffix(".cs"))
    return serving.requests(db, symbol, lambda view, file: _routes(view, page or file))


PLUGIN: Plugin[Db] = Plugin(
    name="aspnet",
    link=names.link,
    spellings=names.spellings,
    route_files=_route_files,
    routes=_routes,
    invocations=_invocations,
)
