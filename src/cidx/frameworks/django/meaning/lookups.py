"""The fields that a query names, in keywords such as `post__title__icontains` and in strings such as `"-created"`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.expressions import Call, Literal, Member
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks.django.meaning import apps, fields, models, names, nesting, rows, subjects
from cidx.frameworks.django.meaning.nesting import Word
from cidx.semantics.containers import items_of
from cidx.semantics.db import Db
from cidx.semantics.sites import Argument
from cidx.semantics.types import present
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    CallSite,
    Library,
    Meaning,
    Object,
    Value,
    defined_by,
    meaning_of,
    symbols_in,
    union,
)

SEPARATOR = "__"
PATH = re.compile(r"[-^=@$]?([^\W\d]\w*)")

_TAKING_KEYWORDS = rows.with_async("get", "create", "update", "get_or_create", "update_or_create").union(
    ("filter", "exclude"), models.SHORTCUTS
)
_OWN_KEYWORDS = ("defaults", "create_defaults", "through_defaults")
_TELLING = frozenset({"order_by", "values", "values_list", "select_related", "prefetch_related", "only", "defer"})
_TAKING_STRINGS = _TELLING | {"distinct", "latest", "earliest", "alatest", "aearliest", "dates", "datetimes"}
_LISTS = frozenset({"update_fields", "unique_fields", "fields", "field_name"})
_TAKING_EXPRESSIONS = _TAKING_KEYWORDS | _TAKING_STRINGS | {"annotate", "alias", "aggregate", "aaggregate"}
_TAKING_LISTS = _TELLING | {"update_fields", "bulk_update"}
_ADDING = ("append", "extend", "add", "update")
_CONDITIONS = ("Q", "When")
_EXPRESSION = re.compile(r"django\.(?:\w+\.)*(?:db\.models|postgres)\.(?:\w+\.)*[A-Z]\w*")
_TAKING_VALUES = re.compile(r".*(?:Value|RawSQL|Field|Key|Choices|Query|Relation|When|\.Q)")
_EXPRESSION_KEYWORDS = frozenset(
    {"then", "default", "expression", "order_by", "ordering", "partition_by", "fields", "include", "lookup"}
)


def resolve(db: Db, model: Value, path: str, *, in_query: bool = True) -> Meaning:
    """Each field along a path. It is unsure where the model is, or has no such field: that may be an annotation."""
    found = (each for option in present(db, model) or [UNKNOWN] for each in _along(db, option, path, in_query))
    return tuple(dict.fromkeys(found))


def _along(db: Db, model: Value, path: str, in_query: bool) -> Meaning:
    name, _, rest = path.partition(SEPARATOR)
    if not apps.is_model(db, model):
        return UNSURE
    if field := fields.field_named(db, model, name):
        symbols, other = [field.symbol], fields.target(db, field, model) if field.relation and rest else None
    elif found := fields.reverse(db, model, name, in_query=in_query):
        symbols, other = [symbol for each in found for symbol in each.names], union(each.model for each in found)
    else:
        return UNSURE if isinstance(model, Object) and name != "pk" else ()
    beyond = resolve(db, other, rest, in_query=in_query) if other and rest else ()
    is_operator = SEPARATOR not in rest and other is not None and UNKNOWN not in present(db, other) and beyond == UNSURE
    return (*defined_by(symbols, "convention"), *(() if is_operator else beyond))


def keyword(db: Db, callee: Value, site: CallSite, name: str) -> Meaning | None:
    file, function = site.file, names.written_name(db, site.file, site.callee)
    if function in _TAKING_KEYWORDS and name not in _OWN_KEYWORDS:
        model = _model_queried(db, site)
    elif function in _CONDITIONS and name != "then" and names.library_name(db, callee):
        call = Call(site.callee, site.arguments, site.keywords, site.type_arguments, site.context)
        around = {_model_around(db, file, each) for each in nesting.places_of(db, file, function, call)}
        model = around.pop() if len(around) == 1 else UNKNOWN
    elif function == "save" and isinstance(written := db.unshared(file, site.callee), Member):
        saving = (each for each in models.receiver_of(db, file, written.of) if names.is_a(db, each, names.SERIALIZER))
        model = union(subjects.subject(db, each.symbol) for each in saving if isinstance(each, Object))
    elif isinstance(callee, Library) and _takes_options(db, callee):
        return meaning_of(Library(f"{callee.name}.{name}"))
    else:
        made = (fields.field_named(db, each, name) for each in apps.models_in(db, callee))
        return defined_by((each.symbol for each in made if each), "convention") or None
    found = resolve(db, model, name) if model != UNKNOWN else ()
    return found if symbols_in(found) else None


def _takes_options(db: Db, callee: Library) -> bool:
    """Whether the keywords of one of Django's classes or decorators are surely its own parameters."""
    holder, _, last = names.library_name(db, callee).rpartition(".")
    if holder.rpartition(".")[2][:1].isupper() or apps.models_in(db, callee):
        return False
    return last[:1].isupper() or last in ("display", "action", "render", "path", "re_path", "reverse", "send_mail")


