"""Models: their managers, what queries give, and the rows at the other end of a relation."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts.expressions import Call, Member
from cidx.facts.files import File
from cidx.semantics.db import Db
from cidx.semantics.qualified import inherits, is_named, named
from cidx.semantics.types import instance_of, present
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Access,
    CallSite,
    Foreign,
    Meaning,
    Object,
    Referent,
    Symbol,
    Type,
    Value,
    symbols_in,
    union,
    with_confidence,
)


def _public(module: str, *names: str) -> tuple[str, ...]:
    """A name in the module that defines it, and in the packages that pass it on."""
    homes = ("django.db.models", f"django.db.models.{module}", "django.contrib.gis.db.models")
    return tuple(f"{home}.{name}" for home in homes for name in names)


_MODEL = _public("base", "Model")
_RELATIONS = _public("fields.related", "ForeignKey", "OneToOneField")
_SHORTCUTS = ("django.shortcuts.get_object_or_404", "django.shortcuts.aget_object_or_404")
_MANAGERS = ("objects", "_default_manager", "_base_manager")
_GIVING_A_ROW = ("get", "aget", "create", "acreate", "first", "afirst", "last", "alast", "earliest", "latest")
_GIVING_A_PAIR = ("get_or_create", "aget_or_create", "update_or_create", "aupdate_or_create")
_GIVING_ROWS = (
    "all", "filter", "exclude", "order_by", "reverse", "distinct", "annotate", "alias", "select_related",
    "prefetch_related", "select_for_update", "only", "defer", "using", "none", "union",
)  # fmt: skip
_QUERIES = frozenset({*_GIVING_A_ROW, *_GIVING_A_PAIR, *_GIVING_ROWS, "iterator", "bulk_create"})
_TAKING_FIELDS = frozenset(
    {*_GIVING_A_PAIR, "get", "aget", "create", "acreate", "update", "aupdate", "filter", "exclude"}
)


class Rows(Value, frozen=True):
    """A manager or a query set. Its class is made at run time, but what its usual methods give is known."""

    model: Object
    classes: tuple[str, ...] = ()  # Django's own, whose methods it has; none if the model declares its manager
    manager: Value = UNKNOWN  # the one that it declares


def member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    match receiver:
        case Rows():
            return _method(db, receiver, access.name)
        case Type(instance=Object() as model) if access.name in _MANAGERS and inherits(db, model.symbol, *_MODEL):
            declared = (replace(each, value=_declared(db, model, each.symbol)) for each in found if each.symbol)
            return tuple(declared) or (Referent(value=Rows(model, ("Manager", "QuerySet")), receiver=model),)
        case Object() if found and (field := found[0].symbol) and (related := _related(db, field)):
            return (replace(found[0], value=related), *found[1:])
    return None


def _declared(db: Db, model: Object, field: Symbol) -> Rows:
    return Rows(model, (), union(db.value(field.file, each) for each in db.shape(field).values))


def _method(db: Db, rows: Rows, name: str) -> Meaning:
    """Those of Django's classes are symbols only where its source is at hand."""
    file = rows.model.symbol.file
    holders = (instance_of(db, named(db, file, f"django.db.models.{kind}")) for kind in rows.classes)
    for holder in (rows.manager, *holders):
        if found := tuple(each for each in db.member(holder, name) if each.symbol):
            return found
    return UNSURE


def _related(db: Db, field: Symbol) -> Value | None:
    file, values = field.file, db.shape(field).values if field.definition.kind == "field" else ()
    made = db.unshared(file, values[0]) if values else None
    if isinstance(made, Call) and made.arguments and _is(db, file, db.value(file, made.callee), _RELATIONS):
        return instance_of(db, db.value(file, made.arguments[0]))
    return None


def _is(db: Db, file: File, callee: Value, names: tuple[str, ...]) -> bool:
    return not isinstance(callee, Object | Foreign) and is_named(db, file, callee, *names)


def element(db: Db, container: Value) -> Value | None:
    return container.model if isinstance(container, Rows) else None


def call(db: Db, callee: Value, site: CallSite) -> Value | None:
    receivers, method = _query(db, callee, site, _QUERIES)
    return union(_result(each, method) if isinstance(each, Rows) else UNKNOWN for each in receivers) if method else None


def keyword(db: Db, callee: Value, site: CallSite, name: str) -> Meaning | None:
    """The keywords of a query are the fields of its model."""
    receivers, _ = _query(db, callee, site, _TAKING_FIELDS)
    found: Meaning = ()
    for rows in receivers:
        members = db.member(rows.model, name) if isinstance(rows, Rows) else ()
        fields = tuple(each for each in members if each.symbol and each.symbol.definition.kind == "field")
        found += with_confidence(fields, "convention") or UNSURE
    return found if symbols_in(found) else None


def _query(db: Db, callee: Value, site: CallSite, methods: frozenset[str]) -> tuple[list[Value], str]:
    """What a call queries, and by which method, if any of that is rows."""
    written = db.unshared(site.file, site.callee)
    receivers, method = list[Value](), "get"
    if isinstance(written, Member) and written.name in methods:
        receivers, method = present(db, db.value(site.file, written.of)), written.name
    elif site.arguments and _is(db, site.file, callee, _SHORTCUTS):
        sources = present(db, db.value(site.file, site.arguments[0]))
        models = (each.instance if isinstance(each, Type) else each for each in sources)
        receivers = [Rows(each) if isinstance(each, Object) else each for each in models]
    return (receivers, method) if any(isinstance(each, Rows) for each in receivers) else ([], "")


def _result(rows: Rows, method: str) -> Value:
    if method in _GIVING_A_PAIR:
        return Foreign("tuple", (rows.model, Foreign("int")))
    if method in _GIVING_ROWS:
        return Rows(rows.model, rows.classes[-1:])
    return rows.model if method in _GIVING_A_ROW else Foreign("Iterable", (rows.model,))
