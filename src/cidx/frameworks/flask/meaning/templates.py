"""The functions that an application registers for its templates."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.expressions import Literal, Member
from cidx.facts.files import File
from cidx.frameworks import serving, spelt
from cidx.semantics.db import Db
from cidx.semantics.sites import argument, calls_named
from cidx.semantics.values import Symbol

_DECORATORS = ("template_filter", "app_template_filter")
_ADDERS = ("add_template_filter", "add_app_template_filter")
_ASSIGNED = re.compile(r"""\.filters\[["'](\w+)["']\]\s*=\s*([\w.]+)""")


def filters(db: Db) -> dict[str, list[Symbol]]:
    """By the name that templates use."""

    def find() -> dict[str, list[Symbol]]:
        found: dict[str, list[Symbol]] = {}
        for file in serving.holding(db, "python", (*_DECORATORS, *_ADDERS, "jinja_env")):
            for name, function in _registered(db, file):
                found.setdefault(name, []).append(function)
        return found

    return db.memo.get(__name__, dict[str, list[Symbol]](), find)


def _registered(db: Db, file: File) -> Iterator[tuple[str, Symbol]]:
    outline = db.outline(file)
    for use, call in calls_named(db, file, *_DECORATORS, *_ADDERS):
        is_added = isinstance(call.callee, Member) and call.callee.name in _ADDERS
        name, around = argument(call, int(is_added), "name"), outline.enclosing(use.line)
        decorated = db.symbol(file, around) if around >= 0 and use.line < outline.definitions[around].line else None
        if function := serving.handler(db, file, argument(call, 0, "f")) if is_added else decorated:
            yield name.text if isinstance(name, Literal) else function.name, function
    for use in db.body(file).uses("filters"):
        if found := _ASSIGNED.search(db.store.lines(file)[use.line - 1]):
            yield from ((found[1], each) for each in spelt.referred(db, spelt.Spelt(file, use.line, found[2])))
        for each in spelt.arguments_at(db, file, use.line, "filters.update"):
            yield from ((each.keyword, function) for function in spelt.referred(db, each))
