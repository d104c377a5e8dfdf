"""An endpoint's name means its view, in code and in templates; and a filter's name its function."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.expressions import Member
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, Link
from cidx.frameworks import serving
from cidx.frameworks.flask.meaning import rules, templates
from cidx.languages.html.vocabulary import FILTER, ROUTE
from cidx.semantics import routes
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.sites import argument_of
from cidx.semantics.values import Invocation, Meaning, Symbol, defined_by, with_confidence


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    """Any other string that spells a blueprint's endpoint in full may be one, as when it is compared with one."""
    if link.kind not in ("", ROUTE, FILTER) or "/" in link.text or not rules.is_used(db):
        return None
    if link.kind == FILTER:
        return defined_by(templates.filters(db).get(link.text, ()), "convention")
    is_endpoint = link.kind == ROUTE or _names_an_endpoint(db, file, link)
    if is_endpoint and link.text.startswith("."):
        alike = serving.by_last_name(db, link.text[1:], ".")
        return serving.named_routes([each for each in alike if each.route.file == file] or alike)
    if not is_endpoint and "." not in link.text:
        return None
    found = serving.named_routes(routes.named(db, link.text))
    return found if is_endpoint else with_confidence(found, "name-only")


def _names_an_endpoint(db: Db, file: File, link: Link) -> bool:
    place = db.unshared(file, link.place)
    if isinstance(place, Member):
        return place.name in ("login_view", "refresh_view")
    given = argument_of(db, file, link)
    is_first = given is not None and not given.keys and (given.keyword == "endpoint" or not given.position)
    return is_first and given is not None and getattr(given.call.callee, "name", "") == "url_for"


def _spellings(db: Db, symbol: Symbol) -> list[str] | None:
    if symbol.definition.kind not in CALLABLE_KINDS or symbol.file.language != "python" or not rules.is_used(db):
        return None
    return [name for name, functions in templates.filters(db).items() if symbol in functions]


def _invocations(db: Db, symbol: Symbol) -> Iterator[Invocation]:
    return serving.requests(db, symbol, rules.declared)


PLUGIN: Plugin[Db] = Plugin(
    name="flask",
    link=_link,
    spellings=_spellings,
    route_files=rules.route_files,
    routes=rules.declared,
    invocations=_invocations,
)