def _model_queried(db: Db, site: CallSite) -> Value:
    return union(each.model if each else UNKNOWN for each in models.queried(db, site))


def _model_around(db: Db, file: File, word: Word, outer: int = 0, follows: bool = True) -> Value:
    """That of the query that an expression is part of, or of the so-many-th outside it."""
    inner = word
    for parent in word.parents():
        call = nesting.call_of(db, file, parent)
        if call and inner.keyword == "limit_choices_to":
            return apps.referred_to(db, file, next(iter(call.arguments), None))
        if call and parent.name in _TAKING_EXPRESSIONS:
            if not outer:
                return _model_queried(db, CallSite.of(file, call))
            outer -= 1
        inner = parent
    if outer or not follows:
        return UNKNOWN
    if (model := declaring_model(db, file, word.line)) != UNKNOWN:
        return model
    found = {_model_around(db, file, each, follows=False) for each in _handed_on(db, file, word)} - {UNKNOWN}
    return found.pop() if len(found) == 1 else UNKNOWN


def declaring_model(db: Db, file: File, line: int) -> Value:
    """The model in whose own attributes, or in those of whose `Meta`, a line lies."""
    holders = list(db.enclosing(file, db.outline(file).enclosing(line)))
    if not holders or holders[0].definition.kind != "field":
        return UNKNOWN
    kind = next((each for each in holders[1:3] if each.name != "Meta"), None)
    return Object(kind) if kind and apps.is_model(db, Object(kind)) else UNKNOWN


def _handed_on(db: Db, file: File, word: Word) -> Iterator[Word]:
    """The later uses, as an argument, of the variable that a word's statement sets or adds to."""
    first = word.first
    if first and (first.is_set or first.name in _ADDING):
        variable = first.text if first.is_set else first.text.rpartition(".")[0]
        later = (each for each in nesting.words_at(db, file, word.line) if each.line > word.line and each.parent)
        yield from (each for each in later if each.text == variable and not each.is_set)


def link(db: Db, file: File, link: Link, place: Argument | None) -> Meaning:
    """A string in a query, or in a list that is handed to one."""
    if (path := PATH.fullmatch(link.text)) is None:
        return ()
    found: Meaning = ()
    if place and (place.keyword or names.written_name(db, file, place.call.callee) not in _ADDING):
        found = _in_call(db, file, link, path[1], place)
    elif link.value is None and not _TAKING_LISTS.isdisjoint(db.body(file).names):
        for word in nesting.strings_at(db, file, link.line, link.text)[:1]:
            for each in (word, *_handed_on(db, file, word)):
                if each.parent and (call := nesting.call_of(db, file, each.parent)):
                    found += _in_call(db, file, link, path[1], Argument(call, 0, each.keyword, ("",), False))
    is_lookup = SEPARATOR in path[1][1:-2] and path[1].islower() and not path[1].endswith(SEPARATOR)
    return found or (UNSURE if is_lookup else ())


