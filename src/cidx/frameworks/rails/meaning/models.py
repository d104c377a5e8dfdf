"""Active Record: what finders, relations and associations give, and the attributes that a query's keys name."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts.expressions import KEY_OF, Call, Literal, Member, Name, Special, Super, This
from cidx.facts.files import File
from cidx.facts.model import Flag, Link
from cidx.frameworks.inflection import pascal, plural, singular
from cidx.frameworks.rails.meaning import classes, macros, schema
from cidx.frameworks.rails.meaning.classes import MODEL, class_of, derives, option
from cidx.languages.ruby.meaning.selves import receiver_of
from cidx.semantics.db import Db
from cidx.semantics.flowing import or_unknown
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.sites import Argument, argument
from cidx.semantics.types import present
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Foreign,
    Meaning,
    Object,
    Referent,
    Symbol,
    Type,
    Unknown,
    Value,
    defined_by,
    union,
)

RELATION, FORM = "ActiveRecord::Relation", "ActionView::Helpers::FormBuilder"
ASSOCIATIONS = ("belongs_to", "has_one", "has_many", "has_and_belongs_to_many")
BUILDERS = ("build_{}", "create_{}", "create_{}!", "reload_{}")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_MAKING = _words(
    """build create create! create_or_find_by create_or_find_by! find_by find_by! find_or_create_by find_or_create_by!
    find_or_initialize_by find_sole_by first_or_create first_or_create! first_or_initialize new"""
)
_FINDING = _MAKING | _words("find find_signed find_signed! first first! last last! second sole take take!")
_REFINING = _words(
    """all and distinct eager_load except excluding extending from group having includes joins left_joins
    left_outer_joins limit load lock merge none not offset or order preload readonly references reload reorder
    reselect reverse_order rewhere select strict_loading unscope unscoped where where! with without"""
)
_NAMING = _words(
    """average count decrement decrement! eager_load group includes increment increment! joins left_joins
    left_outer_joins maximum minimum order pick pluck preload read_attribute reorder reselect select sum toggle toggle!
    associated missing touch update_attribute update_column write_attribute"""
)
_KEYED = _MAKING | _words(
    """assign_attributes create_with delete_by destroy_by eager_load exists? includes insert insert! joins left_joins
    not order preload reorder rewhere update update! update_all update_columns upsert where where!"""
)
_ONLY_QUERIES = _words(  # whose names tell what they are, whatever they are called on
    "find_by find_by! find_or_create_by find_or_create_by! find_or_initialize_by update_all update_columns where"
)
_SERIALIZING = _words("as_json to_json serializable_hash")


def model_of(db: Db, value: Value) -> Symbol | None:
    """Of a record, its class, a relation or a form."""
    if isinstance(value, Foreign) and value.name in (RELATION, FORM):
        value = value.arguments[0]
    symbol = class_of(value)
    return symbol if symbol and derives(db, symbol, MODEL) else None


def relation(model: Value) -> Foreign:
    return Foreign(RELATION, (model,))


def member(db: Db, receiver: Value, name: str, found: Meaning) -> Meaning | None:
    if any(each.symbol for each in found):
        typed = tuple(_with_type(db, receiver, each) for each in found)
        return typed if typed != found else None
    model = model_of(db, receiver)
    if model is None or (isinstance(receiver, Foreign) and receiver.name == FORM):
        return None
    if isinstance(receiver, Object):
        return _on_record(db, receiver, name)
    if (
        isinstance(receiver, Foreign)
        and name != "new"
        and (own := classes.by_convention(db, Type(Object(model)), name))
    ):
        return own
    if name in _FINDING or name in _REFINING:
        result = Object(model) if name in _FINDING else relation(Object(model))
        return (
            None
            if name == "new" and isinstance(receiver, Type)
            else (Referent(None, result, "typed", relation(result)),)
        )
    if label := macros.named(db, model, name, macros.ON_RELATIONS):
        return (Referent(label, relation(Object(model)), "convention", receiver),)
    column = schema.accessed(schema.columns_of(db, model), name, schema.FINDERS)
    return (Referent(column, Object(model), "convention", receiver),) if column else None


def _on_record(db: Db, record: Object, name: str) -> Meaning | None:
    columns = schema.columns_of(db, record.symbol)
    if column := columns.get(name) or schema.accessed(columns, name, schema.ACCESSORS):
        return (Referent(column, UNKNOWN, "convention", record),)
    if name.endswith(("?", "!")) and (label := macros.named(db, record.symbol, name, macros.ON_RECORDS)):
        return (Referent(label, UNKNOWN, "convention", record),)
    if name in ("reload", "lock!"):
        return (Referent(value=record, receiver=Foreign("ActiveRecord::Base")),)
    prefix, _, rest = name.rstrip("!").partition("_")
    built = classes.by_convention(db, record, rest) if f"{prefix}_{{}}" in BUILDERS else ()
    stem, _, suffix = name.removesuffix("=").rpartition("_")
    if not built and stem and suffix in ("ids", "attributes"):
        holding = classes.by_convention(db, record, plural(stem) if suffix == "ids" else stem)
        built = tuple(replace(each, value=UNKNOWN) for each in holding)
    return tuple(each for each in built if each.symbol and association(db, each.symbol)) or None


def _with_type(db: Db, receiver: Value, referent: Referent) -> Referent:
    """An association holds records, and a scope gives a relation."""
    symbol = referent.symbol
    if symbol is None or symbol.index < 0 or referent.value is not None:
        return referent
    if call := association(db, symbol):
        return replace(referent, value=_associated(db, symbol, call))
    is_scope = symbol.definition.flags & Flag.STATIC and _declaration(db, symbol, "scope")
    model = model_of(db, receiver) if is_scope else None
    return replace(referent, value=relation(Object(model))) if model else referent


def association(db: Db, symbol: Symbol) -> Call | None:
    return _declaration(db, symbol, *ASSOCIATIONS) if symbol.definition.kind == "field" else None


def _declaration(db: Db, symbol: Symbol, *macros: str) -> Call | None:
    holder = db.parent(symbol)
    calls = (call for _, call in classes.macro_calls(db, holder, *macros)) if holder else ()
    return next((call for call in calls if argument(call, 0) == Literal(symbol.name)), None)


def _associated(db: Db, symbol: Symbol, call: Call) -> Value:
    is_many = classes.macro_name(call).endswith("many")
    stated = option(call, "class_name") or option(call, "source_type")
    name = option(call, "source") or symbol.name
    if "polymorphic" in call.keywords or ("class_name" in call.keywords and not stated):
        return UNKNOWN
    record = UNKNOWN
    if not stated and (through := option(call, "through")) and (holder := db.parent(symbol)):
        between = model_of(db, value_of_meaning(db, db.member(Object(holder), through)))
        sources = (db.member(Object(between), each) for each in (singular(name), name)) if between else ()
        models = (model_of(db, value_of_meaning(db, each)) for each in sources)
        record = next((Object(each) for each in models if each), UNKNOWN)
    if record == UNKNOWN:
        record = _instance(db, symbol, stated or pascal(singular(name) if is_many else name))
    return relation(record) if is_many and record != UNKNOWN else record


def _instance(db: Db, near: Symbol, written: str) -> Value:
    first, *rest = written.removeprefix("::").split("::")
    path: Name | Member = Name(first, -1 if written.startswith("::") else near.definition.parent)
    for part in rest:
        path = Member(path, part)
    return db.typed(near.file, path)


def element(db: Db, container: Value) -> Value | None:
    return container.arguments[0] if isinstance(container, Foreign) and container.name == RELATION else None


def block_argument(db: Db, file: File, call: Call) -> Value | None:
    """What one of Rails' own methods yields."""
    callee = call.callee
    name = callee.name if isinstance(callee, Name | Member) else ""
    if name in ("form_with", "form_for"):
        given = db.value(file, argument(call, 0, "model"))
        records = (
            each.arguments[-1] if isinstance(each, Foreign) and each.arguments else each for each in present(db, given)
        )
        return or_unknown(union(Foreign(FORM, (each,)) for each in records if isinstance(each, Object)))
    if isinstance(callee, Member) and (name in _MAKING or name in ("find_each", "index_by", "index_with")):
        models = (model_of(db, each) for each in present(db, db.value(file, callee.of)))
        return union(Object(each) if each else UNKNOWN for each in models)
    return None


