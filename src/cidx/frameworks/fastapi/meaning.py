"""Routes and the routers that include them, the names of routes, and the dependencies that handlers ask for."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec.structs import replace

from cidx.facts.expressions import Member
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, IMPORT, Link
from cidx.frameworks import serving, spelt
from cidx.frameworks.decorated import VERBS, Sent, answered, decorating, routers, sent, setting
from cidx.frameworks.origins import Origin, made_at, origins
from cidx.languages.html.vocabulary import ROUTE
from cidx.languages.python.meaning.standard import ITERATORS
from cidx.semantics import routes
from cidx.semantics.containers import element
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.qualified import is_named
from cidx.semantics.routing import Mount, Route
from cidx.semantics.sites import argument, argument_of, calls_named
from cidx.semantics.values import UNKNOWN, CallSite, Foreign, Invocation, Meaning, Symbol, meaning_of, symbols_in, union

_PACKAGES = ("fastapi", "starlette")
_ROUTERS = (
    *("fastapi.FastAPI", "fastapi.applications.FastAPI", "fastapi.APIRouter", "fastapi.routing.APIRouter"),
    *("starlette.applications.Starlette", "starlette.routing.Router"),
)
_LISTED = ("starlette.routing.Route", "starlette.routing.WebSocketRoute", "fastapi.routing.APIRoute")
_MOUNT = "starlette.routing.Mount"
_DEPENDS = tuple(f"fastapi{module}.{name}" for module in ("", ".params") for name in ("Depends", "Security"))
_DECORATORS = ("api_route", "route", "websocket", "websocket_route", *VERBS)
_ADDERS = ("add_api_route", "add_route", "add_websocket_route", "add_api_websocket_route")
_DECLARING = re.compile(
    rb"@[\w.]+\.(?:%s)\(|\.(?:%s)\(|(?:Route|Mount)\("
    % ("|".join(_DECORATORS).encode(), "|".join((*_ADDERS, "include_router", "mount")).encode())
)


def _is_used(db: Db) -> bool:
    return serving.is_used(db, "python", _PACKAGES)


def _route_files(db: Db) -> list[File]:
    words = (*_DECORATORS, *_ADDERS, "include_router", "mount", "WebSocketRoute", "APIRoute")
    return serving.holding(db, "python", words, _DECLARING) if _is_used(db) else []


def _routes(db: Db, file: File) -> Iterator[Route | Mount]:
    """The routes of a router lie inside its own prefix, and all that inside the one that it is included under."""
    if file.language != "python" or file.problem or not _is_used(db):
        return
    sites: list[tuple[Sent, Symbol | None]] = [*decorating(db, file, _ROUTERS, *_DECORATORS)]
    for site in (*sent(db, file, _ROUTERS, *_ADDERS), *_constructed(db, file, *_LISTED)):
        sites.append((site, serving.handler(db, file, argument(site.call, 1, "endpoint"))))
    for site, handler in sites:
        if (path := site.text(db, 0, "path")) is not None:
            name = site.text(db, None, "name") or (handler.name if handler else "")
            yield from answered(db, site, path, handler, name, site.router)
            yield _within(db, site.router)
    for site in sent(db, file, _ROUTERS, "include_router", "mount"):
        is_mount = site.method == "mount"
        prefix = site.text(db, 0, "path") if is_mount else site.text(db, None, "prefix")
        written = argument(site.call, 1, "app") if is_mount else argument(site.call, 0, "router")
        yield _within(db, site.router)
        yield from _including(db, site, prefix, routers(db, file, written, _ROUTERS))
    for site in _constructed(db, file, _MOUNT, *_ROUTERS):
        listed = origins(db, file, argument(site.call, None, "routes"))
        if site.method == "Mount":
            inner = routers(db, file, argument(site.call, 1, "app"), _ROUTERS)
            yield from _including(db, site, site.text(db, 0, "path"), [*listed, *inner])
        else:
            yield from _including(db, site, "", listed)
        yield _within(db, site.router)


def _constructed(db: Db, file: File, *kinds: str) -> Iterator[Sent]:
    for use, call in calls_named(db, file, *dict.fromkeys(each.rpartition(".")[2] for each in kinds)):
        if is_named(db, file, db.value(file, call.callee), *kinds):
            made = made_at(file, use, call)
            yield Sent(file, use, call, made.name, made)


def _within(db: Db, router: Origin) -> Mount:
    has_prefix = router.call is not None and "prefix" in router.call.keywords
    return Mount((router,), router, spelt.as_prefix(setting(db, router, None, "prefix") or "") if has_prefix else "")


def _including(db: Db, site: Sent, prefix: str | None, children: list[Origin]) -> Iterator[Mount]:
    name = site.text(db, None, "name") if site.method.lower() == "mount" else None
    for child in children:
        if site.file.role != "test" or child.file.role == "test":
            yield Mount(site.router, (child,), spelt.as_prefix(prefix or ""), f"{name}:" if name else "")


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    if link.kind != ROUTE:
        given = argument_of(db, file, link)
        callee = given.call.callee if given and not given.position and not given.keys else None
        if not isinstance(callee, Member) or callee.name not in ("url_for", "url_path_for"):
            return None
    return serving.named_routes(routes.named(db, link.text)) if _is_used(db) else None


def _parameter(db: Db, function: Symbol, name: str) -> Meaning | None:
    """One with no type holds what its dependency returns or yields."""
    file = function.file
    if "Depends" not in db.body(file).names or not _is_used(db):
        return None
    declared = spelt.arguments_at(db, file, function.definition.line, function.name)
    for default in (each for each in declared if each.keyword == name and each.text.startswith("Depends(")):
        for asked in spelt.referred(db, default._replace(text=default.text[len("Depends(") : -1].strip())):
            result = db.call(db.value_of(asked), CallSite(file))
            is_yielded = isinstance(result, Foreign) and result.name in ITERATORS
            return meaning_of(union((element(db, result) if is_yielded else result, UNKNOWN)))
    return None


def _invocations(db: Db, symbol: Symbol) -> Iterator[Invocation]:
    if symbol.file.language != "python" or not _is_used(db):
        return
    yield from serving.requests(db, symbol, _routes)
    for file in serving.holding(db, "python", [symbol.name]) if symbol.definition.kind in CALLABLE_KINDS else ():
        for site in _constructed(db, file, *_DEPENDS):
            if symbol in symbols_in(db.meaning(file, argument(site.call, 0, "dependency"))):
                yield from _asking(db, Invocation(file, site.use.line, "depends on it"))


def _asking(db: Db, asked: Invocation) -> Iterator[Invocation]:
    """What an alias such as `Annotated[User, Depends(f)]` asks for, whatever is declared with it asks for too."""
    yield asked
    definitions = enumerate(db.outline(asked.file).definitions)
    around = (at for at, each in definitions if each.parent < 0 and each.start_line <= asked.line <= each.end_line)
    for alias in (db.symbol(asked.file, index) for index in around):
        is_alias = alias.definition.kind in ("variable", "constant", "type")
        for file in serving.holding(db, "python", [alias.name]) if is_alias else ():
            for use in db.body(file).uses(alias.name):
                if use.kind != IMPORT and alias in symbols_in(db.meaning(file, use.target)):
                    yield replace(asked, file=file, line=use.line)


PLUGIN: Plugin[Db] = Plugin(
    name="fastapi", link=_link, parameter=_parameter, route_files=_route_files, routes=_routes, invocations=_invocations
)
