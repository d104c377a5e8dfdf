"""Views: what renders them, where their bare names come from, and the keys of translations."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from cidx.facts.expressions import Expr, Member, Name
from cidx.facts.files import File
from cidx.facts.model import Flag, Link
from cidx.frameworks.blocks import links_by_slot, slot_of
from cidx.frameworks.rails.meaning import classes
from cidx.frameworks.rails.meaning.classes import CONTROLLER, MAILER, by_convention, class_at, derives
from cidx.languages.ruby.meaning.selves import held, holders_around, instance_variables
from cidx.semantics.containers import items_of
from cidx.semantics.db import Db
from cidx.semantics.flowing import or_unknown
from cidx.semantics.sites import Argument, argument, argument_of
from cidx.semantics.values import Invocation, Meaning, Object, Referent, Symbol, Value, defined_by, union

_VIEWS, _HELPERS = "app/views/", "app/helpers/"
_RENDERING = frozenset({"render", "render_to_string", "partial!"})
_TRANSLATING = frozenset({"t", "t!", "translate", "translate!"})
_MOST_RENDERERS = 12


def view_path(file: File) -> str:
    """`stories/_form` for `app/views/stories/_form.html.erb`; nothing for a file that is no view."""
    folder, name = posixpath.split(f"/{file.path}".partition(f"/{_VIEWS}")[2])
    return posixpath.join(folder, name.partition(".")[0])


def is_helper(file: File) -> bool:
    return f"/{_HELPERS}" in f"/{file.path}"


def _templates(db: Db, path: str) -> list[File]:
    """In all formats."""

    def by_view_path() -> dict[str, list[File]]:
        found: dict[str, list[File]] = {}
        for each in db.store.layout.paths:
            if _VIEWS in each:
                found.setdefault(view_path(db.store.by_path[each]), []).append(db.store.by_path[each])
        return found

    return db.store.shared("rails views", by_view_path).get(path, [])


def _controller(db: Db, view: File) -> Symbol | None:
    """That of its folder, or of the nearest one above. Layouts and shared partials are the application's."""
    folder = posixpath.dirname(view_path(view))
    while folder:
        found = class_at(db, view, f"{folder}_controller") or class_at(db, view, folder)
        if found and derives(db, found, CONTROLLER | MAILER):
            return found
        folder = posixpath.dirname(folder)
    return class_at(db, view, "application_controller")


def controller_of(db: Db, view: File) -> Symbol | None:
    return db.memo.get(("controller", view), None, _controller, db, view)


# Rendering


def rendered(db: Db, file: File, link: Link, place: Argument) -> Meaning:
    callee = place.call.callee
    if not isinstance(callee, Name | Member) or place.is_key or place.keys:
        return ()
    is_layout = callee.name == "layout" and not place.keyword
    is_first = not place.keyword and place.position == 0
    is_rendered = callee.name in _RENDERING and (is_first or place.keyword in ("template", "action", "layout"))
    if not (is_layout or is_rendered or place.keyword == "partial"):  # which Turbo's streams and Jbuilder take too
        return ()
    is_own = isinstance(callee, Name) or callee.name not in _RENDERING
    holders = holders_around(db, file, db.outline(file).enclosing(link.line)) if is_own else []
    controller = next((each for each in holders[:1] if derives(db, each, CONTROLLER | MAILER)), None)
    own = controller or (controller_of(db, file) if view_path(file) else None)
    folders = [classes.path_of(db, each) for each in classes.ancestors(db, own)] if own else []
    if view_path(file):
        folders.insert(0, posixpath.dirname(view_path(file)))
    is_partial = place.keyword == "partial" or (controller is None and place.keyword in ("", "layout"))
    folder, name = posixpath.split(link.text.strip("/"))
    if controller and (is_layout or place.keyword == "layout"):
        folder = posixpath.join("layouts", folder.removeprefix("layouts").strip("/")).rstrip("/")
    name = "_" * is_partial + name.partition(".")[0]
    found = (_templates(db, posixpath.join(each, name)) for each in ([folder] if folder else folders))
    return defined_by((db.symbol(each, -1) for each in next(filter(None, found), [])), "convention")


def invocations(db: Db, view: File) -> Iterator[Invocation]:
    """An action renders the view of its name."""
    controller = controller_of(db, view) if view_path(view) else None
    for each in by_convention(db, Object(controller), posixpath.basename(view_path(view))) if controller else ():
        if each.symbol:
            yield Invocation(each.symbol.file, each.symbol.definition.line, "renders it")


