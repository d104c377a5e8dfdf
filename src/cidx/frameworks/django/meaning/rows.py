"""Managers and query sets. Their classes are made at run time, but what their methods give is documented."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from cidx.facts.expressions import Call
from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.frameworks.django.meaning import apps, names
from cidx.semantics import members
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.signatures import function_taking, result_of
from cidx.semantics.types import present
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Access,
    Callable,
    Foreign,
    Library,
    Meaning,
    Object,
    Referent,
    Symbol,
    Type,
    Value,
    nth,
    union,
)

_QUERY_SET_NAME, _MANAGER_NAME = "django.db.models.QuerySet", "django.db.models.Manager"
_QUERY_SET = re.compile(r"django\.(?:contrib\.gis\.)?db\.models\.(?:query\.)?QuerySet")
_MANAGER = re.compile(r"django\.(?:\w+\.)*(?:models|managers?|base_user)\.\w*Manager")


def with_async(*methods: str) -> frozenset[str]:
    return frozenset((*methods, *(f"a{each}" for each in methods)))


_GIVING_A_ROW = with_async("get", "create", "first", "last", "earliest", "latest")
_GIVING_A_PAIR = with_async("get_or_create", "update_or_create")
_GIVING_ITEMS = with_async("iterator", "bulk_create") | {"raw"}
_GIVING_VALUES = frozenset({"values", "values_list", "dates", "datetimes"})
_GIVING_DATA = with_async("count", "exists", "contains", "update", "bulk_update", "explain", "delete")
_GIVING_ROWS = frozenset(
    """all filter exclude order_by reverse distinct annotate alias select_related prefetch_related select_for_update
    only defer using none union intersection difference extra complex_filter get_queryset""".split()  # noqa: SIM905
)
METHODS = frozenset().union(
    _GIVING_A_ROW, _GIVING_A_PAIR, _GIVING_ITEMS, _GIVING_VALUES, _GIVING_DATA, _GIVING_ROWS,
    with_async("in_bulk", "aggregate", "add", "remove", "clear", "set"), {"db_manager"},
)  # fmt: skip
_READ_BY_TEMPLATES = ("all", "first", "last", "reverse", "distinct", "iterator", "select_related")
_MOST_USING_FILES = 20


class Rows(NamedTuple):
    """It travels as a library's type with arguments, so that slices, annotations and type variables work on it."""

    model: Value  # a row of it
    item: Value  # what iterating yields
    classes: tuple[Value, ...] = ()  # the custom ones whose methods it has; `UNKNOWN` for another library's
    is_manager: bool = False

    @property
    def value(self) -> Value:
        return Foreign(_MANAGER_NAME if self.is_manager else _QUERY_SET_NAME, (self.model, self.item, *self.classes))


def rows_of(db: Db, value: Value) -> Rows | None:
    if isinstance(value, Foreign):
        if not value.name.startswith("django.") or not names.is_a(db, value, _QUERY_SET, _MANAGER):
            return None
        model, is_manager = nth(value.arguments, 0), value.name.endswith("Manager")
        own = () if value.name.endswith((".Manager", ".QuerySet")) else (UNKNOWN,)
        return Rows(model, value.arguments[1] if value.arguments[1:] else model, value.arguments[2:] + own, is_manager)
    if not isinstance(value, Object) or not is_rows(db, value):
        return None
    given = (each.arguments[0] for each in ancestry(db, value) if isinstance(each, Object | Foreign) and each.arguments)
    model = next((each for each in given if apps.is_model(db, each)), None) or _users(db, value.symbol)
    return Rows(model, model, classes_of(db, value), names.is_a(db, value, _MANAGER))


def is_rows(db: Db, value: Value) -> bool:
    return names.is_a(db, value, _QUERY_SET, _MANAGER)


def classes_of(db: Db, manager: Value) -> tuple[Value, ...]:
    """Its own class, and those that `from_queryset` has put in it or in a base."""
    if isinstance(manager, Object):
        made = (each for each in db.lineage(manager.symbol) if isinstance(each, Foreign) and each.name == _MANAGER_NAME)
        return (Object(manager.symbol), *(kind for each in made for kind in each.arguments[2:]))
    found = rows_of(db, manager)
    return found.classes if found else (UNKNOWN,)


def _users(db: Db, kind: Symbol) -> Value:
    """A row of each model that declares a manager of this class."""
    if not names.is_ours(db, kind) and kind.name in ("QuerySet", "Manager", "BaseManager"):
        return UNKNOWN
    return db.memo.get(("django users", kind), UNKNOWN, lambda: union(_declaring(db, kind)))


def _declaring(db: Db, kind: Symbol) -> Iterator[Value]:
    files = [each for each in names.python_files(db, kind.name) if "/migrations/" not in each.path]
    for file in sorted(files, key=lambda each: (each != kind.file, each.role == "test"))[:_MOST_USING_FILES]:
        for index, definition in enumerate(db.outline(file).definitions):
            is_likely = definition.kind == "field" and re.search("anager|objects|Query", definition.signature)
            owner = db.parent(field := db.symbol(file, index)) if is_likely else None
            if owner and apps.is_model(db, Object(owner)) and (found := declared_manager(db, field, Object(owner))):
                kinds = (*found.classes, *_query_classes(db, found))
                if any(isinstance(each, Object) and kind in names.classes_of(db, each.symbol) for each in kinds):
                    yield Object(owner)


