"""What the plugins of servers share: finding their files, their handlers, and the routes that a name means."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Final

from cidx.facts.expressions import Call, Expr, Member
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, TYPE_KINDS
from cidx.semantics import routes
from cidx.semantics.db import Db
from cidx.semantics.routes import Served
from cidx.semantics.routing import Mount, Route
from cidx.semantics.values import Confidence, Invocation, Meaning, Symbol, defined_by, symbols_in

METHODS: Final = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")

Declared = Callable[[Db, File], Iterable[Route | Mount]]


def holding(db: Db, family: str, words: Iterable[str], pattern: re.Pattern[bytes] | None = None) -> list[File]:
    """The parsed files of a family that have any of some words, and a match of the pattern."""
    files = dict.fromkeys(each for word in words for each in db.store.mentioning(word))
    parsed = (each for each in files if db.family(each) == family and not each.problem)
    return [each for each in parsed if pattern is None or pattern.search(db.store.text(each))]


def imports(db: Db, file: File, packages: tuple[str, ...]) -> bool:
    """Whether a file imports from one of some packages, or from inside one."""
    inside = tuple(each + separator for each in packages for separator in "./")
    return any(each.module in packages or each.module.startswith(inside) for each in db.interface(file).imports)


def is_used(db: Db, family: str, packages: tuple[str, ...]) -> bool:
    """Whether any file imports one of some packages."""

    def find() -> bool:
        return any(imports(db, each, packages) for each in holding(db, family, packages))

    return db.store.shared((__name__, family, packages), find)


def handler(db: Db, file: File, written: Expr | None, depth: int = 3) -> Symbol | None:
    """The function or class that an argument names. It may be wrapped, or be made by a function of the repository."""
    inner = db.unshared(file, written)
    if isinstance(inner, Call) and depth:
        if isinstance(inner.callee, Member) and inner.callee.name == "as_view":
            return handler(db, file, inner.callee.of, 0)
        wrapped = (handler(db, file, each, depth - 1) for each in reversed(inner.arguments))
        found = next(filter(None, wrapped), None) or handler(db, file, inner.callee, 0)
        return found or (handler(db, file, inner.callee.of, depth - 1) if isinstance(inner.callee, Member) else None)
    named = (each for each in symbols_in(db.meaning(file, inner)) if not each.file.store)
    return next((each for each in named if each.definition.kind in CALLABLE_KINDS | TYPE_KINDS), None)


def named_routes(found: list[Served]) -> Meaning:
    """A route's name means its handler too. It is a guess where the routes have different full names."""
    confidence: Confidence = "convention" if len({each.name for each in found}) == 1 else "name-only"
    symbols = (*(each.route.handler for each in found), *(each.route.symbol for each in found))
    return defined_by(dict.fromkeys(filter(None, symbols)), confidence)


def requests(db: Db, symbol: Symbol, declared: Declared) -> Iterator[Invocation]:
    """The routes by which a framework calls a handler, among those of the handler's own file."""
    if symbol.definition.kind in CALLABLE_KINDS:
        found = (each for each in declared(db, symbol.file) if isinstance(each, Route) and each.handler == symbol)
        for route in {each.line: each for each in found}.values():
            yield Invocation(route.file, route.line, " ".join(("answers", *route.methods, route.path or "/")))


def by_last_name(db: Db, name: str, separator: str) -> list[Served]:
    return [each for each in routes.served(db) if each.name.rpartition(separator)[2] == name]
