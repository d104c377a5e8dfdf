"""Routers whose methods decorate their handlers, or are handed them."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Final, NamedTuple

from cidx.facts.expressions import Call, Expr, Member
from cidx.facts.files import File
from cidx.facts.model import Use
from cidx.frameworks import spelt
from cidx.frameworks.origins import Origin, origins, use_of
from cidx.frameworks.serving import METHODS
from cidx.semantics.db import Db
from cidx.semantics.qualified import inherits, is_named
from cidx.semantics.routing import Route
from cidx.semantics.sites import calls_named
from cidx.semantics.values import Object, Symbol, Type, Value, options_of, symbols_in

VERBS: Final = tuple(each.lower() for each in METHODS)


class Sent(NamedTuple):
    """A call of a router's method."""

    file: File
    use: Use
    call: Call
    method: str
    router: Origin

    def text(self, db: Db, position: int | None, keyword: str = "") -> str | None:
        return spelt.text_given(db, self.file, self.use, self.call, position, keyword)


def is_kind(db: Db, file: File, value: Value, kinds: tuple[str, ...]) -> bool:
    """Whether it is one of some classes, a subclass, or a value of either."""
    for each in options_of(value):
        made = each.instance if isinstance(each, Type) else each
        if is_named(db, file, each, *kinds) or (isinstance(made, Object) and inherits(db, made.symbol, *kinds)):
            return True
    return False


def routers(db: Db, file: File, written: Expr | None, kinds: tuple[str, ...]) -> list[Origin]:
    """Where a value of one of some classes is made. One that has just the type is known by its declaration."""
    found = origins(db, file, written)
    made = [
        each for each in found if each.call and is_kind(db, each.file, db.value(each.file, each.call.callee), kinds)
    ]
    return made or ((found[:1] or [Origin(file)]) if is_kind(db, file, db.value(file, written), kinds) else [])


def sent(db: Db, file: File, kinds: tuple[str, ...], *methods: str) -> Iterator[Sent]:
    for use, call in calls_named(db, file, *methods):
        if isinstance(call.callee, Member):
            for router in routers(db, file, call.callee.of, kinds):
                yield Sent(file, use, call, call.callee.name, router)


def decorating(db: Db, file: File, kinds: tuple[str, ...], *methods: str) -> Iterator[tuple[Sent, Symbol]]:
    """The calls that are decorators, each with what it decorates."""
    body, definitions = db.body(file), db.outline(file).definitions
    indexes = (index for index, each in enumerate(definitions) if each.start_line < each.line)
    decorated = {each: index for index in indexes for each in body.shape(index).decorators}
    for use, call in calls_named(db, file, *methods) if decorated else ():
        if use.call in decorated and isinstance(call.callee, Member):
            for router in routers(db, file, call.callee.of, kinds):
                yield Sent(file, use, call, call.callee.name, router), db.symbol(file, decorated[use.call])


def setting(db: Db, made: Origin, position: int | None, keyword: str) -> str | None:
    """A string that a router was made with."""
    use = use_of(db, made) if made.call else None
    return spelt.text_given(db, made.file, use, made.call, position, keyword) if use and made.call else None


def methods_of(db: Db, site: Sent, default: tuple[str, ...] = ("GET",)) -> tuple[str, ...]:
    """Those that a call takes, by its name or its `methods`. None, which is any, if they cannot be read."""
    if site.method in VERBS:
        return (site.method.upper(),)
    if "methods" not in site.call.keywords:
        return default
    listed = spelt.items(spelt.given(db, site.file, site.use, site.call, None, "methods"))
    found = tuple(spelt.text(db, each).upper() for each in listed)
    return () if spelt.ANYTHING in found else found


def answered(db: Db, site: Sent, path: str, handler: Symbol | None, name: str, router: Hashable) -> list[Route]:
    """A class answers each method with its member of that name."""
    file, line = site.file, site.use.line
    if not spelt.is_known(path):
        return []
    if handler is None or handler.definition.kind != "class":
        return [Route(file, line, path, methods_of(db, site), handler, name, router)]
    view, wanted = db.of(handler.file), methods_of(db, site, ()) or METHODS
    members = ((verb, each) for verb in wanted for each in symbols_in(view.member(Object(handler), verb.lower()))[:1])
    found = [Route(file, line, path, (verb,), each, name, router) for verb, each in members if not each.file.store]
    return found or [Route(file, line, path, methods_of(db, site, ()), handler, name, router)]
