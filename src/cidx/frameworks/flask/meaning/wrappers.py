"""Functions of the application that hand their own parameters on to `add_url_rule`. Each call of one is a rule."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cidx.facts.expressions import Defined, Element, Expr, Local, Member, ParameterOf
from cidx.facts.files import File
from cidx.frameworks import serving, spelt
from cidx.frameworks.decorated import Sent, routers
from cidx.frameworks.origins import called
from cidx.semantics.db import Db
from cidx.semantics.sites import argument, calls_named
from cidx.semantics.values import Symbol

_Place = tuple[int, str]  # a parameter's position and name


class Wrapper(NamedTuple):
    function: Symbol
    router: _Place
    rules: _Place  # one, or a list of them
    view: _Place


def wrappers(db: Db) -> list[Wrapper]:
    def find() -> Iterator[Wrapper]:
        for file in serving.holding(db, "python", ["add_url_rule"]):
            for _, call in calls_named(db, file, "add_url_rule"):
                router = call.callee.of if isinstance(call.callee, Member) else None
                written = (router, argument(call, 0, "rule"), argument(call, 2, "view_func"))
                found = [each for each in (_parameter(db, file, one) for one in written) if each]
                if len(found) == len(written):
                    yield Wrapper(found[0][0], *(place for _, place in found))

    return db.memo.get(__name__, list[Wrapper](), lambda: list(find()))


def _parameter(db: Db, file: File, written: Expr | None, depth: int = 4) -> tuple[Symbol, _Place] | None:
    """The one that a value is, or is an item of."""
    match written:
        case ParameterOf(function=Defined(index=index), position=position):
            function = db.symbol(file, index)
            signature = db.shape(function).function
            return (function, (position, signature.parameters[position].name)) if signature else None
        case Element() if depth:
            return _parameter(db, file, written.of, depth - 1)
        case Local() if depth and (values := db.body(file).binding(written.index).values):
            return _parameter(db, file, values[0], depth - 1)
    return None


def rules(db: Db, file: File, kinds: tuple[str, ...]) -> Iterator[tuple[Sent, str, Expr | None]]:
    """Each with its path and its view."""
    for wrapper in wrappers(db):
        for use, call in calls_named(db, file, wrapper.function.name):
            if wrapper.function in called(db, file, call):
                paths = [spelt.text(db, each) for each in spelt.items(spelt.given(db, file, use, call, *wrapper.rules))]
                for router in routers(db, file, argument(call, *wrapper.router), kinds):
                    site = Sent(file, use, call, wrapper.function.name, router)
                    yield from ((site, path, argument(call, *wrapper.view)) for path in paths)
