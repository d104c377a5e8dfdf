"""What a class-based view gives its template without being asked."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks.django.meaning import names, subjects
from cidx.semantics.db import Db
from cidx.semantics.flowing import or_unknown
from cidx.semantics.sites import argument, calls_named
from cidx.semantics.types import instance_of, present
from cidx.semantics.values import UNKNOWN, Meaning, Object, Referent, Symbol, Value


class Context(Value, frozen=True):
    """Its members are the variables of a view's template."""

    view: Symbol


def template_scope(db: Db, file: File, link: Link) -> Value | None:
    view = names.class_around(db, file, link.line) if file.language == "python" else None
    return Context(view) if view and names.is_a(db, Object(view), names.VIEW) else None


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
        file, span = each.file, range(each.definition.start_line, each.definition.end_line + 1)
        for key in db.body(file).links if db.body(file).may_link(name) else ():
            if key.text == name and key.line in span and key.value is not None:
                yield file, key.line, db.value(file, key.value)
        for use, call in calls_named(db, file, "update", "get_context_data", "dict"):
            if use.line in span and name in call.keywords:
                yield file, use.line, db.value(file, argument(call, keyword=name))
