"""Eloquent: what queries, relations and collections give; scopes and accessors; the columns that strings name."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec.structs import replace

from cidx.facts.expressions import Call, Literal, Member, Space, This
from cidx.facts.files import File
from cidx.facts.model import Link, Use
from cidx.frameworks.inflection import pascal, snake
from cidx.frameworks.laravel.meaning.columns import columns_of, is_migration, tables
from cidx.frameworks.laravel.meaning.names import by_convention, own_name
from cidx.languages.php.meaning.classes import documented_property
from cidx.languages.php.vocabulary import TRAIT
from cidx.semantics.db import Db
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.signatures import function_taking
from cidx.semantics.sites import Argument, argument, calls_named
from cidx.semantics.types import present
from cidx.semantics.values import (
    IMPLIED,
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
    Unknown,
    Value,
    symbols_in,
    union,
)

_BUILDER, _COLLECTION = "Illuminate\\Database\\Eloquent\\Builder", "Illuminate\\Database\\Eloquent\\Collection"
_FACTORY = "Illuminate\\Database\\Eloquent\\Factories\\Factory"
_MODEL = "Illuminate\\Database\\Eloquent\\Model"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_MODELS = _words("Model User Pivot MorphPivot")
_TO_ONE = _words("belongsTo hasOne hasOneThrough morphOne")
_TO_MANY = _words("belongsToMany hasMany hasManyThrough morphMany morphToMany morphedByMany")
_QUERIES = {"Builder", "Relation", *map(pascal, _TO_ONE | _TO_MANY)}
_COLLECTIONS = _words("Collection LazyCollection LengthAwarePaginator Paginator")
_WRITING = _words("create fill firstOrCreate firstOrNew forceCreate forceFill make update updateOrCreate")
_FINDING = _words(
    """create find findOrFail findOrNew first firstOrCreate firstOrFail firstOrNew firstWhere forceCreate make sole
    updateOrCreate"""
)
_STORING = _words("delete forceDelete restore save saveOrFail saveQuietly touch update updateQuietly")
_LISTING = _words("all cursor cursorPaginate findMany get lazy paginate simplePaginate")
_REFINING = _words(
    """addSelect distinct doesntHave groupBy has having inRandomOrder join latest leftJoin limit lockForUpdate newQuery
    offset oldest onlyTrashed query reorder scopes select selectRaw skip take tap unless when without"""
)
_REFINING_STARTS = ("where", "orWhere", "orderBy", "with")
_CONSTRAINING = _words("orWhereDoesntHave orWhereHas whereDoesntHave whereHas withWhereHas")
_RELATING = _CONSTRAINING | _words("doesntHave has load loadCount loadMissing relationLoaded with withCount without")
_NAMING = _words(
    """avg decrement firstWhere getAttribute getOriginal increment keyBy latest max min oldest pluck setAttribute sortBy
    sortByDesc sum value"""
)
_LISTING_COLUMNS = _words("addSelect append groupBy isClean isDirty makeHidden makeVisible select wasChanged")
_ITEM_GIVING = _words("find first firstOrFail firstWhere last pop random shift sole")
_ITEM_KEEPING = _words("each filter keyBy load reject reverse slice sortBy sortByDesc take unique values where whereIn")
_ITEM_VISITING = _ITEM_KEEPING | _words("contains every first flatMap groupBy last map mapWithKeys partition sum")
_AGGREGATES = {"count": "int", "exists": "bool"}
_LISTS = _words("appends casts dates fillable guarded hidden touches visible with withCount")


def is_model(db: Db, symbol: Symbol) -> bool:
    return db.memo.get(("eloquent", symbol), False, lambda: any(own_name(db, e) in _MODELS for e in db.lineage(symbol)))


def _held(db: Db, value: Value, kinds: Iterable[str]) -> Value | None:
    """The model of a query, or the item of a collection."""
    if isinstance(value, Foreign | Object) and value.arguments and own_name(db, value) in kinds:
        return value.arguments[-1 if kinds is _COLLECTIONS else 0]
    return None


def element(db: Db, container: Value) -> Value | None:
    return _held(db, container, _COLLECTIONS)


def _model_of(db: Db, value: Value) -> Object | None:
    """Of a record, its class or a query."""
    record = value.instance if isinstance(value, Type) else _held(db, value, _QUERIES) or value
    return record if isinstance(record, Object) and is_model(db, record.symbol) else None


def _giving(db: Db, file: File, name: str, result: Value, receiver: str = _BUILDER) -> Meaning:
    """One of Laravel's methods. A model may swap in a builder or a collection of ours that has it too."""
    owners = (db.owner(each) for each in db.definitions(name, file))
    is_ours_too = any(
        own_name(db, base) in ("Builder", "Collection") for each in owners if each for base in db.lineage(each)
    )
    return (Referent(None, function_taking(file, giving=result), "typed", Foreign(receiver)), *UNSURE * is_ours_too)


