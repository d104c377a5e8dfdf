"""What a template is given without a word in the call that renders it: by its view, and by context processors."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec.structs import replace

from cidx.facts.expressions import Index, Literal
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks.django.meaning import apps, names, settings, subjects
from cidx.languages.html.meaning.context import entries, hosted
from cidx.semantics.db import Db
from cidx.semantics.flowing import or_unknown
from cidx.semantics.qualified import named
from cidx.semantics.types import instance_of, present
from cidx.semantics.values import UNKNOWN, Callable, Meaning, Object, Referent, Symbol, Value

_VIEWS_BY_SUFFIX = {
    "list": ("ListView",),
    "detail": ("DetailView",),
    "form": ("CreateView", "UpdateView"),
    "confirm_delete": ("DeleteView",),
}
_DEFAULT_NAME = re.compile(rf"(?:^|/)(\w+)/([a-z0-9]+)_({'|'.join(_VIEWS_BY_SUFFIX)})\.html$")
_MOST_FILES = 40


class Context(Value, frozen=True):
    """Its members are the variables of a view's template."""

    view: Symbol


def template_scope(db: Db, file: File, link: Link) -> Value | None:
    view = names.class_around(db, file, link.line) if file.language == "python" else None
    return Context(view) if view and names.is_a(db, Object(view), names.VIEW) else None


def default_views(db: Db, template: File) -> list[Symbol]:
    """The generic views that render `shop/cart_list.html` and its kin without naming it."""
    found = _DEFAULT_NAME.search(template.path)
    if found is None:
        return []
    application, model, kinds = found[1], found[2], _VIEWS_BY_SUFFIX[found[3]]
    files = names.python_files(db, *(f"{model} {each}" for each in kinds))[:_MOST_FILES]
    classes = (
        db.symbol(file, index)
        for file in files
        for index, each in enumerate(db.outline(file).definitions)
        if each.kind == "class"
    )
    return [each for each in classes if _renders(db.of(each.file), each, kinds, f"{application}.{model}")]


def _renders(db: Db, view: Symbol, kinds: tuple[str, ...], label: str) -> bool:
    if not any(each.endswith(kinds) for each in names.library_names(db, Object(view))):
        return False
    naming = (
        names.declared(db, view, each) for each in ("template_name", "template_name_suffix", "get_template_names")
    )
    if any(each and names.is_ours(db, each) for each in naming):
        return False
    return UNKNOWN != subjects.subject(db, view) == apps.labelled(db, view.file, label)


def variable(db: Db, template: File, name: str) -> Meaning:
    """One that no code gives to the template by name."""
    views = db.memo.get(("default views", template), list[Symbol](), default_views, db, template)
    given = ((view.file, each) for view in views for each in member(db.of(view.file), Context(view), name))
    return tuple(replace(each, value=hosted(each.value or UNKNOWN, file)) for file, each in given) or _processed(
        db, name
    )


def member(db: Db, context: Context, name: str) -> Meaning:
    view = context.view
    found = list(_added(db, view, name))
    if not found and (value := _implicit(db, view, name)) != UNKNOWN:
        found = [(view.file, view.definition.line, value)]
    return tuple(Referent(value=or_unknown(value), declared_at=(file, line)) for file, line, value in found)


def _implicit(db: Db, view: Symbol, name: str) -> Value:
    if name == "view":
        return Object(view)
    if name == "form":
        return instance_of(db, names.attribute(db, view, "form_class") or UNKNOWN)
    model = subjects.subject(db, view)
    lower = [each.symbol.name.lower() for each in present(db, model) if isinstance(each, Object)]
    is_list = any(
        each.endswith(("ListView", "ArchiveView", "IndexView", "FilterView", "MultipleObjectMixin"))
        for each in names.library_names(db, Object(view))
    )
    own = names.text_attribute(db, view, "context_object_name")
    if is_list:
        is_it = name in ("object_list", "page_obj", *([own] if own else (f"{each}_list" for each in lower)))
        return subjects.rows_for(db, model) if lower and is_it else UNKNOWN
    return model if name in ("object", *([own] if own else lower)) else UNKNOWN


def _added(db: Db, view: Symbol, name: str) -> Iterator[tuple[File, int, Value]]:
    """The keys and keywords in each `get_context_data` and `extra_context` of the class and its bases."""
    holders = (each for each in names.classes_of(db, view) if names.is_ours(db, each))
    for each in (
        one
        for holder in holders
        for key in ("get_context_data", "extra_context")
        for one in db.children(holder.file, holder.index, key)
    ):
        yield from _keys(db, each, name)


def _keys(db: Db, holder: Symbol, name: str) -> Iterator[tuple[File, int, Value]]:
    file, span = holder.file, range(holder.definition.start_line, holder.definition.end_line + 1)
    return ((file, line, db.value(file, value)) for line, value in entries(db, file, name, span))


def _processed(db: Db, name: str) -> Meaning:
    """A variable that the context processors in the settings give to every template."""
    found: list[tuple[File, int, Value]] = []
    for file, link in db.memo.get(("context processors",), list[tuple[File, Link]](), _processors, db):
        view = db.of(file)
        if (link.text, name) == ("django.template.context_processors.request", "request"):
            found.append((file, link.line, subjects.request(view, file)))
        elif (link.text, name) == ("django.contrib.auth.context_processors.auth", "user"):
            found.append((file, link.line, apps.user(view, file)))
        elif isinstance(function := named(view, file, link.text), Callable) and function.symbol:
            found += _keys(db, function.symbol, name)
    return tuple(
        Referent(value=hosted(or_unknown(value), file), declared_at=(file, line)) for file, line, value in found
    )


def _processors(db: Db) -> list[tuple[File, Link]]:
    files = [
        each for each in settings.modules(db) if each.role != "test" and db.body(each).may_link("context_processors")
    ]
    items = ((file, link, db.unshared(file, link.place)) for file in files for link in db.body(file).links)
    lists = ((file, link, db.unshared(file, place.of)) for file, link, place in items if isinstance(place, Index))
    key = Literal("context_processors")
    return [(file, link) for file, link, whole in lists if isinstance(whole, Index) and whole.key == key]
