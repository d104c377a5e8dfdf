"""An endpoint's name means its view, in code and in templates; and a filter's name its function."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.expressions import Member
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks import serving
from cidx.frameworks.flask.meaning import rules, templates, users
from cidx.languages.html.meaning.context import hosted
from cidx.languages.html.vocabulary import GLOBAL, ROUTE
from cidx.semantics import routes
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.sites import argument_of
from cidx.semantics.values import (
    Access,
    Callable,
    CallSite,
    Invocation,
    Meaning,
    Referent,
    Symbol,
    Value,
    with_confidence,
)


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    """Any other string that spells a blueprint's endpoint in full may be one, as when it is compared with one."""
    if link.kind not in ("", ROUTE, *templates.KINDS) or "/" in link.text or not rules.is_used(db):
        return None
    if link.kind == GLOBAL and link.text == users.CURRENT_USER and (kinds := users.classes(db)):
        place = (kinds[0].file, kinds[0].definition.line)
        return (Referent(value=hosted(users.current(db), place[0]), declared_at=place),)
    if link.kind in templates.KINDS:
        found = ((each, db.value_of(each)) for each in templates.registered(db, link.kind).get(link.text, ()))
        given = (
            (each, db.of(each.file).call(value, CallSite(each.file)) if isinstance(value, Callable) else value)
            for each, value in found
        )
        return tuple(Referent(each, hosted(value, each.file), "convention") for each, value in given)
    is_endpoint = link.kind == ROUTE or _names_an_endpoint(db, file, link)
    if is_endpoint and link.text.startswith("."):
        alike = serving.by_last_name(db, link.text[1:], ".")
        return serving.named_routes([each for each in alike if each.route.file == file] or alike)
    if not is_endpoint and "." not in link.text:
        return None
    views = serving.named_routes(routes.named(db, link.text))
    return views if is_endpoint else with_confidence(views, "name-only")


def _member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    if access.name != users.CURRENT_USER or not users.is_the_package(db, receiver) or not users.classes(db):
        return None
    return (Referent(found[0].symbol if found else None, users.current(db), "import", receiver),)


def _names_an_endpoint(db: Db, file: File, link: Link) -> bool:
    place = db.unshared(file, link.place)
    if isinstance(place, Member):
        return place.name in ("login_view", "refresh_view")
    given = argument_of(db, file, link)
    is_first = given is not None and not given.keys and (given.keyword == "endpoint" or not given.position)
    return is_first and given is not None and getattr(given.call.callee, "name", "") == "url_for"


def _spellings(db: Db, symbol: Symbol) -> list[str] | None:
    if symbol.definition.kind in ("field", "method") or symbol.file.language != "python" or not rules.is_used(db):
        return None
    return [name for kind in templates.KINDS for name, held in templates.registered(db, kind).items() if symbol in held]


def _invocations(db: Db, symbol: Symbol) -> Iterator[Invocation]:
    return serving.requests(db, symbol, rules.declared)


PLUGIN: Plugin[Db] = Plugin(
    name="flask",
    member=_member,
    link=_link,
    spellings=_spellings,
    route_files=rules.route_files,
    routes=rules.declared,
    invocations=_invocations,
)