def member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    name, is_call = access.name, access.space == Space.FUNCTION
    own = [each for each in symbols_in(found) if not each.file.store]
    if is_call and not own and access.file and (item := element(db, receiver)):
        result = item if name in _ITEM_GIVING else receiver if name in _ITEM_KEEPING else None
        return _giving(db, access.file, name, result, _COLLECTION) if result else None
    if is_call and access.file and isinstance(receiver, Foreign) and receiver.name == _FACTORY:
        return _on_factory(db, access.file, receiver, name)
    if (model := _model_of(db, receiver)) is None:
        return None
    if own:
        related = _relation(db, own[0]) if is_call else None
        return related and (
            replace(found[0], value=function_taking(own[0].file, giving=Foreign(_BUILDER, related[:1]))),
        )
    if symbols_in(found) and not is_call:
        return None
    return _method(db, model, name, found) if is_call else _attribute(db, model, name) if receiver == model else None


def _on_factory(db: Db, file: File, factory: Foreign, name: str) -> Meaning | None:
    """After `count`, it makes a collection. Its other methods may be ours, and are left unknown."""
    (made,) = factory.arguments
    if name in ("count", "times"):
        return _giving(db, file, name, Foreign(_FACTORY, (Foreign(_COLLECTION, (made,)),)), _FACTORY)
    result = (
        made if name in ("create", "createQuietly", "make") else factory if name in ("for", "has", "state") else None
    )
    return _giving(db, file, name, result, _FACTORY) if result else None


def _method(db: Db, model: Object, name: str, found: Meaning) -> Meaning | None:
    file, query = model.symbol.file, Foreign(_BUILDER, (model,))
    if not name.startswith("scope") and (scopes := by_convention(db, model, f"scope{pascal(name)}", Space.FUNCTION)):
        return tuple(replace(each, value=function_taking(file, giving=query)) for each in scopes)
    if name in _FINDING or name in ("fresh", "refresh", "replicate", "load"):
        result: Value = model
    elif name == "factory":
        result = Foreign(_FACTORY, (model,))
    elif name in _LISTING:
        result = Foreign(_COLLECTION, (model,))
    elif name in _REFINING or name.startswith(_REFINING_STARTS):
        result = query
    elif name in _STORING and not symbols_in(found) and not _may_be_overridden(db, model, name):
        return _giving(db, file, name, Foreign("bool"), _MODEL)
    else:
        return None
    if name.startswith("where") and (column := columns_of(db, model.symbol).get(snake(name[5:]))):
        return (Referent(column, function_taking(file, giving=query), "convention", model),)
    installed = tuple(replace(each, value=function_taking(file, giving=result)) for each in found if each.symbol)
    return installed or _giving(db, file, name, result)


def _may_be_overridden(db: Db, model: Object, name: str) -> bool:
    owners = filter(None, map(db.owner, db.definitions(name, model.symbol.file)))
    return any(each.definition.flags & TRAIT or db.is_subtype(each, model.symbol) for each in owners)


def _attribute(db: Db, model: Object, name: str) -> Meaning | None:
    """A relation, an accessor, a column or a mutator. The first that it has is sure, and leaves room for the others."""
    documented = documented_property(db, model, name)
    found: list[Referent] = []
    for each in _method_behind(db, model, name):
        signature = db.shape(each.symbol).function if each.symbol else None
        returned = own_name(db, db.typed(each.symbol.file, signature.returns)) if each.symbol and signature else ""
        if related := each.symbol and _relation(db, each.symbol):
            return (replace(each, value=Foreign(_COLLECTION, related[:1]) if related[1] else related[0]),)
        if returned in (*_QUERIES, "MorphTo", "Attribute"):
            found.append(replace(each, value=documented))
    for each in by_convention(db, model, f"get{pascal(name)}Attribute", Space.FUNCTION)[:1]:
        found.append(replace(each, value=db.call(value_of_meaning(db, (each,)), CallSite(model.symbol.file))))
    if name != "table" and (column := columns_of(db, model.symbol).get(name)):
        found.append(Referent(column, documented, "convention", model))
    for each in by_convention(db, model, f"set{pascal(name)}Attribute", Space.FUNCTION)[:1]:
        found.append(replace(each, value=documented or UNKNOWN, confidence="name-only"))  # only a write runs it
    return (found[0], *UNSURE * (len(found) > 1)) if found else _aggregate(db, model, name)


def _aggregate(db: Db, model: Object, name: str) -> Meaning | None:
    """`withCount('comments')` gives each record a `comments_count`."""
    stem, _, suffix = name.rpartition("_")
    for each in _method_behind(db, model, stem) if stem and suffix in _AGGREGATES else ():
        if each.symbol and _relation(db, each.symbol):
            return (replace(each, value=Foreign(_AGGREGATES[suffix])),)
    return None


def _method_behind(db: Db, model: Object, attribute: str) -> Meaning:
    """It has the attribute's name, as it is or in camel case."""
    camel = attribute[:1] + pascal(attribute)[1:]
    return by_convention(db, model, attribute, Space.FUNCTION) or by_convention(db, model, camel, Space.FUNCTION)


