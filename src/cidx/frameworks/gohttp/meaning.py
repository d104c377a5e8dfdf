"""A router is followed back through its groups, each of which adds a prefix, to where it is made."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from cidx.facts.expressions import Call, Expr, Function, Local, Member
from cidx.facts.files import File
from cidx.facts.model import Use
from cidx.frameworks import serving, spelt
from cidx.frameworks.origins import Origin, called, made_at, origins, use_of
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.qualified import qualified_name
from cidx.semantics.routing import Mount, Route
from cidx.semantics.sites import argument, calls_named
from cidx.semantics.values import Object, Symbol, Value, symbols_in

_LIBRARY = re.compile(r"net/http|github\.com/(?:gin-gonic/gin|go-chi/chi|labstack/echo|gorilla/mux|gofiber/fiber)")
_ROUTER = re.compile(
    r"(?:net/|github\.com/(?:gin-gonic|go-chi|labstack|gorilla|gofiber)/)?"
    r"(?P<library>http|gin|chi|echo|mux|fiber)(?:/v\d+)?\."
    r"(?:New(?:Router|Mux|ServeMux)?|Default(?:ServeMux)?|ServeMux|Engine|I?Route(?:rs?|s|rGroup)|Mux|Echo|Group|App)"
)
_VERBS: dict[str, tuple[str, ...]] = {
    **{name: (each,) for each in serving.METHODS for name in (each, each.capitalize())},
    **dict.fromkeys(("Any", "All", "Handle", "HandleFunc", "Method", "MethodFunc", "Add", "Match"), ()),
}
_GROUPING = ("Group", "Route", "PathPrefix")
_KEEPING = ("Use", "With", "Subrouter", "StrictSlash", "Methods", "Host")
_OF_THE_DEFAULT = ("net/http.Handle", "net/http.HandleFunc", "http.Handle", "http.HandleFunc")
_MAKERS = ("NewRouter", "NewMux", "NewServeMux", "New", "Default")
_DECLARING = re.compile(rb"\.(?:%s|Mount)\(\s*(?:[\"`]|[\w.\[\]{}\"]+\s*[,+])" % "|".join(_VERBS).encode())


class _Place(NamedTuple):
    library: str
    root: Hashable
    prefix: str = ""


def _route_files(db: Db) -> list[File]:
    files = serving.holding(db, "go", ("http", "gin", "chi", "echo", "mux", "fiber", "router"), _DECLARING)
    return [each for each in files if _may_declare(db, each)]


def _may_declare(db: Db, file: File) -> bool:
    return any(_LIBRARY.match(each.module) for each in db.interface(file).imports) or b'("/' in db.store.text(file)


def _routes(db: Db, file: File) -> Iterator[Route | Mount]:
    if file.problem or not _may_declare(db, file):
        return
    for use, call in calls_named(db, file, "Mount", *_VERBS):
        if isinstance(callee := call.callee, Member) and len(call.arguments) > 1:
            is_default = qualified_name(db, db.value(file, callee)) in _OF_THE_DEFAULT
            for place in [_Place("http", "default")] if is_default else _places(db, file, callee.of):
                yield Mount(place.root, place, spelt.as_prefix(place.prefix))
                yield from _added(db, file, use, call, callee.name, place)


def _added(db: Db, file: File, use: Use, call: Call, name: str, place: _Place) -> Iterator[Route | Mount]:
    is_told = name in ("Method", "MethodFunc", "Add", "Match") or (name == "Handle" and place.library == "gin")
    path, methods = spelt.text_given(db, file, use, call, int(is_told)), _VERBS.get(name, ())
    if path is None:
        return
    if is_told:
        methods = _methods(spelt.items(spelt.given(db, file, use, call, 0)))
    elif name.startswith("Handle") and " " in path:
        method, _, path = path.partition(" ")
        methods, path = (method,), path.strip()
    elif place.library == "mux":
        methods = _methods(spelt.arguments_at(db, file, use.line, "Methods"))
    if place.library == "http" and not path.startswith(spelt.ANYTHING):
        path = path[path.find("/") :]  # after its host
    written = argument(call, 1 + is_told) if place.library == "echo" else call.arguments[-1]
    if mounts := list(_mounted(db, file, written, place, path if name == "Mount" else "")):
        yield from mounts
        return
    if not spelt.is_known(path):
        return
    is_subtree = name == "Mount" or (place.library == "http" and path.endswith("/") and path != "/")
    path = f"{path.rstrip('/')}/*" if is_subtree else path
    yield Route(file, use.line, path, methods, _handler(db, file, written), router=place)


def _methods(written: list[spelt.Spelt]) -> tuple[str, ...]:
    """`"GET"` or `http.MethodGet`."""
    found = tuple(each.text.strip('"').rpartition("Method")[2].upper() for each in written)
    return found if all(each in serving.METHODS for each in found) else ()


def _mounted(db: Db, file: File, written: Expr | None, place: _Place, prefix: str) -> Iterator[Mount]:
    """A router that is a handler sees the whole path, unless a prefix is stripped. It may be inside middleware."""
    for child in _places(db, file, written):
        yield Mount(place, child.root, spelt.as_prefix(prefix))
    call = db.unshared(file, written)
    if isinstance(call, Call) and isinstance(written, Local) and call.arguments and not _places(db, file, written):
        made = Origin(file, written.index, call)
        if made.name == "StripPrefix" and (use := use_of(db, made)):
            prefix = spelt.text_given(db, file, use, call, 0) or ""
        yield from _mounted(db, file, call.arguments[-1], place, prefix)


def _handler(db: Db, file: File, written: Expr | None) -> Symbol | None:
    value = db.value(file, written)
    serves = symbols_in(db.member(value, "ServeHTTP")) if isinstance(value, Object) else []
    found = serving.handler(db, file, written)
    return found if found and found.definition.kind in ("function", "method") else next(iter(serves), found)


def _library_of(db: Db, value: Value) -> str:
    """That of a router, of its type or of the function that makes it. A struct may embed one."""
    kinds = (value, *db.bases(value.symbol)) if isinstance(value, Object) else (value,)
    found = next(filter(None, (_ROUTER.fullmatch(qualified_name(db, each)) for each in kinds)), None)
    return found["library"] if found else ""


def _places(db: Db, file: File, written: Expr | None) -> list[_Place]:
    def find() -> list[_Place]:
        made = origins(db, file, written)
        found = [each for origin in made for each in _made_at(db, origin)]
        if not found and (library := _library_of(db, db.value(file, written))):
            return [_Place(library, made[0] if made else "default")]
        return list(dict.fromkeys(found))

    return db.memo.get((__name__, file, written), list[_Place](), find)


def _made_at(db: Db, made: Origin) -> list[_Place]:
    file, call = made.file, made.call
    if call is None:
        return [each for group in _groups_calling(db, made) for each in _made_at(db, group)]
    if isinstance(call.callee, Member) and made.name in (*_GROUPING, *_KEEPING):
        use = use_of(db, made) if made.name in _GROUPING else None
        has_path = bool(call.arguments) and not isinstance(db.unshared(file, call.arguments[0]), Function)
        prefix = spelt.text_given(db, file, use, call, 0) or "" if use and has_path else ""
        if outer := _places(db, file, call.callee.of):
            return [each._replace(prefix=f"{each.prefix.rstrip('/')}/{prefix.lstrip('/')}") for each in outer]
    if library := _library_of(db, db.value(file, call.callee)):
        return [_Place(library, made)]
    return [each for function in called(db, file, call) for each in _made_in(db, function)]


def _made_in(db: Db, function: Symbol) -> list[_Place]:
    """The router that a function returns is taken to be the first that it makes."""
    file, span, signature = function.file, function.definition, db.shape(function).function
    result = db.typed(file, signature.returns if signature else None)
    if not _library_of(db, result) and qualified_name(db, result) not in ("net/http.Handler", "http.Handler"):
        return []
    inside = (each for each in calls_named(db, file, *_MAKERS) if span.line <= each[0].line <= span.end_line)
    found = ((_library_of(db, db.value(file, call.callee)), made_at(file, use, call)) for use, call in inside)
    return [_Place(*each) for each in found if each[0]][:1]


def _groups_calling(db: Db, parameter: Origin) -> list[Origin]:
    """The calls such as `r.Route("/users", f)` that hand a group to the function that has this parameter."""
    function = parameter.symbol
    files = serving.holding(db, "go", [function.name]) if function else [parameter.file]
    found = []
    for file in files if parameter.slot >= 0 else ():
        for use, call in calls_named(db, file, "Route", "Group"):
            last, made = call.arguments[-1] if call.arguments else None, made_at(file, use, call)
            if function and function in symbols_in(db.meaning(file, last)):
                found.append(made)
            elif not function and isinstance(last, Local) and made.slot < parameter.slot < last.index:
                found = [made]
    return found


PLUGIN: Plugin[Db] = Plugin(
    name="gohttp",
    route_files=_route_files,
    routes=_routes,
    invocations=lambda db, symbol: serving.requests(db, symbol, _routes),
)
