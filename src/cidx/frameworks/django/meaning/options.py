"""The fields and methods that a class lists by name: in a `Meta`, an admin, a view, a form or a serializer."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.expressions import KEY_OF, Call, Expr, Member, Special
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks.django.meaning import apps, lookups, models, names, subjects
from cidx.semantics.db import Db
from cidx.semantics.sites import Argument, argument
from cidx.semantics.types import present
from cidx.semantics.values import UNKNOWN, UNSURE, Meaning, Object, Symbol, Value, defined_by, symbols_in


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_OF_MODELS = _set(
    """ordering unique_together index_together get_latest_by order_with_respect_to USERNAME_FIELD EMAIL_FIELD
    REQUIRED_FIELDS"""
)
_OF_VIEWS = _set(
    "fields ordering slug_field date_field lookup_field search_fields ordering_fields filterset_fields filter_fields"
)
_OF_ADMINS = _set(
    """list_display list_display_links list_filter list_editable list_select_related search_fields ordering fields
    exclude fieldsets add_fieldsets readonly_fields raw_id_fields autocomplete_fields filter_horizontal filter_vertical
    date_hierarchy prepopulated_fields radio_fields sortable_by actions fk_name"""
)
_OF_METAS = _set("fields exclude read_only_fields localized_fields sequence django_get_or_create")
_BY_KEY = _set("widgets labels help_texts error_messages field_classes extra_kwargs")
_ANY = _OF_MODELS | _OF_VIEWS | _OF_ADMINS | _OF_METAS | _BY_KEY
_SHOWING = _set("list_display list_display_links fields fieldsets readonly_fields sortable_by actions")
_DATA = r"(?:attrs|data|validated_data|cleaned_data|initial_data)"
_VARIABLES = ("field", "variable", "constant")
_KEYED = ("cleaned_data", "validated_data", "fields", "initial", "errors")
_HOOKS = {"clean_": names.FORM, "validate_": names.SERIALIZER, "get_": names.SERIALIZER}


def link(db: Db, file: File, link: Link, place: Argument | None, holder: Symbol | None) -> Meaning:
    if holder and not place and holder.name not in _ANY and holder.definition.kind in _VARIABLES:
        return tuple(
            dict.fromkeys(found for each in _options_using(db, holder) for found in _listed(db, each, link.text))
        )
    owner = db.parent(holder) if holder and holder.definition.kind == "field" else None
    if holder is None or owner is None:
        return _in_a_form(db, file, link, place) or _in_its_data(db, file, link)
    if place:
        return _in_a_declaration(db, owner, link.text, place)
    return _listed(db, holder, link.text) if _is_an_entry(db, file, link, holder.name) else ()


def _options_using(db: Db, variable: Symbol) -> list[Symbol]:
    """A list of names may be kept apart, and be put in an option of the same file."""
    file = variable.file
    around = (db.outline(file).enclosing(use.line) for use in db.body(file).uses(variable.name))
    found = (db.symbol(file, index) for index in dict.fromkeys(around) if index >= 0)
    return [each for each in found if each.definition.kind == "field" and each.name in _ANY]


def _listed(db: Db, holder: Symbol, text: str) -> Meaning:
    file, owner, path = holder.file, db.parent(holder), lookups.PATH.fullmatch(text)
    if path is None or owner is None or holder.name not in _ANY:
        return ()
    option, name, is_meta = holder.name, path[1], owner.name == "Meta"
    kind = (db.parent(owner) if is_meta else None) or owner
    if apps.is_model(db, Object(kind)):
        return lookups.resolve(db, Object(kind), name) if option in _OF_MODELS else ()
    model = subjects.subject(db, kind)
    if is_meta:
        is_known = model != UNKNOWN or names.is_a(db, Object(kind), names.FORM, names.SERIALIZER, names.FILTER_SET)
        return entry(db, kind, name) if is_known and option in _OF_METAS | _BY_KEY else ()
    if option in _OF_ADMINS and names.is_a(db, Object(kind), names.ADMIN):
        own = names.declared(db, kind, name) if option in _SHOWING else None
        is_shown = own and (own.definition.kind == "method" and names.is_ours(db, own))
        if own and is_shown and (option == "actions" or not symbols_in(lookups.resolve(db, model, name))):
            return defined_by([own], "convention")
        return _attribute(db, model, name)
    if option in _OF_VIEWS and names.is_a(db, Object(kind), names.VIEW):
        return lookups.resolve(db, model, name)
    return UNSURE if option in _OF_ADMINS - {"fields", "exclude", "actions"} and names.imports_it(db, file) else ()


def _is_an_entry(db: Db, file: File, link: Link, option: str) -> bool:
    """As against a title, a label or the name of an operator."""
    keys, place = list[str](), db.unshared(file, link.place)
    is_key = isinstance(place, Special) and place.name == KEY_OF
    if isinstance(place, Special):
        place = db.unshared(file, place.operands[0])
    while (inner := getattr(place, "key", False)) is not False:
        keys.append(getattr(inner, "text", ""))
        place = db.unshared(file, getattr(place, "of", None))
    if option.endswith("fieldsets"):
        return "fields" in keys
    if option in _BY_KEY:
        return is_key and not keys
    return option == "prepopulated_fields" or not any(each.isidentifier() for each in keys)


def entry(db: Db, kind: Symbol, name: str) -> Meaning:
    """A field of a form or a serializer: the one that it declares, and the model's that this is filled from."""
    own = names.declared(db, kind, name)
    own = own if own and own.definition.kind == "field" and isinstance(names.assigned(db, own), Call) else None
    found = defined_by(filter(None, [own]), "convention")
    made = names.assigned(db, own)
    if own and isinstance(made, Call):
        is_computed = "source" in made.keywords or names.written_name(db, own.file, made.callee).endswith("MethodField")
        inherited = () if is_computed else _attribute(db, subjects.subject(db, kind), name)
        return (*found, *(each for each in inherited if each.symbol))
    return _attribute(db, subjects.subject(db, kind), name)


