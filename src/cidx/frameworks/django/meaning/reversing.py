"""The strings that name a route."""

from __future__ import annotations

import re

from cidx.facts.expressions import Defined, ParameterOf
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks.django.meaning import names
from cidx.frameworks.django.meaning.routes import application_name, files_naming
from cidx.semantics import routes
from cidx.semantics.db import Db
from cidx.semantics.routes import Served
from cidx.semantics.signatures import parameter_for
from cidx.semantics.sites import Argument, argument, calls_named
from cidx.semantics.values import CallSite, Confidence, Meaning, Symbol, defined_by

_REVERSING = ("reverse", "reverse_lazy", "redirect", "resolve_url")
_KEYWORDS = frozenset({"viewname", "view_name", "pattern_name", "login_url", "next_page"})
_ATTRIBUTES = _KEYWORDS | {"LOGIN_URL", "LOGIN_REDIRECT_URL", "LOGOUT_REDIRECT_URL"}
_NAME = re.compile(r"[\w.:-]+")
_COMPOUND = re.compile(r"\w+(?:[-:]\w+)+")


def route_named(db: Db, file: File, name: str, confidence: Confidence = "convention") -> Meaning:
    """A reusable application may be included nowhere, and a namespace may be computed."""
    found, (space, _, last) = routes.named(db, name), name.rpartition(":")
    if not found and space:
        alike = _by_last_name(db).get(last, [])
        found = [each for each in alike if application_name(db, each.route.file) == space.rpartition(":")[2]]
        if not found and confidence == "convention":
            found, confidence = [each for each in alike if ":" not in each.name], "name-only"
    symbols = dict.fromkeys(each.route.symbol for each in found)
    tested = names.nearest(file, ((each.file, each) for each in symbols if each.file.role == "test"))
    served = [each for each in symbols if each.file.role != "test"]
    return defined_by(served + tested if file.role == "test" else served or tested, confidence)


def _by_last_name(db: Db) -> dict[str, list[Served]]:
    def group() -> dict[str, list[Served]]:
        found: dict[str, list[Served]] = {}
        for each in routes.served(db):
            found.setdefault(each.route.name, []).append(each)
        return found

    return db.store.shared("django route names", group) if db.apart() else {}


def link(db: Db, file: File, link: Link, place: Argument | None, holder: Symbol | None) -> Meaning:
    text = link.text
    if not _NAME.fullmatch(text) or link.value is not None:
        return ()
    if place and not place.keys and _is_reversed(db, file, place):
        return route_named(db, file, text)
    key = place.keyword if place else holder.name if holder else ""
    if key in _ATTRIBUTES and (key.isupper() or names.imports_it(db, file)):
        return route_named(db, file, text)
    return () if key == "name" else by_spelling(db, file, text)


def by_spelling(db: Db, file: File, text: str) -> Meaning:
    """Where nothing shows that a string is reversed, one that is spelt like no other word may still be."""
    if not _COMPOUND.fullmatch(text) or not _may_be_declared(db, text.rpartition(":")[2]):
        return ()
    return route_named(db, file, text, "convention" if ":" in text and routes.named(db, text) else "name-only")


def _may_be_declared(db: Db, name: str) -> bool:
    """Spares working out every route for a string that names none."""
    if name.endswith(("-list", "-detail")):
        return bool(files_naming(db, "router"))
    return any(link.text == name for file in files_naming(db, name) for link in db.body(file).links)


def _is_reversed(db: Db, file: File, place: Argument) -> bool:
    """By the framework's function, or by one of the project's that hands its parameter to that."""
    call = place.call
    if names.called(db, file, call) in _REVERSING:
        return place.keyword in ("viewname", "to") if place.keyword else place.position == 0
    for callee in db.signatures(db.value(file, call.callee))[:1]:
        taken = parameter_for(db, callee.function, CallSite.of(file, call), place.position)
        if callee.symbol and taken:
            passed = ParameterOf(Defined(callee.symbol.index), callee.function.parameters.index(taken))
            return passed in db.memo.get(("reversed", callee.file), frozenset[object](), _reversed, db, callee.file)
    return False


def _reversed(db: Db, file: File) -> frozenset[object]:
    calls = (call for _, call in calls_named(db, file, *_REVERSING))
    given = ((db.unshared(file, argument(call, 0, "viewname")), call) for call in calls)
    return frozenset(each for each, call in given if isinstance(each, ParameterOf) and names.called(db, file, call))
