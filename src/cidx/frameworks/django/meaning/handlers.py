"""What answers a route: a function, the methods of a class-based view, or the actions of a view set."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cidx.facts.expressions import Call, Expr, Literal, Local, Member
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, Link
from cidx.frameworks.django.meaning import names
from cidx.semantics.db import Db
from cidx.semantics.sites import argument, argument_of
from cidx.semantics.values import Meaning, Symbol, defined_by, symbols_in

HTTP_METHODS = ("get", "post", "put", "patch", "delete", "head", "options")
LIST_ACTIONS = {"GET": "list", "POST": "create"}
DETAIL_ACTIONS = {"GET": "retrieve", "PUT": "update", "PATCH": "partial_update", "DELETE": "destroy"}

_REQUIRED = {"require_GET": ("GET",), "require_POST": ("POST",), "require_safe": ("GET", "HEAD")}
_GENERIC = re.compile(r"rest_framework\.generics\.(\w+)APIView")
_MOST_WRAPPERS = 6


class Handler(NamedTuple):
    symbol: Symbol | None
    methods: tuple[str, ...] = ()


def handlers(db: Db, file: File, view: Expr | None, depth: int = 0) -> list[Handler]:
    """Through the decorators that are applied in place. A class comes after its methods, and takes any other."""
    view = db.unshared(file, view)
    if view is None or depth > _MOST_WRAPPERS:
        return []
    if not isinstance(view, Call):
        found = next(iter(symbols_in(db.meaning(file, view))), None)
        if found and found.definition.kind not in (*CALLABLE_KINDS, "class"):
            return handlers(db, found.file, names.assigned(db, found), depth + 1) or [Handler(found)]
        return [Handler(found, _allowed(db, found))] if found else []
    if isinstance(view.callee, Member) and view.callee.name == "as_view":
        kinds = names.classes_in(db, db.value(file, view.callee.of))
        return [each for kind in kinds for each in (*_methods(db, kind, _mapping(db, file, view)), Handler(kind))]
    wrapped = handlers(db, file, argument(view, 0), depth + 1)
    return wrapped or handlers(db, file, view.callee, depth + 1)


def _allowed(db: Db, view: Symbol) -> tuple[str, ...]:
    for name in ("api_view", "require_http_methods", *_REQUIRED):
        if call := names.decorator(db, view, name):
            listed = names.texts_in(db, view.file, next(iter(call.arguments), None))
            return _REQUIRED.get(name) or tuple(each.upper() for each in listed)
    return ()


def _mapping(db: Db, file: File, call: Call) -> dict[str, str]:
    """The actions in `as_view({"get": "list"})`."""
    if not isinstance(argument(call, 0, "actions"), Local):
        return {}
    keys = (each for each in db.body(file).links if each.text in HTTP_METHODS and isinstance(each.value, Literal))
    return {
        key.text.upper(): key.value.text
        for key in keys
        if isinstance(key.value, Literal) and (place := argument_of(db, file, key)) and place.call == call
    }


def _methods(db: Db, kind: Symbol, actions: dict[str, str]) -> Iterator[Handler]:
    tables: list[dict[str, str]] = [actions] if actions else [{each.upper(): each for each in HTTP_METHODS}]
    if not actions and names.is_a(db, db.value_of(kind), _GENERIC):
        tables += [LIST_ACTIONS, DETAIL_ACTIONS]
    for table in tables:
        for method, name in table.items():
            if found := own_method(db, kind, name):
                yield Handler(found, (method,))


def own_method(db: Db, kind: Symbol, name: str) -> Symbol | None:
    """The application's, since the framework's own says less than the class does."""
    found = names.declared(db, kind, name)
    return found if found and found.definition.kind == "method" and names.is_ours(db, found) else None


def action_named(db: Db, file: File, link: Link, call: Call) -> Meaning:
    """The method that a string in `as_view({"get": "list"})` names."""
    kinds = names.classes_in(db, db.value(file, call.callee.of)) if isinstance(call.callee, Member) else []
    views = (each for each in kinds if names.is_a(db, db.value_of(each), names.VIEW))
    return defined_by(filter(None, (names.declared(db, each, link.text) for each in views)), "convention")
