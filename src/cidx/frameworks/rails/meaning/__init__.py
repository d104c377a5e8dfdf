"""Rails: models, routes, callbacks, views and translations. Its classes and its folders switch each part on."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable

from cidx.facts.expressions import Call, Name
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks.inflection import singular
from cidx.frameworks.rails.meaning import callbacks, classes, implicit, macros, models, routes, schema, views
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.signatures import function_taking
from cidx.semantics.sites import argument_of
from cidx.semantics.values import (
    IMPLIED,
    UNKNOWN,
    UNSURE,
    Access,
    CallSite,
    Invocation,
    Meaning,
    Object,
    Symbol,
    Type,
    Union,
    Value,
)

_READERS = (
    routes.named_handlers,
    views.translation,
    views.rendered,
    callbacks.named_method,
    models.related,
    models.attribute,
)


def _member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    if isinstance(receiver, Union) or access.name[:1].isupper():
        return None
    name = access.name
    if any(each.symbol for each in found):
        return models.member(db, receiver, name, found)
    is_helper = isinstance(receiver, Object) and views.is_helper(receiver.symbol.file)
    return (
        (views.helper(db, access.file, name) if is_helper and access.file else ())
        or callbacks.member(db, receiver, name)
        or models.member(db, receiver, name, found)
        or _route_helper(db, receiver, name)
    )


def _route_helper(db: Db, receiver: Value, name: str) -> Meaning | None:
    """Any class may include the helpers, but an unknown receiver may as well have its own method of the name."""
    found = routes.helper(db, name)
    return (*found, *UNSURE) if isinstance(receiver, Object | Type) and found else None


def _free_name(db: Db, file: File, name: Name) -> Meaning | None:
    if component := implicit.component_of(db, file):
        return views.in_component(db, file, component, name.name) or routes.helper(db, name.name)
    return (views.free_name(db, file, name.name) if views.view_path(file) else ()) or routes.helper(db, name.name)


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    if (place := argument_of(db, file, link)) is None:
        return models.subscript(db, file, link)
    return next(filter(None, (read(db, file, link, place) for read in _READERS)), None)


def _expected(db: Db, callee: Value, site: CallSite, position: int) -> Value | None:
    is_last = position == len(site.arguments) - 1
    given = models.block_argument(db, site.file, Call(site.callee, site.arguments, site.keywords)) if is_last else None
    return None if given is None or given == UNKNOWN else function_taking(site.file, given)


def _spellings(db: Db, symbol: Symbol) -> Iterable[str]:
    name, kind = symbol.name, symbol.definition.kind
    if kind == "route":
        return (name.removesuffix("_path") + "_url",) if name.endswith("_path") else ()
    if symbol.index == IMPLIED:
        return macros.spellings(db, symbol) or (form.format(name) for form in (*schema.ACCESSORS, *schema.FINDERS))
    if models.association(db, symbol):
        return (*(form.format(name) for form in models.BUILDERS), f"{singular(name)}_ids", f"{name}_attributes")
    holder = symbol if kind == "class" else db.owner(symbol)
    if holder and name == "perform" and classes.derives(db, holder, classes.JOB):
        return callbacks.ENQUEUING
    if holder and (kind == "class" or name in routes.ACTIONS) and classes.derives(db, holder, classes.CONTROLLER):
        resource = posixpath.basename(classes.path_of(db, holder))
        return resource, singular(resource)
    return ()


def _invocations(db: Db, symbol: Symbol) -> Iterable[Invocation]:
    if symbol.index != -1:
        return callbacks.invocations(db, symbol)
    file = symbol.file
    if component := implicit.component_of(db, file):
        return (Invocation(component.file, component.definition.line, "renders it"),)
    return (*views.invocations(db, file), *implicit.renderers(db, file, views.view_path(file)))


def _defines(db: Db, file: File) -> Iterable[Symbol]:
    columns = (each for table in schema.tables_in(db, file).values() for each in table.values())
    return (*columns, *(each.symbol for each in macros.made_in(db, file)))


PLUGIN = Plugin[Db](
    name="rails",
    packages=frozenset({"rails", "activerecord", "actionpack", "actionview", "activejob", "actionmailer"}),
    member=_member,
    element=models.element,
    expected=_expected,
    link=_link,
    free_name=_free_name,
    defines=_defines,
    spellings=_spellings,
    route_files=routes.route_files,
    routes=lambda db, file: (each.route for each in routes.drawn_in(db, file)),
    invocations=_invocations,
)
