"""The routes that are added to an application or a router, and the routers that are mounted on one.

A router is known by the call that makes it, so an expression is followed back to that call rather than evaluated.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from cidx.facts import expressions as syntax
from cidx.facts.expressions import Call, Expr
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS
from cidx.languages.typescript.meaning.projects import METHODS, uses
from cidx.languages.typescript.meaning.values import STRING, Constructing
from cidx.languages.typescript.vocabulary import DEFAULT_EXPORT, WHOLE_EXPORT
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.routing import Mount, Route
from cidx.semantics.sites import argument, calls_named, text_of
from cidx.semantics.types import present
from cidx.semantics.values import Foreign, Library, Module, Symbol, Text, Unknown, Value, symbols_in

_VERBS: dict[str, tuple[str, ...]] = {each.lower(): (each,) for each in METHODS} | {"all": ()}
_MAKERS = (Library("express"), Library("express.Router"))
_TYPES = ("express.Router", "express.Express", "express.Application", "express.IRouter")


class _Router(NamedTuple):
    key: Hashable
    path: str | None = None  # after `route(path)`


def _route_files(db: Db) -> list[File]:
    files = db.store.mentioning("express")
    is_used = any(file.path.endswith("package.json") and uses(db, file, "express") for file in files)
    return [*files, *(file for word in ("router", "app") if is_used for file in db.store.mentioning(word))]


def _routes(db: Db, file: File) -> Iterator[Route | Mount]:
    if file.problem or not (
        uses(db, file, "express") or any(e.module == "express" for e in db.interface(file).imports)
    ):
        return
    for use, call in calls_named(db, file, "use", *_VERBS):
        if not isinstance(use.target, syntax.Member) or not call.arguments:
            continue
        paths, router = _paths(db, file, call.arguments[0]), _router(db, file, use.target.of)
        if use.target.name == "use":
            children = filter(None, (_router(db, file, each) for each in call.arguments[bool(paths) :]))
            yield from (Mount(router and router.key, each.key, path) for each in children for path in paths or [""])
            continue
        if router and router.path is not None:
            paths = [router.path]
        elif not router and (routed := _routed(db, file, use.target.of)):
            paths = [routed]
        elif len(call.arguments) < 2 or not (router or _may_be_a_router(db, file, use.target.of, call)):
            continue
        handler = _handler(db, file, call.arguments[-1])
        for path in paths:
            if path is not None and (router or path.startswith("/")):
                spelt = path.replace("{", "(").replace("}", ")")  # braces hold an optional part
                yield Route(file, use.line, spelt, _VERBS[use.target.name], handler, router=router and router.key)


def _routed(db: Db, file: File, receiver: Expr | None) -> str | None:
    """The path of a chain that starts with `route(path)`, on a router that was handed to a function."""
    while isinstance(call := db.unshared(file, receiver), Call) and isinstance(call.callee, syntax.Member):
        if call.callee.name not in _VERBS:
            return text_of(db, file, argument(call, 0)) if call.callee.name == "route" else None
        receiver = call.callee.of
    return None


def _may_be_a_router(db: Db, file: File, receiver: Expr | None, call: Call) -> bool:
    """One that was handed to a function. A client's `get` takes no function."""
    return isinstance(db.value(file, receiver), Unknown) and bool(db.signatures(db.value(file, call.arguments[-1])))


def _paths(db: Db, file: File, written: Expr | None) -> list[str | None]:
    """None stands for a string whose text is not known."""
    value = db.value(file, written)
    parts = value.arguments if isinstance(value, Foreign) and value.name in ("Array", "tuple") else (value,)
    options = (each for part in parts for each in present(db, part))
    return [
        each.text if isinstance(each, Text) else None for each in options if isinstance(each, Text) or each == STRING
    ]


def _handler(db: Db, file: File, written: Expr | None, depth: int = 3) -> Symbol | None:
    """It may be bound, wrapped so as to catch its errors, or the last of a list."""
    inner = db.unshared(file, written)
    if isinstance(inner, syntax.Collection) and inner.arguments and depth:
        last = db.unshared(file, inner.arguments[-1])
        return _handler(db, file, last.options[-1] if isinstance(last, syntax.Either) else last, depth - 1)
    if isinstance(inner, Call) and depth:
        callee = inner.callee
        wrapped = callee.of if isinstance(callee, syntax.Member) and callee.name == "bind" else argument(inner, 0)
        return _handler(db, file, wrapped, depth - 1)
    found = symbols_in(db.meaning(file, inner))
    return min(found, key=lambda each: each.definition.kind not in CALLABLE_KINDS, default=None)


def _router(db: Db, file: File, written: Expr | None) -> _Router | None:
    return db.memo.get((__name__, file, written), None, _follow, db, file, written) if written else None


def _first(db: Db, file: File, options: tuple[Expr | None, ...]) -> _Router | None:
    return next(filter(None, (_router(db, file, each) for each in options)), None)


def _follow(db: Db, file: File, written: Expr) -> _Router | None:
    if isinstance(written, syntax.Local):
        binding = db.body(file).binding(written.index)
        call = db.unshared(file, written)
        found = _made_by(db, file, call, written) if isinstance(call, Call) else _first(db, file, binding.values)
        return found or (_Router((file, written)) if binding.line and _has_its_type(db.value(file, written)) else None)
    if not isinstance(written, syntax.Name | syntax.Member | syntax.Imported | syntax.Defined):
        return None
    for symbol in symbols_in(db.meaning(file, written)):
        if found := _first(db, symbol.file, db.shape(symbol).values):
            return found
        if _has_its_type(db.value_of(symbol)):
            return _Router(symbol)
    if isinstance(written, syntax.Name | syntax.Imported):
        return _exported(db, file, written)
    return None


def _has_its_type(value: Value) -> bool:
    return isinstance(value, Foreign) and value.name in _TYPES


def _exported(db: Db, file: File, written: syntax.Name | syntax.Imported) -> _Router | None:
    """A module's default export that no variable holds."""
    imports = db.interface(file).imports
    if isinstance(written, syntax.Imported):
        entries = [imports[written.index]]
    else:
        entries = [each for each in imports if each.alias == written.name]
    for entry in entries:
        if entry.name in ("", DEFAULT_EXPORT) and isinstance(module := db.module(file, entry), Module):
            exports = db.interface(module.files[0]).exports
            return _first(
                db, module.files[0], tuple(e.value for e in exports if e.name in (DEFAULT_EXPORT, WHOLE_EXPORT))
            )
    return None


def _made_by(db: Db, file: File, call: Call, slot: syntax.Local) -> _Router | None:
    if isinstance(callee := call.callee, syntax.Member) and callee.name in ("use", "route", *_VERBS):
        router = _router(db, file, callee.of)
        return (
            _Router(router.key, text_of(db, file, argument(call, 0))) if router and callee.name == "route" else router
        )
    value = db.value(file, callee)
    if (value.of if isinstance(value, Constructing) else value) in _MAKERS:
        return _Router((file, slot))
    return next(filter(None, (_first(db, each.file, each.function.results) for each in db.signatures(value))), None)


PLUGIN: Plugin[Db] = Plugin(name="express", packages=frozenset({"express"}), route_files=_route_files, routes=_routes)