def named_after(db: Db, field: Symbol) -> Iterator[Symbol]:
    """A form's `clean_code`, a serializer's `validate_code`, and the `get_code` of a method field."""
    if field.file.language != "python" or field.definition.kind != "field" or not names.is_used(db):
        return
    is_computed = _is_a_method_field(db, field)
    for prefix, base in _HOOKS.items():
        for method in db.definitions(prefix + field.name, field.file) if prefix != "get_" or is_computed else ():
            kind = db.owner(method) if method.definition.kind == "method" else None
            if kind and names.is_a(db, Object(kind), base) and field in symbols_in(entry(db, kind, field.name)):
                yield method


def _is_a_method_field(db: Db, field: Symbol) -> bool:
    """One that does not name its method."""
    made = names.assigned(db, field)
    if not isinstance(made, Call) or argument(made, 0, "method_name"):
        return False
    return names.written_name(db, field.file, made.callee).endswith("MethodField")


def _attribute(db: Db, model: Value, name: str) -> Meaning:
    """A look-up, or else any attribute of the model, such as a property."""
    found = lookups.resolve(db, model, name)
    if symbols_in(found):
        return found
    return defined_by(symbols_in(db.member(model, name)), "convention") or found


def _in_a_declaration(db: Db, kind: Symbol, text: str, place: Argument) -> Meaning:
    """An argument of a field that a serializer or a filter set declares."""
    file, keyword = kind.file, place.keyword
    function = names.written_name(db, file, place.call.callee)
    if place.keys or not names.is_a(db, Object(kind), names.SERIALIZER, names.FILTER_SET):
        return ()
    if keyword in ("method", "method_name") or (function == "SerializerMethodField" and not keyword):
        return defined_by(filter(None, [names.declared(db, kind, text)]), "convention")
    if keyword == "field_name":
        return lookups.resolve(db, subjects.subject(db, kind), text)
    if keyword == "slug_field":
        return UNSURE
    found: Meaning = ()
    value = subjects.subject(db, kind)
    for name in text.split(".") if keyword == "source" else ():
        step = db.member(value, name)
        found += defined_by(symbols_in(step), "convention") or UNSURE
        value = next((each.value for each in step if each.value), UNKNOWN)
    return found


def _in_a_form(db: Db, file: File, link: Link, place: Argument | None) -> Meaning:
    """`form.cleaned_data["code"]`, `self.fields["code"]`, `self.add_error("code", ...)`."""
    container: Expr | None = None
    written = db.unshared(file, link.place)
    if isinstance(written, Special) and written.name == KEY_OF:
        container = db.unshared(file, written.operands[0])
    elif place and not place.position and not place.keys and isinstance(callee := place.call.callee, Member):
        if callee.name in ("add_error", "has_error"):
            container = Member(callee.of, "errors")
        elif callee.name in ("get", "pop"):
            container = db.unshared(file, callee.of)
    if not isinstance(container, Member) or container.name not in _KEYED or not link.text.isidentifier():
        return ()
    forms = (each for each in models.receiver_of(db, file, container.of) if isinstance(each, Object))
    kinds = (each.symbol for each in forms if names.is_a(db, each, names.FORM, names.SERIALIZER))
    found = tuple(each for kind in kinds for each in entry(db, kind, link.text))
    is_unknown = container.name.endswith("_data") and UNKNOWN in present(db, db.value(file, container.of))
    return found or (UNSURE if is_unknown else ())


def _in_its_data(db: Db, file: File, link: Link) -> Meaning:
    """A key of the data that a method of a form or a serializer is given: `attrs["code"]`, `"code" in attrs`."""
    kind = names.class_around(db, file, link.line) if link.text.isidentifier() else None
    if kind is None or not names.is_a(db, Object(kind), names.FORM, names.SERIALIZER):
        return ()
    key = f"[\"']{link.text}[\"']"
    as_key = rf"\b{_DATA}(?:\[|\.get\(|\.pop\(){key}|{key} (?:not )?in (?:self\.)?{_DATA}\b"
    found = entry(db, kind, link.text) if re.search(as_key, db.of(file).store.lines(file)[link.line - 1]) else ()
    return found if symbols_in(found) else ()
