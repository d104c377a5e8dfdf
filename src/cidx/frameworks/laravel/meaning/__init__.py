"""Laravel: routes, Eloquent, views, translations, settings and the container."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from cidx.facts.expressions import Member, Name
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks.laravel.meaning import columns, components, models, policies, resources, routes
from cidx.frameworks.laravel.meaning.names import called, own_name
from cidx.languages.blade.vocabulary import COMPONENT, TRANSLATION
from cidx.semantics.db import Db
from cidx.semantics.flowing import or_unknown
from cidx.semantics.plugins import Plugin
from cidx.semantics.qualified import qualified_name
from cidx.semantics.routes import named
from cidx.semantics.sites import Argument, argument_of, calls_named
from cidx.semantics.values import Callable, CallSite, Invocation, Meaning, Object, Symbol, Type, Value, defined_by

_TRANSLATING = frozenset({"__", "trans", "trans_choice", "Lang::get", "Lang::has", "Lang::choice"})
_CONFIGURED = frozenset(
    {"config", *(f"Config::{each}" for each in ("get", "set", "has", "string", "integer", "boolean"))}
)
_ROUTING = frozenset(
    {"route", "to_route", "Route::has", "Route::is", "->route", "->routeIs", "->assertRedirectToRoute"}
    | {"URL::route", "URL::signedRoute", "URL::temporarySignedRoute", "Redirect::route"}
)
_DISPATCHING = ("dispatch", "dispatchSync", "dispatchIf", "dispatchUnless", "dispatchAfterResponse")
_RESOLVING = frozenset({"app", "resolve", "App::make", "Application::make", "Container::make", "->make"})


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    if link.kind == COMPONENT:
        return resources.component(db, link.text)
    if link.kind in (components.VARIABLE, components.ATTRIBUTE):
        return components.link(db, file, link)
    if link.kind == TRANSLATION:
        return resources.key(db, link.text, is_translation=True)
    place = argument_of(db, file, link)
    return (
        routes.named_handlers(db, file, link)
        or resources.shown(db, file, link, place)
        or (place and (_first_argument(db, file, link, place) or policies.ability(db, file, link, place)))
        or models.attribute(db, file, link, place)
        or resources.spelt_like_a_view(db, link.text)
    )


def _first_argument(db: Db, file: File, link: Link, place: Argument) -> Meaning:
    function = "" if place.position or place.keys or place.is_key else called(db, file, place.call.callee)
    if function in _ROUTING:
        return defined_by(dict.fromkeys(each.route.symbol for each in named(db, link.text)), "convention")
    if function == "inertia" or _is_inertia(db, file, place):
        return resources.page(db, link.text)
    if function in _TRANSLATING or function in _CONFIGURED:
        return resources.key(db, link.text, is_translation=function in _TRANSLATING)
    return ()


def _is_inertia(db: Db, file: File, place: Argument) -> bool:
    callee = place.call.callee
    if place.position or place.keys or not isinstance(callee, Member) or callee.name != "render":
        return False
    return qualified_name(db, db.value(file, callee.of)).replace("\\", ".") == "Inertia.Inertia"


def _call(db: Db, callee: Value, site: CallSite) -> Value | None:
    """The container gives an object of the class that it is asked for."""
    if not site.arguments or getattr(site.callee, "name", "") not in ("app", "resolve", "make"):
        return None
    is_known = isinstance(callee, Callable) and callee.symbol and not callee.file.store
    wanted = db.value(site.file, site.arguments[0])
    is_resolved = isinstance(wanted, Type) and not is_known and called(db, site.file, site.callee) in _RESOLVING
    return or_unknown(wanted.instance) if is_resolved and isinstance(wanted, Type) else None


def _free_name(db: Db, file: File, name: Name) -> Meaning | None:
    if not name.name.startswith("$") or "views/" not in file.path:
        return None
    return resources.given(db, file, name.name) or components.variable(db, file, name.name[1:])


def _spellings(db: Db, symbol: Symbol) -> Iterable[str]:
    return (*components.spellings(symbol), *routes.resources_of(db, symbol), *models.spellings(db, symbol))


def _invocations(db: Db, method: Symbol) -> Iterator[Invocation]:
    """A job's `handle` runs where the job is dispatched."""
    job = db.owner(method) if method.name == "handle" else None
    if job is None or not any(
        own_name(db, each) in ("ShouldQueue", "Dispatchable", "Queueable") for each in db.lineage(job)
    ):
        return
    for file in (each for each in db.store.mentioning(job.name) if db.family(each) == db.family(job.file)):
        for use, call in calls_named(db, file, job.name, *_DISPATCHING):
            callee = call.callee
            made = callee.of if isinstance(callee, Member) and callee.name != job.name else callee
            if db.value(file, made) == Type(Object(job)):
                yield Invocation(file, use.line, "dispatches it")


PLUGIN = Plugin[Db](
    name="laravel",
    packages=frozenset({"laravel/framework"}),
    member=models.member,
    element=models.element,
    call=_call,
    expected=models.expected,
    parameter=models.parameter,
    link=_link,
    phrases=lambda db, file: (*components.phrases(db, file), *resources.sentences(db, file)),
    free_name=_free_name,
    defines=lambda db, file: (*columns.defined_in(db, file), *resources.keys_in(db, file).values()),
    invocations=_invocations,
    spellings=_spellings,
    route_files=routes.route_files,
    routes=lambda db, file: (each for _, each in routes.declared_in(db, file)),
)
