"""The model that a view, a form, a serializer or an admin is for, and the values that Django hands to each."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts.expressions import Member
from cidx.facts.files import File
from cidx.frameworks.django.meaning import apps, fields, models, names, rows, services
from cidx.semantics.db import Db
from cidx.semantics.flowing import or_unknown
from cidx.semantics.signatures import result_of
from cidx.semantics.sites import argument, calls_named
from cidx.semantics.types import instance_of, present
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Access,
    Callable,
    CallSite,
    Foreign,
    Meaning,
    Object,
    Referent,
    Symbol,
    Value,
    meaning_of,
    symbols_in,
    union,
)

_WITH_A_MODEL = (names.VIEW, names.FORM, names.SERIALIZER, names.ADMIN, names.FILTER_SET)
_MAKING = {"get_form": "form_class", "get_serializer": "serializer_class"}
_GIVING = frozenset({"get_object", "get_queryset", "filter_queryset", "save", *_MAKING})
_MIDDLEWARE_WORDS = ("get_response", "process_request", "process_view")
_OF_FORMS = ("data", "files", "fields", "errors", "initial", "prefix", "media", "user")
_ROW_PARAMETERS = ("obj", "instance")


def subject(db: Db, kind: Symbol) -> Value:
    """A row of the model that a class names, or is registered for."""
    return db.memo.get(("django subject", kind), UNKNOWN, _subject, db, kind)


def _subject(db: Db, kind: Symbol) -> Value:
    meta = names.declared(db, kind, "Meta")
    for holder in filter(None, (meta, kind)):
        if field := names.declared(db, holder, "model"):
            written = names.assigned(db, field)
            found = [each for each in present(db, apps.referred_to(db, field.file, written)) if apps.is_model(db, each)]
            if found:
                return union(found)
    if names.is_a(db, Object(kind), names.ADMIN):
        return _registered(db, kind)
    if not names.is_a(db, Object(kind), names.VIEW):
        return UNKNOWN
    sources = [names.attribute(db, kind, "queryset") or UNKNOWN]
    if (method := names.declared(db, kind, "get_queryset")) and isinstance(function := db.value_of(method), Callable):
        sources.append(result_of(db, function) if names.is_ours(db, method) else UNKNOWN)
    listed = (rows.rows_of(db, each) for source in sources for each in present(db, source))
    if model := next((each.model for each in listed if each and each.model != UNKNOWN), None):
        return model
    made = (each for name in _MAKING.values() for each in _classes(db, kind, name))
    return union(subject(db, each) for each in made)


def _classes(db: Db, kind: Symbol, name: str) -> list[Symbol]:
    return names.classes_in(db, names.attribute(db, kind, name) or UNKNOWN)


def _registered(db: Db, admin: Symbol) -> Value:
    """By `@admin.register(Model)`, or by `site.register(Model, Admin)` on any site."""
    file = admin.file
    given = [
        each
        for callee, call in names.decorators(db, admin)
        if names.written_name(db, file, callee) == "register"
        for each in call.arguments
    ]
    for _, call in calls_named(db, file, "register"):
        other = argument(call, 1, "admin_class")
        if names.written_name(db, file, other) == admin.name and admin in symbols_in(db.meaning(file, other)):
            given.append(argument(call, 0))
    values = (db.value(file, each) for each in given)
    kinds = (kind for each in values for kind in (each.arguments if isinstance(each, Foreign) else (each,)))
    return union(row for kind in kinds for row in apps.models_in(db, kind))


def request(db: Db, file: File) -> Value:
    """Middleware may give it any attribute."""
    return or_unknown(names.instance(db, file, "django.http.HttpRequest"))


def rows_for(db: Db, model: Value) -> Value:
    return union(rows.query_set(db, rows.default_manager(db, each)).value for each in present(db, model))


def member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    name, value = access.name, UNKNOWN
    if name == "user" and access.file and _is_a_request(db, receiver):
        is_declared = any(db.shape(each).type and names.is_ours(db, each) for each in symbols_in(found))
        value = UNKNOWN if is_declared else apps.user(db, access.file)
    elif not symbols_in(found) and _is_a_request(db, receiver):
        value = db.memo.get(("set by middleware", name), UNKNOWN, _set_by_middleware, db, name)
    elif isinstance(receiver, Object) and name in ("request", "object", "object_list", "instance"):
        kinds = (names.FORM, names.SERIALIZER) if name == "instance" else (names.VIEW,)
        if names.is_a(db, receiver, *kinds) and not any(db.shape(each).type for each in symbols_in(found)):
            value = request(db, receiver.symbol.file) if name == "request" else subject(db, receiver.symbol)
            value = rows_for(db, value) if name == "object_list" and value != UNKNOWN else value
    elif isinstance(receiver, Object) and not symbols_in(found) and names.is_a(db, receiver, names.FORM):
        return _bound_field(db, receiver.symbol, name)
    if value == UNKNOWN:
        return None
    return tuple(replace(each, value=or_unknown(value), receiver=each.receiver or receiver) for each in found or UNSURE)


def _is_a_request(db: Db, value: Value) -> bool:
    return not isinstance(value, Callable) and names.is_a(db, value, names.REQUEST)


def _set_by_middleware(db: Db, name: str) -> Value:
    middleware = db.store.shared("django middleware", lambda: frozenset(names.python_files(db, *_MIDDLEWARE_WORDS)))
    files = [each for each in db.store.mentioning(name) if each in middleware and each.role == "source"]
    writes = ((file, use) for file in files for use in db.body(file).uses(name) if use.value is not None)
    own = ((file, use) for file, use in writes if f"request.{name} =" in db.store.lines(file)[use.line - 1])
    return union(db.value(file, use.value) for file, use in own)


def _bound_field(db: Db, form: Symbol, name: str) -> Meaning | None:
    """A template reads the fields of a model form as its attributes."""
    field = None if name in _OF_FORMS else fields.field_named(db, subject(db, form), name)
    return field and (Referent(field.symbol, names.instance(db, form.file, "django.forms.BoundField"), "convention"),)


def call(db: Db, callee: Value, site: CallSite) -> Value | None:
    """What the methods that such a class inherits give. One of the application's own may give something else."""
    written = db.unshared(site.file, site.callee)
    if not isinstance(written, Member) or written.name not in _GIVING:
        return None
    receivers = (each for each in models.receiver_of(db, site.file, written.of) if isinstance(each, Object))
    found = [_given(db, each.symbol, written.name) for each in receivers if names.is_a(db, each, *_WITH_A_MODEL)]
    if isinstance(callee, Callable) and callee.symbol and names.is_ours(db, callee.symbol) and found:
        own = db.call(callee, site)
        return own if present(db, own) != [UNKNOWN] else or_unknown(union(found))
    return (union(found) if written.name == "save" else or_unknown(union(found))) if found else None


