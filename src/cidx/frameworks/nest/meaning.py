"""Nest: the routes that a controller's decorators name, under its prefix and the application's; keys of settings."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from cidx.facts.expressions import Call, Member
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.languages.typescript.meaning.manifests import Manifests
from cidx.languages.typescript.meaning.projects import METHODS
from cidx.languages.typescript.meaning.values import Record
from cidx.semantics.db import Db
from cidx.semantics.ownership import members_of
from cidx.semantics.plugins import Plugin
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.routing import Mount, Route
from cidx.semantics.sites import argument, argument_of, calls_named, text_of
from cidx.semantics.types import present
from cidx.semantics.values import UNKNOWN, Foreign, Library, Meaning, Symbol, Text, Value, defined_by, symbols_in

_COMMON = "@nestjs/common"
_SETTINGS = "@nestjs/config.ConfigService"
_VERBS: dict[str, tuple[str, ...]] = {each.capitalize(): (each,) for each in METHODS} | {"All": (), "Sse": ("GET",)}


def _route_files(db: Db) -> list[File]:
    return db.store.mentioning("@nestjs")


def _routes(db: Db, file: File) -> Iterator[Route | Mount]:
    if file.problem or not any(entry.module.startswith("@nestjs/") for entry in db.interface(file).imports):
        return
    application = ("nest", Manifests(db.store).package_folder(posixpath.dirname(file.path)))
    for _, call in calls_named(db, file, "setGlobalPrefix") if file.role != "test" else ():
        yield Mount(None, application, text_of(db, file, argument(call, 0)))
    for index, definition in enumerate(db.outline(file).definitions):
        controller = db.symbol(file, index)
        for name, prefixes in _decorators(db, controller) if definition.kind == "class" else ():
            if name == "Controller":
                yield from (Mount(application, controller, prefix) for prefix in prefixes)
                yield from _of_methods(db, controller)


def _of_methods(db: Db, controller: Symbol) -> Iterator[Route]:
    for method in members_of(db, controller):
        for name, paths in _decorators(db, method):
            for path in paths if name in _VERBS else ():
                if path is not None:
                    yield Route(method.file, method.definition.line, path, _VERBS[name], method, router=controller)


def _decorators(db: Db, symbol: Symbol) -> Iterator[tuple[str, list[str | None]]]:
    """Nest's own, each with the paths that it is given."""
    for written in db.shape(symbol).decorators:
        call = db.unshared(symbol.file, written)
        if isinstance(call, Call) and isinstance(callee := db.value(symbol.file, call.callee), Library):
            paths = _paths(db, db.value(symbol.file, call.arguments[0])) if call.arguments else [""]
            yield callee.name.removeprefix(f"{_COMMON}."), list(paths)


def _paths(db: Db, value: Value) -> list[str | None]:
    if isinstance(value, Record):
        held = db.member(value, "path")
        return _paths(db, value_of_meaning(db, held)) if held else [""]
    options = (
        [each for part in value.arguments for each in present(db, part)] if isinstance(value, Foreign) else [value]
    )
    return [each.text if isinstance(each, Text) else None for each in options or [UNKNOWN]]


def _setting(db: Db, file: File, link: Link) -> Meaning | None:
    """`get("auth.secret")` on a `ConfigService<Settings>` is a path through the members of `Settings`."""
    place = argument_of(db, file, link)
    callee = place.call.callee if place and not place.position and not place.keys else None
    if not isinstance(callee, Member) or callee.name not in ("get", "getOrThrow"):
        return None
    found: Meaning = ()
    for service in present(db, db.value(file, callee.of)):
        if isinstance(service, Foreign) and service.name == _SETTINGS and service.arguments:
            value = service.arguments[0]
            for name in link.text.split("."):
                step = db.member(value, name)
                found += defined_by(symbols_in(step), "convention")
                value = value_of_meaning(db, step)
    return found


PLUGIN: Plugin[Db] = Plugin(
    name="nest",
    packages=frozenset({_COMMON, "@nestjs/config"}),
    link=_setting,
    route_files=_route_files,
    routes=_routes,
)
