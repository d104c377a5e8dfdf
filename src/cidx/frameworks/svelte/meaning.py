"""What Svelte's stores hold, and SvelteKit's routes."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.files import File
from cidx.languages.typescript.meaning.library import given, returned, stated
from cidx.languages.typescript.meaning.projects import by_method, under, url_of
from cidx.languages.typescript.meaning.values import ANYTHING, argument, elsewhere
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.routing import Route
from cidx.semantics.signatures import function_taking
from cidx.semantics.values import Access, CallSite, Foreign, Library, Meaning, Value

_STORES = ("svelte/store.Writable", "svelte/store.Readable")
_ROUTE_FILES = ("+page.svelte", "+server.ts", "+server.js")
_METHOD = "svelte/store.Method"  # given the type of its argument


def _held(value: Value) -> Value | None:
    return argument(value) if isinstance(value, Foreign) and value.name in _STORES else None


def _member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    if (held := _held(receiver)) and access.name in ("set", "update", "subscribe"):
        return elsewhere(Foreign(_METHOD, (held,)), receiver)
    return None


def _call(db: Db, callee: Value, site: CallSite) -> Value | None:
    match callee:
        case Library(name="svelte/store.writable" | "svelte/store.readable"):
            return Foreign(_STORES[0], (stated(db, site, given(db, site)),))
        case Library(name="svelte/store.derived"):
            return Foreign(_STORES[1], (returned(db, given(db, site, 1)),))
        case Library(name="svelte/store.get"):
            return _held(given(db, site))
    return None


def _expected(db: Db, callee: Value, site: CallSite, position: int) -> Value | None:
    match callee:
        case Foreign(name=name, arguments=(held,)) if name == _METHOD:
            is_set = getattr(site.callee, "name", "") == "set"
            return held if is_set else function_taking(site.file, held, giving=held)
        case Library(name="svelte/store.writable" | "svelte/store.readable") if position == 0:
            return stated(db, site, ANYTHING)
        case Library(name="svelte/store.derived") if position == 1 and (source := _held(given(db, site))):
            return function_taking(site.file, source, giving=ANYTHING)
    return None


def _route_files(db: Db) -> Iterator[File]:
    return (db.store.by_path[path] for name in _ROUTE_FILES for path in db.store.layout.by_name.get(name, ()))


def _routes(db: Db, file: File) -> Iterator[Route]:
    parts = under(db, file, "@sveltejs/kit", "src/routes") if file.path.endswith(_ROUTE_FILES) else None
    if parts and parts[-1] == _ROUTE_FILES[0]:
        yield Route(file, 1, url_of(parts[:-1]), ("GET",))
    elif parts and not file.problem:
        yield from by_method(db, file, url_of(parts[:-1]))


PLUGIN: Plugin[Db] = Plugin(
    name="svelte",
    packages=frozenset({"svelte"}),
    member=_member,
    call=_call,
    expected=_expected,
    route_files=_route_files,
    routes=_routes,
)