def _given(db: Db, kind: Symbol, method: str) -> Value:
    if method in _MAKING:
        return union(map(Object, _classes(db, kind, _MAKING[method])))
    model = subject(db, kind)
    return rows_for(db, model) if method.endswith("queryset") else model


def parameter(db: Db, function: Symbol, name: str) -> Meaning | None:
    """By the names that Django's documentation gives them. Whatever else flows there is kept."""
    signature = db.shape(function).function
    value = _handed(db, function, name) if signature and function.file.language == "python" else UNKNOWN
    if value == UNKNOWN or signature is None:
        return None
    declared = next(each for each in signature.parameters if each.name == name)
    return meaning_of(union((value, db.profile.parameter(db, function, declared) or UNKNOWN, UNKNOWN)))


def _handed(db: Db, function: Symbol, name: str) -> Value:
    file, owner = function.file, db.owner(function)
    if name == "request":
        return request(db, file) if names.imports_it(db, file) else UNKNOWN
    if name == "instance" and (connected := names.decorator(db, function, "receiver")):
        return apps.referred_to(db, file, argument(connected, keyword="sender"))
    if owner is None or not names.is_a(db, Object(owner), *_WITH_A_MODEL):
        return services.handed(db, function, name)
    if name in ("form", "serializer") and names.is_a(db, Object(owner), names.VIEW):
        return union(instance_of(db, db.value_of(each)) for each in _classes(db, owner, f"{name}_class"))
    if name in ("queryset", "qs"):
        return UNKNOWN if (model := subject(db, owner)) == UNKNOWN else rows_for(db, model)
    return subject(db, owner) if _takes_a_row(db, function, owner, name) else UNKNOWN


def _takes_a_row(db: Db, method: Symbol, owner: Symbol, name: str) -> bool:
    """A serializer's `get_total` and a column of an admin take the row, under any name."""
    signature = db.shape(method).function
    if name in _ROW_PARAMETERS:
        return not (method.name.startswith(("has_", "get_")) and _is_inline(db, owner))  # there it is the parent
    if signature is None or len(signature.parameters) != 1:
        return False
    if method.name.startswith("get_") and names.is_a(db, Object(owner), names.SERIALIZER):
        return names.declared(db, owner, method.name[4:]) is not None
    return names.decorator(db, method, "display") is not None


def _is_inline(db: Db, admin: Symbol) -> bool:
    return any("Inline" in each for each in names.library_names(db, Object(admin)))
