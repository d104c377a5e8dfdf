"""What Django sets up at run time, where no reader of the source can see it."""

from __future__ import annotations

from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks.django.meaning import handlers, invocations, models, names, reversing, routes, tags
from cidx.languages.html.vocabulary import FILTER, ROUTE, TAG
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.sites import argument_of
from cidx.semantics.values import Meaning, Symbol


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    if not names.is_used(db):
        return None
    if link.kind == ROUTE:
        return reversing.route_named(db, file, link.text)
    if link.kind in (FILTER, TAG):
        return tags.named(db, file, link.kind, link.text)
    if file.language != "python" or link.kind:
        return None
    place, around = argument_of(db, file, link), db.outline(file).enclosing(link.line)
    holder = db.symbol(file, around) if around >= 0 else None
    function = names.written_name(db, file, place.call.callee) if place else ""
    if place and function == "call_command" and not place.position and names.called(db, file, place.call):
        return invocations.command_named(db, file, link.text)
    if place and function == "as_view" and place.keys and place.keys[0] in handlers.HTTP_METHODS:
        return handlers.action_named(db, file, link, place.call)
    return reversing.link(db, file, link, place, holder)


def _spellings(db: Db, symbol: Symbol) -> list[str]:
    if symbol.file.language != "python":
        return []
    command = [invocations.command_name(symbol)] if symbol.name == "Command" else []
    return [*command, *tags.spellings(db, symbol)]


PLUGIN = Plugin[Db](
    name="django",
    packages=names.PACKAGES,
    member=models.member,
    element=models.element,
    call=models.call,
    keyword=models.keyword,
    link=_link,
    spellings=_spellings,
    route_files=routes.route_files,
    routes=routes.declared_in,
    invocations=invocations.invocations,
)
