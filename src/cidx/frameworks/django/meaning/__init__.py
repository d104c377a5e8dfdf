"""What Django sets up at run time, where no reader of the source can see it."""

from __future__ import annotations

from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks.django.meaning import (
    contexts,
    fields,
    handlers,
    invocations,
    lookups,
    mappings,
    models,
    names,
    options,
    reversing,
    routes,
    services,
    settings,
    subjects,
    tags,
)
from cidx.languages.html.vocabulary import FILTER, GLOBAL, LIBRARY, ROUTE, TAG
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.sites import argument_of
from cidx.semantics.values import Access, CallSite, Meaning, Symbol, Value

_OVERRIDING = ("override_settings", "modify_settings", "settings")


def _member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    if isinstance(receiver, contexts.Context):
        return contexts.member(db, receiver, access.name)
    if not names.is_used(db):
        return None
    if settings.is_settings(db, receiver):
        return settings.setting(db, access.name) or None
    hooks = (mappings.member, subjects.member, models.member, services.member)
    told = (each(db, receiver, access, found) for each in hooks)
    return next(filter(None, told), None)


def _call(db: Db, callee: Value, site: CallSite) -> Value | None:
    if site.file.language != "python" or not names.is_used(db):
        return None
    return models.call(db, callee, site) or subjects.call(db, callee, site) or services.call(db, callee)


def _keyword(db: Db, callee: Value, site: CallSite, name: str) -> Meaning | None:
    if not names.is_used(db):
        return None
    if name.isupper() and names.written_name(db, site.file, site.callee) in _OVERRIDING:
        return settings.setting(db, name) or None
    return lookups.keyword(db, callee, site, name)


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    if not names.is_used(db):
        return None
    if link.kind == ROUTE:
        return reversing.route_named(db, file, link.text)
    if link.kind == GLOBAL:
        return contexts.variable(db, file, link.text)
    if link.kind == LIBRARY:
        return tags.library(db, file, link.text)
    if link.kind in (FILTER, TAG):
        return tags.named(db, file, link.kind, link.text)
    if link.kind:
        return None
    if file.language != "python":
        return reversing.by_spelling(db, file, link.text) if db.profile.is_template else None
    place, around = argument_of(db, file, link), db.outline(file).enclosing(link.line)
    holder = db.symbol(file, around) if around >= 0 else None
    function = names.written_name(db, file, place.call.callee) if place else ""
    if place and function == "call_command" and not place.position and names.called(db, file, place.call):
        return invocations.command_named(db, file, link.text)
    if place and function == "as_view" and place.keys and place.keys[0] in handlers.HTTP_METHODS:
        return handlers.action_named(db, file, link, place.call)
    return (
        lookups.labels(db, file, link, place, holder.name if holder else "")
        or options.link(db, file, link, place, holder)
        or lookups.link(db, file, link, place)
        or reversing.link(db, file, link, place, holder)
    )


def _spellings(db: Db, symbol: Symbol) -> list[str]:
    if symbol.file.language != "python" or not names.is_used(db):
        return []
    command = [invocations.command_name(symbol)] if symbol.name == "Command" else []
    return [*command, *tags.spellings(db, symbol), *models.spellings(db, symbol)]


PLUGIN = Plugin[Db](
    name="django",
    packages=names.PACKAGES,
    member=_member,
    element=models.element,
    call=_call,
    keyword=_keyword,
    parameter=subjects.parameter,
    link=_link,
    defines=fields.accessors_in,
    spellings=_spellings,
    named_after=options.named_after,
    route_files=routes.route_files,
    routes=routes.declared_in,
    template_scope=contexts.template_scope,
    invocations=invocations.invocations,
)