def attribute(db: Db, file: File, link: Link, place: Argument) -> Meaning:
    """`where(title: ...)`, `pluck(:title)`, `permit(:title)` and `form.text_field :title`."""
    callee = place.call.callee
    if not isinstance(callee, Name | Member):
        return ()
    is_key = place.is_key and not place.keys and place.keyword in ("", link.text)
    is_named = not place.is_key and not place.keyword
    if callee.name in _SERIALIZING:
        return _serialized(db, file, link, place, callee)
    if callee.name in ("permit", "expect"):
        return _permitted(db, file, link, place) if is_named or is_key or place.keys else ()
    if (errors := _errors_of(db, file, callee)) and is_named and place.position == 0:
        model = model_of(db, receiver_of(db, file, errors))
        return classes.by_convention(db, Object(model), link.text) if model else ()
    if isinstance(callee, Name) and callee.scope >= 0 and db.symbol(file, callee.scope).definition.kind != "method":
        return ()  # the lambda of an association runs on the other model
    if place.is_key and not place.keys and not is_key and callee.name in ("where", "not", "order"):
        return _in_table(db, file, callee, place.keyword, link.text)
    is_query = callee.name in (_KEYED if is_key else _NAMING if is_named else ())
    if not is_query and not (is_named and place.position == 0 and isinstance(callee, Member)):
        return ()
    receivers = present(db, receiver_of(db, file, callee))
    if is_key and callee.name in _ONLY_QUERIES and all(isinstance(each, Unknown) for each in receivers):
        return UNSURE
    models = (model_of(db, each) for each in receivers if is_query or (isinstance(each, Foreign) and each.name == FORM))
    return tuple(each for model in models if model for each in classes.by_convention(db, Object(model), link.text))