def _in_call(db: Db, file: File, link: Link, path: str, place: Argument) -> Meaning:
    call, site = place.call, CallSite.of(file, place.call)
    function = names.written_name(db, file, call.callee)
    receiver = call.callee.of if isinstance(call.callee, Member) else None
    if place.is_key:
        is_field = place.keyword in _OWN_KEYWORDS[:2] and not place.keys and function in _TAKING_KEYWORDS
        return resolve(db, _model_queried(db, site), path) if is_field else ()
    if function in ("save", "asave", "refresh_from_db", "arefresh_from_db") and place.keyword in _LISTS:
        return resolve(db, union(models.receiver_of(db, file, receiver)), path)
    if (
        function == "get_field"
        and isinstance(options := db.unshared(file, receiver), Member)
        and options.name == "_meta"
    ):
        holder = db.value(file, options.of)
        return resolve(db, union(apps.models_in(db, holder) or [holder]), path)
    is_listed = function.endswith(("bulk_update", "bulk_create", "in_bulk")) and (
        place.keyword in _LISTS or place.position == 1
    )
    if is_listed or (
        function in _TAKING_STRINGS and not place.keyword and not (function.startswith("date") and place.position)
    ):
        model = _model_queried(db, site)
        is_query = model != UNKNOWN or (function in _TELLING and not _is_ours(db, file, call)) or is_listed
        return resolve(db, model, path, in_query=function != "prefetch_related") if is_query else ()
    if function.endswith("prefetch_related_objects") and place.position:
        return resolve(db, items_of(db, db.value(file, call.arguments[0])), path, in_query=False)
    if function == "display" and place.keyword == "ordering" and (admin := names.class_around(db, file, link.line)):
        return resolve(db, subjects.subject(db, admin), path) if names.called(db, file, call) else ()
    return _in_expression(db, file, link, path, place) if function[:1].isupper() else ()


def _is_ours(db: Db, file: File, call: Call) -> bool:
    """Whether a call runs a function of the project's that only has the name of a query's method."""
    found = symbols_in(db.meaning(file, call.callee))
    owners = (db.owner(each) for each in found)
    return bool(found) and not any(each and rows.is_rows(db, Object(each)) for each in owners)


def _in_expression(db: Db, file: File, link: Link, path: str, place: Argument) -> Meaning:
    """`F("price")`, `Count("lines")`, `Index(fields=["code"])` and their kin."""
    kinds = names.library_names(db, db.value(file, place.call.callee))
    kind = next((each for each in kinds if _EXPRESSION.fullmatch(each)), None)
    if kind is None or apps.models_in(db, db.value(file, place.call.callee)) or link.value is not None:
        return ()
    if place.keyword:
        if place.keyword not in _EXPRESSION_KEYWORDS or apps.FIELD.fullmatch(kind) or kind.endswith(".Q"):
            return ()
    elif _TAKING_VALUES.fullmatch(kind) or (place.position and kind.endswith(("Trunc", "Extract", "Collate", "Agg"))):
        return ()
    found: Meaning = ()
    for word in nesting.strings_at(db, file, link.line, link.text):
        if word.parent and nesting.call_of(db, file, word.parent) == place.call:
            model = _model_around(db, file, word, outer=int(kind.endswith("OuterRef")))
            found += resolve(db, model, path, in_query=not kind.endswith("Prefetch"))
    return found or UNSURE


def labels(db: Db, file: File, link: Link, place: Argument | None, holder_name: str) -> Meaning:
    """The model that a label names, in a relation, in `get_model` or in the setting for users."""
    label = link.text if holder_name == "AUTH_USER_MODEL" else ""
    if place and not place.keys and "/migrations/" not in file.path:
        call, function = place.call, names.written_name(db, file, place.call.callee)
        is_target = place.keyword in ("to", "through") if place.keyword else place.position == 0
        if function == "get_model" and place.position == len(call.arguments) - 1:
            label = ".".join(each.text if isinstance(each, Literal) else "?" for each in call.arguments)
        elif place.keyword == "sender" or (is_target and _makes_a_relation(db, file, link)):
            label = link.text
    found = present(db, apps.labelled(db, file, label)) if label else []
    return defined_by((each.symbol for each in found if isinstance(each, Object)), "convention")


def _makes_a_relation(db: Db, file: File, link: Link) -> bool:
    index = db.outline(file).enclosing(link.line)
    field = fields.field_of(db, db.symbol(file, index)) if index >= 0 else None
    return bool(field and field.relation)
