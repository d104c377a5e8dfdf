"""The routes of a repository, with their prefixes and mounts followed."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import islice

from msgspec import Struct

from cidx.facts.files import File
from cidx.facts.model import ROLE_ORDER
from cidx.semantics.db import Db
from cidx.semantics.routing import Mount, Route

_STEPS_PER_FILE = 200_000
_MOST_PLACES = 24  # at which one router is mounted
_DEEPEST = 12


class Served(Struct, frozen=True):
    """A route at one of the places where it is mounted."""

    route: Route
    mounts: tuple[Mount, ...]  # the outermost first

    @property
    def name(self) -> str:
        return self.route.name and "".join(each.namespace for each in self.mounts) + self.route.name


def declared_in(db: Db, file: File) -> list[Route | Mount]:
    db = db.of(file)
    return [each for plugin in db.plugins for each in plugin.routes(db, file) or ()]


def route_files(db: Db) -> list[File]:
    """The files that may declare routes, source first."""
    samples = db.store.shared("a file of each language", lambda: _samples(db))
    views = {id(plugin): (db.of(file), plugin) for file in samples for plugin in db.of(file).plugins}
    found = {file for view, plugin in views.values() for file in plugin.route_files(view) or ()}
    return sorted(found, key=lambda file: (ROLE_ORDER[file.role], file.path))


def _samples(db: Db) -> list[File]:
    by_language = {file.language: file for file in db.store.by_path.values()}
    return [by_language[key] for key in sorted(by_language) if key]


def served(db: Db) -> list[Served]:
    """In the order of `route_files`, and then as declared. It is worked out apart, so that all queries can share it."""
    apart = db.apart()
    return [] if apart is None else db.store.shared("routes", lambda: _served(apart))


def named(db: Db, name: str) -> list[Served]:
    """The routes of a name, with its namespaces."""

    def by_name() -> dict[str, list[Served]]:
        found: dict[str, list[Served]] = {}
        for each in served(db):
            found.setdefault(each.name, []).append(each)
        return found

    return db.store.shared("route names", by_name).get(name, []) if name and db.apart() else []


def _served(db: Db) -> list[Served]:
    routes: list[Route] = []
    mounts: dict[Hashable, dict[Mount, None]] = {}
    for file in route_files(db):
        db.memo.allow(_STEPS_PER_FILE)
        for each in declared_in(db, file):
            if isinstance(each, Route):
                routes.append(each)
            elif each.child is not None:
                mounts.setdefault(each.child, {})[each] = None

    def places(router: Hashable, inside: tuple[Hashable, ...]) -> Iterator[tuple[Mount, ...]]:
        db.store.checkpoint()
        around = [each for each in mounts.get(router, ()) if each.router not in inside and each.router != router]
        if not around or len(inside) >= _DEEPEST:
            yield ()
            return
        for mount in around:
            yield from ((*outer, mount) for outer in places(mount.router, (*inside, router)))

    routers = dict.fromkeys(each.router for each in routes)
    placed = {router: list(islice(places(router, ()), _MOST_PLACES)) for router in routers}
    return [Served(route, place) for route in routes for place in placed[route.router]]