def _in_table(db: Db, file: File, callee: Name | Member, table: str, name: str) -> Meaning:
    """`where(books: { title: ... })` goes by an association, or else by a table."""
    queried = filter(None, (model_of(db, each) for each in present(db, receiver_of(db, file, callee))))
    joined = [model_of(db, value_of_meaning(db, db.member(Object(each), table))) for each in queried]
    model = next(filter(None, joined), None) or classes.class_at(db, file, singular(table))
    return classes.by_convention(db, Object(model), name) if model and derives(db, model, MODEL) else ()


def subscript(db: Db, file: File, link: Link) -> Meaning:
    """`record[:title]` reads the column, past any method of its name."""
    place = db.unshared(file, link.place)
    holders = (
        present(db, db.value(file, place.operands[0])) if isinstance(place, Special) and place.name == KEY_OF else []
    )
    models = filter(None, (model_of(db, each) for each in holders if isinstance(each, Object)))
    return defined_by(filter(None, (schema.columns_of(db, each).get(link.text) for each in models)), "convention")


def related(db: Db, file: File, link: Link, place: Argument) -> Meaning:
    """The options of an association name a class, a column, or another association."""
    call, first = place.call, argument(place.call, 0)
    if place.is_key or classes.macro_name(call) not in ASSOCIATIONS or not isinstance(first, Literal):
        return ()
    holder = db.symbol(file, getattr(call.callee, "scope", -1))
    own = next((each for each in db.children(file, holder.index, first.text) if association(db, each)), None)
    if own is None:
        return ()
    this, other = Object(holder), model_of(db, _associated(db, own, call))
    there = Object(other) if other else UNKNOWN
    match place.keyword:
        case "class_name" | "source_type":
            return defined_by(filter(None, [class_of(_instance(db, own, link.text))]), "convention")
        case "through":
            return classes.by_convention(db, this, link.text)
        case "inverse_of":
            return classes.by_convention(db, there, link.text)
        case "source":
            between = model_of(db, value_of_meaning(db, db.member(this, option(call, "through") or "")))
            return classes.by_convention(db, Object(between), link.text) if between else ()
        case "foreign_key":
            return classes.by_convention(db, this if classes.macro_name(call) == "belongs_to" else there, link.text)
    return ()


def _serialized(db: Db, file: File, link: Link, place: Argument, callee: Name | Member) -> Meaning:
    """`as_json(only: ..., methods: ...)`. Under `include`, the names are another model's."""
    if place.is_key or place.keyword not in ("only", "except", "methods", "include"):
        return ()
    holder = callee.of if isinstance(callee, Member) else None
    receiver = db.value(file, This(holder.owner)) if isinstance(holder, Super) else receiver_of(db, file, callee)
    models = filter(None, (model_of(db, each) for each in present(db, receiver)))
    found = tuple(each for model in models for each in classes.by_convention(db, Object(model), link.text))
    return found if found and not any(key.isidentifier() for key in place.keys) else UNSURE


def _errors_of(db: Db, file: File, callee: Name | Member) -> Name | Member | None:
    """The `errors` in `errors.add(...)`."""
    source = db.unshared(file, callee.of) if isinstance(callee, Member) else None
    getter = source.callee if isinstance(source, Call) else None
    return getter if isinstance(getter, Name | Member) and getter.name == "errors" else None


def _permitted(db: Db, file: File, link: Link, place: Argument) -> Meaning:
    callee = place.call.callee
    required = db.unshared(file, callee.of) if isinstance(callee, Member) else None
    key = argument(required, 0) if isinstance(required, Call) else None
    name = key.text if isinstance(key, Literal) else place.keyword if place.keys else ""
    model = classes.class_at(db, file, name) if name else None
    return classes.by_convention(db, Object(model), link.text) if model and derives(db, model, MODEL) else ()
