"""The rules of applications, blueprints and resources, under the prefixes and names that they are registered with."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Final

from cidx.facts.expressions import Expr, Member
from cidx.facts.files import File
from cidx.frameworks import serving, spelt
from cidx.frameworks.decorated import VERBS, Sent, answered, decorating, is_kind, routers, sent, setting
from cidx.frameworks.flask.meaning import wrappers
from cidx.frameworks.inflection import snake
from cidx.frameworks.origins import Origin, origins
from cidx.semantics.db import Db
from cidx.semantics.routing import Mount, Route
from cidx.semantics.sites import argument, calls_named
from cidx.semantics.values import Symbol

PACKAGES: Final = ("flask", "quart", "flask_restful", "flask_restx", "flask_smorest", "apiflask")
_APPLICATIONS = ("flask.Flask", "flask.app.Flask", "quart.Quart", "apiflask.APIFlask")
_BLUEPRINTS = (
    *("flask.Blueprint", "flask.blueprints.Blueprint", "quart.Blueprint"),
    *("flask_smorest.Blueprint", "apiflask.APIBlueprint"),
)
_APIS, _NAMESPACES = ("flask_restful.Api", "flask_restx.Api"), ("flask_restx.Namespace",)
ROUTERS: Final = (*_APPLICATIONS, *_BLUEPRINTS, *_APIS, *_NAMESPACES)
_DECLARING = re.compile(rb"@[\w.]+\.(?:route|websocket|%s)\(|\.add_(?:url_rule|resource)\(" % "|".join(VERBS).encode())


def is_used(db: Db) -> bool:
    return serving.is_used(db, "python", PACKAGES)


def route_files(db: Db) -> list[File]:
    words = ("route", "websocket", "add_url_rule", "add_resource", *VERBS)
    if not is_used(db):
        return []
    wrapping = serving.holding(db, "python", (each.function.name for each in wrappers.wrappers(db)))
    return [*serving.holding(db, "python", words, _DECLARING), *wrapping]


def declared(db: Db, file: File) -> Iterator[Route | Mount]:
    if file.language != "python" or file.problem or not is_used(db):
        return
    rules = list(_rules(db, file))
    for site, path, handler, view in rules:
        if path is not None:
            yield from answered(db, site, path, handler, _endpoint(db, site, handler, view), site.router)
    for router in dict.fromkeys(site.router for site, *_ in rules):
        yield from _mounts(db, router, ())


def _rules(db: Db, file: File) -> Iterator[tuple[Sent, str | None, Symbol | None, Expr | None]]:
    """Each with its path and its handler, and the argument that names that."""
    for site, handler in decorating(db, file, ROUTERS, "route", "websocket", *VERBS):
        yield site, site.text(db, 0, "rule"), handler, None
    for site in sent(db, file, ROUTERS, "add_url_rule"):
        view = argument(site.call, 2, "view_func")
        yield site, site.text(db, 0, "rule"), serving.handler(db, file, view), view
    for site, path, view in wrappers.rules(db, file, ROUTERS):
        yield site, path, serving.handler(db, file, view), view
    for site in sent(db, file, ROUTERS, "add_resource"):
        resource = serving.handler(db, file, argument(site.call, 0))
        count = len(site.call.arguments) - len(site.call.keywords)
        yield from ((site, site.text(db, place), resource, None) for place in range(1, count))


def _is(db: Db, made: Origin, kinds: tuple[str, ...]) -> bool:
    return made.call is not None and is_kind(db, made.file, db.value(made.file, made.call.callee), kinds)


def _endpoint(db: Db, site: Sent, handler: Symbol | None, view: Expr | None) -> str:
    if named := site.text(db, 1 if site.method == "add_url_rule" else None, "endpoint"):
        return named
    for made in origins(db, site.file, view):
        if made.name == "as_view":
            return setting(db, made, 0, "name") or ""
    if handler is None:
        return ""
    if _is(db, site.router, _NAMESPACES):
        return f"{setting(db, site.router, 0, 'name')}_{snake(handler.name)}"
    return handler.name.lower() if _is(db, site.router, _APIS) else handler.name


def _mounts(db: Db, router: Origin, inside: tuple[Origin, ...]) -> Iterator[Mount]:
    """A blueprint that is registered out of sight still has its own prefix and name."""
    if router in inside or router.call is None:
        return
    found: list[tuple[Origin | None, str, str]] = []
    if _is(db, router, _APIS):
        hosts: list[Origin | None] = [*routers(db, router.file, argument(router.call, 0, "app"), ROUTERS)]
        found = [(each, setting(db, router, None, "prefix") or "", "") for each in hosts or [None]]
    elif _is(db, router, _BLUEPRINTS):
        prefix, name = setting(db, router, None, "url_prefix") or "", setting(db, router, 0, "name")
        for site, host in _registrations(db).get(router, ()):
            given = site.text(db, None, "url_prefix")
            found.append((host, prefix if given is None else given, f"{site.text(db, None, 'name') or name}."))
        found = found or [(None, prefix, f"{name}.")]
    elif _is(db, router, _NAMESPACES):
        prefix = setting(db, router, None, "path") or setting(db, router, 0, "name") or ""
        found = [(host, site.text(db, 1, "path") or prefix, "") for site, host in _registrations(db).get(router, ())]
    for host, prefix, namespace in found:
        yield Mount(host, router, spelt.as_prefix(prefix), namespace)
        yield from _mounts(db, host, (*inside, router)) if host else ()


_Registrations = dict[Origin, list[tuple[Sent, Origin | None]]]


def _registrations(db: Db) -> _Registrations:
    """Whatever a blueprint is registered on is an application or a blueprint, known or not."""

    def find() -> _Registrations:
        found: _Registrations = {}
        methods = ("register_blueprint", "add_namespace")
        for file in sorted(serving.holding(db, "python", methods), key=lambda each: each.role == "test"):
            for use, call in calls_named(db, file, *methods):
                hosts = routers(db, file, call.callee.of, ROUTERS) if isinstance(call.callee, Member) else []
                for child in routers(db, file, argument(call, 0, "blueprint"), ROUTERS):
                    if file.role != "test" or child not in found:
                        site = Sent(file, use, call, "", child)
                        found.setdefault(child, []).append((site, hosts[0] if hosts else None))
        return found

    return db.memo.get(__name__, _Registrations(), find)
