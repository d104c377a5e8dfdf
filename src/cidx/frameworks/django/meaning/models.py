"""The attributes that a model gains, and what the calls of its queries give."""

from __future__ import annotations

import re

from msgspec.structs import replace

from cidx.facts.expressions import Expr, Member, Super, This
from cidx.facts.files import File
from cidx.frameworks.django.meaning import apps, fields, names, nesting, rows
from cidx.frameworks.django.meaning.fields import Field, Reverse
from cidx.frameworks.django.meaning.rows import Rows
from cidx.semantics.db import Db
from cidx.semantics.signatures import function_taking
from cidx.semantics.sites import text_of
from cidx.semantics.types import instance_of, present
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Access,
    Callable,
    CallSite,
    Foreign,
    Library,
    Meaning,
    Object,
    Referent,
    Symbol,
    Type,
    Value,
    symbols_in,
    union,
)

SHORTCUTS = frozenset({"get_object_or_404", "aget_object_or_404", "get_list_or_404", "aget_list_or_404"})
_MANAGERS = ("objects", "_default_manager", "_base_manager")
_DERIVED = re.compile(r"get_(\w+)_display|get_(?:next|previous)_by_(\w+)")
_HELD = {
    re.compile(r"(?:Char|Text|Slug|Email|URL|GenericIPAddress|FilePath)Field"): "str",
    re.compile(r"\w*(?:Integer|Auto|Boolean|Float)Field"): "int",
    re.compile("DateTimeField"): "datetime.datetime",
    re.compile("DateField"): "datetime.date",
    re.compile("DurationField"): "datetime.timedelta",
    re.compile("DecimalField"): "decimal.Decimal",
    re.compile("UUIDField"): "uuid.UUID",
}
_DESCRIPTORS = {
    "ForeignKey": "ForwardManyToOneDescriptor",
    "OneToOne": "ForwardOneToOneDescriptor",
    "ManyToMany": "ManyToManyDescriptor",
}
_FILES = {"FileField": "FieldFile", "ImageField": "ImageFieldFile"}


def member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    if isinstance(receiver, Library):
        receiver = Foreign(receiver.name) if access.name in _MANAGERS else UNKNOWN
    if isinstance(receiver, Type) and found and apps.is_model(db, receiver.instance):
        return _descriptor(db, found)
    if not isinstance(receiver, Object | Foreign):
        return None
    symbol = next(iter(symbols_in(found)), None)
    if apps.is_model(db, receiver):
        return _declared(db, receiver, symbol, found) if symbol else _gained(db, receiver, access, found)
    if (symbol is None or access.name == "model") and (held := rows.rows_of(db, receiver)):
        told = rows.member(db, held, access)
        return None if isinstance(receiver, Object) and told == UNSURE else told
    return None


def _descriptor(db: Db, found: Meaning) -> Meaning | None:
    """Read from the class, a field gives what manages it, and not what a row holds."""
    field = fields.field_of(db, found[0].symbol)
    if field is None:
        return None
    name = _DESCRIPTORS.get(field.relation)
    made = names.instance(db, field.symbol.file, f"django.db.models.fields.related_descriptors.{name}")
    is_own = name and isinstance(made, Object) and found[0].confidence != "convention"
    return tuple(replace(each, value=made if is_own else UNKNOWN) for each in found)


def _declared(db: Db, model: Value, symbol: Symbol, found: Meaning) -> Meaning | None:
    if field := fields.field_of(db, symbol):
        value = _held(db, field, model)
    else:
        manager = rows.declared_manager(db, symbol, model)
        value = manager.value if manager else UNKNOWN
    return None if value == UNKNOWN else (replace(found[0], value=value), *found[1:])


def _held(db: Db, field: Field, model: Value) -> Value:
    """A class that derives from a plain field may hold anything."""
    file = field.symbol.file
    if field.relation:
        other = fields.target(db, field, model)
        return rows.related_manager(db, file, other, field.relation) if field.is_many else other
    if names.called(db, file, field.call) != field.kind or db.shape(field.symbol).type:
        return UNKNOWN
    if field.kind in _FILES:
        return names.instance(db, file, f"django.db.models.fields.files.{_FILES[field.kind]}")
    held = next((Foreign(name) for kind, name in _HELD.items() if kind.fullmatch(field.kind)), UNKNOWN)
    return UNKNOWN if "choices" in field.call.keywords else held  # it may have been given a member of an enum


def _gained(db: Db, model: Value, access: Access, found: Meaning) -> Meaning | None:
    name = access.name
    if name in _MANAGERS:
        manager = Rows(model, model, (), True) if name == "_base_manager" else rows.default_manager(db, model)
        return (Referent(value=manager.value, receiver=model),)
    if name == "_meta" and isinstance(model, Object):
        options = names.instance(db, model.symbol.file, "django.db.models.options.Options")
        return (Referent(value=options, receiver=model),)
    if field := fields.field_named(db, model, name):
        return (Referent(field.symbol, Foreign("int"), "convention"),)
    if (derived := _DERIVED.fullmatch(name)) and (field := fields.field_named(db, model, derived[1] or derived[2])):
        method = function_taking(field.symbol.file, giving=Foreign("str") if derived[1] else model)
        return (Referent(field.symbol, method, "convention"),)
    relations = () if name.startswith("_") or name in ("id", "pk", "save") else fields.reverse(db, model, name)
    return (
        tuple(Referent(symbol, _other_end(db, each), "convention") for each in relations for symbol in each.names)
        or None
    )