def _relation(db: Db, method: Symbol) -> tuple[Value, bool] | None:
    """The related model, and whether there are many."""
    file, span = method.file, method.definition
    calls = db.memo.get(
        ("relations", file), list[tuple[Use, Call]](), lambda: list(calls_named(db, file, *_TO_ONE, *_TO_MANY))
    )
    for use, call in calls if span.kind == "method" else ():
        callee = call.callee
        if span.line <= use.line <= span.end_line and isinstance(callee, Member) and isinstance(callee.of, This):
            related = db.value(file, argument(call, 0, "related"))
            return related.instance if isinstance(related, Type) else UNKNOWN, callee.name in _TO_MANY
    return None


def expected(db: Db, callee: Value, site: CallSite, position: int) -> Value | None:
    method = site.callee
    if isinstance(method, Member) and method.name in _CONSTRAINING and isinstance(site.arguments[0], Literal):
        path = site.arguments[0].text.split(".")
        models = filter(None, (_model_of(db, each) for each in present(db, db.value(site.file, method.of))))
        ends = (
            value_of_meaning(db, found[-1:]) for each in models if len(found := _along(db, each, path)) == len(path)
        )
        return function_taking(site.file, union(Foreign(_BUILDER, (element(db, each) or each,)) for each in ends))
    if not isinstance(method, Member) or not (method.name in _ITEM_VISITING or method.name in ("when", "chunk")):
        return None
    given: list[Value] = []
    for receiver in present(db, db.value(site.file, method.of)):
        if item := element(db, receiver):
            given += [item] * (method.name in _ITEM_VISITING)
        elif model := _model_of(db, receiver):
            container = {"chunk": _COLLECTION, "when": _BUILDER, "where": _BUILDER}.get(method.name)
            given.append(Foreign(container, (model,)) if container else model)
    return function_taking(site.file, union(given)) if given else None


def parameter(db: Db, function: Symbol, name: str) -> Meaning | None:
    """The first of a scope is the query."""
    owner, signature = db.owner(function) if function.name.startswith("scope") else None, db.shape(function).function
    if owner and signature and signature.parameters[0].name == name and is_model(db, owner):
        return (Referent(value=Foreign(_BUILDER, (db.self_of(owner),))),)
    return None


def spellings(db: Db, symbol: Symbol) -> Iterable[str]:
    if symbol.index == IMPLIED and is_migration(symbol.file.path):
        return (f"where{pascal(symbol.name)}",)
    owner, name = db.owner(symbol) if symbol.definition.kind == "method" else None, symbol.name
    if owner is None or (
        not (owner.definition.kind == "class" and name.startswith("scope")) and not is_model(db, owner)
    ):
        return ()
    if name.startswith("scope"):
        return (name[5:6].lower() + name[6:],)
    if name.startswith(("get", "set")) and name.endswith("Attribute"):
        return (snake(name[3:-9]),)
    spelt = (snake(name), *(f"{snake(name)}_{each}" for each in _AGGREGATES))
    return [each for each in spelt if symbol in symbols_in(_attribute(db, Object(owner), each) or ())]


def attribute(db: Db, file: File, link: Link, place: Argument | None) -> Meaning:
    """`where('title')`, `with('author.books')`, `create(['title' => ...])` and `$fillable`."""
    if place is None:
        field = db.symbol(file, db.outline(file).enclosing(link.line))
        is_list = field.name in _LISTS if field.definition.kind == "field" else field.name == "casts" and link.value
        owner = db.owner(field) if is_list else None
        return by_convention(db, Object(owner), link.text, Space.VALUE) if owner and is_model(db, owner) else ()
    method = place.call.callee
    if not isinstance(method, Member):
        return ()
    name, is_item = method.name, not place.is_key and all(each.isdecimal() for each in place.keys if each)
    is_leading = is_item and place.position == 0 and place.keys[-1:] in ((), ("",), ("0",))
    is_first = is_leading and (name in _NAMING or name.startswith(_REFINING_STARTS))
    is_written = place.is_key and not place.keys and (name in _WRITING or name == "where")
    if not (is_first or is_written or (name in _RELATING | _LISTING_COLUMNS and (is_item or place.is_key))):
        return ()
    receivers = [element(db, each) or each for each in present(db, db.value(file, method.of))]
    models = list(filter(None, (_model_of(db, each) for each in receivers)))
    is_telling = name.startswith(("where", "orWhere", "orderBy"))  # whatever it is called on
    table, _, column = link.text.rpartition(".")
    if name not in _RELATING and (models or is_telling) and column in tables(db).get(table, ()):
        return (Referent(tables(db)[table][column], None, "convention"),)
    if is_telling and tables(db) and all(isinstance(each, Unknown) for each in receivers):
        return UNSURE
    parts = link.text.partition(":")[0].split(".") if name in _RELATING else [link.text]
    return tuple(each for model in models for each in _along(db, model, parts))


def _along(db: Db, model: Value, parts: list[str]) -> Meaning:
    found = by_convention(db, model, parts[0], Space.VALUE)
    if not found or len(parts) == 1:
        return found
    related = value_of_meaning(db, found)
    return (*found, *_along(db, element(db, related) or related, parts[1:]))