def declared_manager(db: Db, field: Symbol, model: Value) -> Rows | None:
    """What an attribute of a model is, if it is a manager."""
    if field.definition.kind != "field" or field.definition.flags & Flag.ASSIGNED:
        return None
    file, written = field.file, names.assigned(db, field)
    made = db.value(file, written) if written else db.typed(file, db.shape(field).type)
    if is_rows(db, made) and not isinstance(made, Type | Library):
        return Rows(model, model, classes_of(db, made), True)
    is_named_so = isinstance(written, Call) and names.written_name(db, file, written.callee).endswith("anager")
    if field.name == "objects" or (is_named_so and not isinstance(made, Object)):
        return Rows(model, model, (*([made] if isinstance(made, Object) else []), UNKNOWN), True)
    return None


def default_manager(db: Db, model: Value, *classes: Value) -> Rows:
    field = names.declared(db, model.symbol, "objects") if isinstance(model, Object) else None
    found = field and declared_manager(db, field, model)
    return Rows(model, model, (*classes, *(found.classes if found else ())), True)


def related_manager(db: Db, file: File, model: Value, relation: str) -> Value:
    """Django makes its class inside a function, which is found only where its source is at hand."""
    name = {"ManyToMany": "ManyRelatedManager", "GenericRelation": "GenericRelatedObjectManager"}.get(relation)
    base = names.instance(db, file, _MANAGER_NAME)
    found = db.definitions(name or "RelatedManager", base.symbol.file) if isinstance(base, Object) else []
    own = [Object(each) for each in found if names.library_name(db, Object(each))][:1]
    return union(default_manager(db, each, *own).value for each in present(db, model))


def made(db: Db, kinds: list[Value]) -> Value:
    """The manager that `as_manager` or `from_queryset` makes of some classes."""
    plain = (Foreign(_MANAGER_NAME), Foreign(_QUERY_SET_NAME))
    classes = (each for kind in kinds if kind not in plain for each in classes_of(db, kind))
    return Rows(UNKNOWN, UNKNOWN, tuple(classes), True).value


def _query_classes(db: Db, rows: Rows) -> tuple[Value, ...]:
    """Those of its query sets. A manager may choose them in `get_queryset`."""
    found: list[Value] = []
    for each in rows.classes if rows.is_manager else ():
        if not isinstance(each, Object) or names.is_a(db, each, _QUERY_SET):
            found.append(each)
        elif (method := names.declared(db, each.symbol, "get_queryset")) and names.is_ours(db, method):
            function = db.value_of(method)
            results = present(db, result_of(db, function)) if isinstance(function, Callable) else []
            found += (kind for result in results for kind in classes_of(db, result))
    return tuple(dict.fromkeys(found)) if rows.is_manager else rows.classes


def query_set(db: Db, rows: Rows) -> Rows:
    return Rows(rows.model, rows.item, _query_classes(db, rows))


def member(db: Db, rows: Rows, access: Access) -> Meaning:
    """Those of Django's own classes are symbols only where its source is at hand."""
    name = access.name
    homes = (each.symbol.file for each in (*present(db, rows.model), *rows.classes) if isinstance(each, Object))
    file = next(homes, access.file)
    own = (_MANAGER_NAME, _QUERY_SET_NAME) if rows.is_manager else (_QUERY_SET_NAME,)
    found: Meaning = ()
    for holder in (*rows.classes, *(names.instance(db, file, each) for each in own if file)):
        if holder == UNKNOWN or (found := _defined(db, holder, access)):
            break
    else:
        if name in METHODS:
            found = (Referent(value=Library(f"{own[-1]}.{name}"), receiver=Foreign(own[-1])),)
        elif not rows.classes and not rows.is_manager:  # as an annotation has it: its model may know more
            kinds = (kind for each in present(db, rows.model) for kind in _query_classes(db, default_manager(db, each)))
            found = tuple(each for kind in kinds for each in _defined(db, kind, access))
    if name == "model" and rows.model != UNKNOWN:
        return tuple(replace(each, value=union(map(Type, present(db, rows.model)))) for each in found or UNSURE)
    if name in _READ_BY_TEMPLATES and file and (given := result(db, rows, name)):
        return (
            tuple(
                replace(each, value=function_taking(file, giving=given)) if _is_djangos(db, each) else each
                for each in found
            )
            or UNSURE
        )
    return found or UNSURE


def _is_djangos(db: Db, referent: Referent) -> bool:
    return referent.symbol is None or not names.is_ours(db, referent.symbol)


def _defined(db: Db, holder: Value, access: Access) -> Meaning:
    found = members.inherited(db, holder, access) if isinstance(holder, Object) else ()
    return tuple(each for each in found if each.symbol)


def result(db: Db, rows: Rows, method: str) -> Value | None:
    if method in _GIVING_ROWS:
        return query_set(db, rows).value
    if method in _GIVING_VALUES:
        return query_set(db, rows)._replace(item=UNKNOWN).value
    if method in _GIVING_A_ROW:
        return rows.item
    if method in _GIVING_A_PAIR:
        return Foreign("tuple", (rows.model, Foreign("int")))
    if method in _GIVING_ITEMS:
        return Foreign("list", (rows.item,))
    if method.endswith("in_bulk"):
        return Foreign("dict", (UNKNOWN, rows.model))
    return rows.value if method == "db_manager" else Foreign("int") if method in _GIVING_DATA else None


def custom_result(db: Db, rows: Rows, given: Value) -> Value:
    """A method that several models share gives rows of the one that it is called for."""
    holders = {kind for each in rows.classes if isinstance(each, Object) for kind in names.classes_of(db, each.symbol)}

    def narrowed(option: Value) -> Value:
        found = rows_of(db, option)
        if found is None or found.is_manager or rows.model == UNKNOWN or found.model == rows.model:
            return option
        is_shared = any(isinstance(each, Object) and each.symbol in holders for each in found.classes)
        if not is_shared and not set(present(db, rows.model)) <= set(present(db, found.model)):
            return option
        return query_set(db, rows)._replace(item=rows.item if found.item == found.model else found.item).value

    return union(map(narrowed, present(db, given)))