def _other_end(db: Db, relation: Reverse) -> Value:
    field = relation.field
    if field.relation == "OneToOne":
        return relation.model
    return rows.related_manager(db, field.symbol.file, relation.model, field.relation)


def spellings(db: Db, symbol: Symbol) -> list[str]:
    name = symbol.name
    if symbol.definition.kind == "class":
        return (
            [f"{name.lower()}_set", *sorted(fields.patterned_names(db, symbol))]
            if apps.is_model(db, Object(symbol))
            else []
        )
    if (field := fields.field_of(db, symbol)) is None:
        return []
    if field.relation:
        return [] if field.is_many else [f"{name}_id"]
    return [f"get_{name}_display", *(f"get_{way}_by_{name}" for way in ("next", "previous") if "Date" in field.kind)]


def element(db: Db, container: Value) -> Value | None:
    found = rows.rows_of(db, container)
    return found.item if found and not found.is_manager else None


def receiver_of(db: Db, file: File, written: Expr | None) -> list[Value]:
    """What a method is called on. For `super()`, that is the object itself."""
    written = db.unshared(file, written)
    return present(db, db.value(file, This(written.owner) if isinstance(written, Super) else written))


def queried(db: Db, site: CallSite) -> list[Rows | None]:
    """What a method or a shortcut queries, with None for an option that is no rows. Empty if none is."""
    file, callee = site.file, db.unshared(site.file, site.callee)
    if names.written_name(db, file, callee) in SHORTCUTS and site.arguments:
        if not names.library_name(db, db.value(file, callee)):
            return []
        sources = present(db, db.value(file, site.arguments[0]))
        models = ((each, apps.models_in(db, each)) for each in sources)
        found = [rows.default_manager(db, row[0]) if row else rows.rows_of(db, each) for each, row in models]
    else:
        receivers = receiver_of(db, file, callee.of) if isinstance(callee, Member) else []
        found = [rows.rows_of(db, each) for each in receivers]
    return found if any(found) else []


def call(db: Db, callee: Value, site: CallSite) -> Value | None:
    name = names.written_name(db, site.file, site.callee)
    if name in rows.METHODS or name in SHORTCUTS:
        method = name if name in rows.METHODS else "get" if "object" in name else "iterator"
        results = [each and rows.result(db, each, method) for each in queried(db, site)]
        return union(each or UNKNOWN for each in results) if any(results) else None
    if name in ("as_manager", "from_queryset"):
        return _manager(db, site, name)
    if name == "get_user_model" and names.library_name(db, callee):
        return _class_of(db, apps.user(db, site.file))
    if name == "get_model" and "/migrations/" not in site.file.path and names.library_name(db, callee):
        label = ".".join(text_of(db, site.file, each) or "?" for each in site.arguments[:2])
        return _class_of(db, apps.labelled(db, site.file, label))
    owner = db.owner(callee.symbol) if isinstance(callee, Callable) and callee.symbol else None
    if owner and rows.is_rows(db, Object(owner)) and (found := queried(db, site)):
        given = db.call(callee, site)
        return union(rows.custom_result(db, each, given) if each else UNKNOWN for each in found)
    if isinstance(callee, Callable) and callee.symbol and _is_bare(db, callee):
        return db.memo.get(("django returned", callee.symbol), None, _returned, db, callee.symbol)
    return None


def _is_bare(db: Db, function: Callable) -> bool:
    return names.written_name(db, function.file, function.function.returns) == "QuerySet"


def _returned(db: Db, function: Symbol) -> Value | None:
    """`-> QuerySet` hides the model, which the queries that the function returns may still show."""
    file = function.file
    outermost = (each for each in nesting.words(db, file, function.index) if each.first and not each.parent)
    last = {each.first: each for each in outermost if each.first}
    returned = {"return", *(word.text for first, word in last.items() if first.text == "return" and word.nth < 0)}
    calls = (nesting.call_of(db, file, word) for first, word in last.items() if first.text in returned)
    found = (rows.rows_of(db, option) for each in calls for option in present(db, db.value(file, each)))
    known = [each.value for each in found if each and each.model != UNKNOWN]
    return union((*known, UNKNOWN)) if known else None


def _class_of(db: Db, row: Value) -> Value:
    return union(UNKNOWN if each == UNKNOWN else Type(each) for each in present(db, row))


def _manager(db: Db, site: CallSite, method: str) -> Value | None:
    callee = db.unshared(site.file, site.callee)
    written = (callee.of, *site.arguments[:1]) if isinstance(callee, Member) else ()
    kinds = [instance_of(db, db.value(site.file, each)) for each in written]
    if not any(rows.is_rows(db, each) for each in kinds):
        return None
    return rows.made(db, kinds) if method == "as_manager" else Type(rows.made(db, kinds))