def _renderers(db: Db, partial: File) -> list[tuple[File, Link, Argument]]:
    stem = posixpath.basename(view_path(partial))
    files = db.store.mentioning(stem[1:]) if stem.startswith("_") else ()
    found = []
    for file in (each for each in files if db.family(each) == db.family(partial) and each.role != "test"):
        for link in db.body(file).links if not _RENDERING.isdisjoint(db.body(file).names) else ():
            place = argument_of(db, file, link) if posixpath.basename(link.text) == stem[1:] else None
            if place and any(each.symbol and each.symbol.file == partial for each in rendered(db, file, link, place)):
                found.append((file, link, place))
    return found[:_MOST_RENDERERS]


def _local(db: Db, partial: File, name: str) -> Meaning:
    """What the calls that render a partial pass under a name."""
    given: list[tuple[File, int, Value]] = []
    for file, link, place in db.memo.get(
        ("renderers", partial), list[tuple[File, Link, Argument]](), _renderers, db, partial
    ):
        call = place.call
        keys = (each for each in links_by_slot(db, file).get(slot_of(db, file, link), ()) if each.text == name)
        passed: Expr | None = argument(call, keyword=name) or next((each.value for each in keys if each.value), None)
        if passed is not None:
            given.append((file, link.line, db.value(file, passed)))
        elif name == (classes.option(call, "as") or posixpath.basename(link.text)):
            many, one = (db.value(file, argument(call, keyword=each)) for each in ("collection", "object"))
            given += (
                [(file, link.line, union((items_of(db, many), one)))]
                if {"collection", "object"} & {*call.keywords}
                else []
            )
    if not given:
        return ()
    return (Referent(value=or_unknown(union(value for *_, value in given)), declared_at=given[0][:2]),)


# Names


def free_name(db: Db, view: File, name: str) -> Meaning:
    if name.startswith("@"):
        return _assigned(db, view, controller_of(db, view), name)
    controller = controller_of(db, view)
    found = _local(db, view, name) or (controller and _exposed(db, controller, name)) or helper(db, view, name)
    model = None if found or posixpath.basename(view_path(view)) != f"_{name}" else class_at(db, view, name)
    return (Referent(value=or_unknown(Object(model)), declared_at=(view, 1)),) if model else found


def in_component(db: Db, template: File, component: Symbol, name: str) -> Meaning:
    """A component's template runs as one of its methods."""
    if name.startswith("@"):
        return _assigned(db, template, component, name)
    return by_convention(db, Object(component), name)


def _assigned(db: Db, view: File, holder: Symbol | None, name: str) -> Meaning:
    this = Object(holder) if holder else None
    first = next(instance_variables(db, view, this, name), None) if this else None
    if this is None or first is None:
        return ()
    value = held(db, view, this, name)
    attributes = (each.symbol for each in by_convention(db, this, name[1:]) if each.symbol)
    found = tuple(Referent(each, value, "convention") for each in attributes if each.definition.kind == "field")
    return found or (Referent(value=value, declared_at=(first.file, first.definition.line)),)


def _exposed(db: Db, controller: Symbol, name: str) -> Meaning:
    is_exposed = any(name in classes.positional(call) for *_, call in classes.declared(db, controller, "helper_method"))
    return by_convention(db, Object(controller), name) if is_exposed else ()


def helper(db: Db, like: File, name: str) -> Meaning:
    """Every view and every helper has the methods of all helpers."""
    found = (each for each in db.definitions(name, like) if is_helper(each.file) and each.definition.kind == "method")
    own = (each for each in found if not each.definition.flags & (Flag.STATIC | Flag.LOCAL))
    return defined_by(
        (each for each in own if (owner := db.owner(each)) and owner.definition.kind == "module"), "convention"
    )


# Translations


def translation(db: Db, file: File, link: Link, place: Argument) -> Meaning:
    """The key in each locale, English first. One that starts with a dot is under the path of its view or action."""
    callee = place.call.callee
    if not isinstance(callee, Name | Member) or callee.name not in _TRANSLATING or place.position or place.keyword:
        return ()
    key = link.text
    if key.startswith("."):
        start = view_path(file).replace("/_", "/")
        if not start and isinstance(callee, Name) and (holders := holders_around(db, file, callee.scope)):
            start = f"{classes.path_of(db, holders[0])}/{db.symbol(file, callee.scope).name}"
        key = start.replace("/", ".") + key
    key = ".".join((*classes.texts(db, file, argument(place.call, keyword="scope")), key))
    namesakes = (each for each in db.definitions(key.rpartition(".")[2]) if "/locales/" in f"/{each.file.path}")
    found = [each for each in namesakes if db.qualified(each).partition(".")[2] == key]
    return defined_by(sorted(found, key=lambda each: not db.qualified(each).startswith("en.")), "convention")
