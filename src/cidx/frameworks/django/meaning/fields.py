"""A model's fields, and the relations that other models have to it."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterator
from typing import NamedTuple

from cidx.facts.expressions import Call, Literal
from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.frameworks.django.meaning import apps, names
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.ownership import members_of
from cidx.semantics.sites import argument
from cidx.semantics.types import present
from cidx.semantics.values import UNKNOWN, Library, Object, Symbol, Value, head, implied

_RELATION = re.compile(r"(OneToOne|ManyToMany)Field$|(ForeignKey|ForeignObject|GenericRelation)$")
_ACCESSORS = ("related_name", "related_query_name")
_DEFAULT = "default_related_name"
_PLACEHOLDER = re.compile(r"%\((class|model_name|app_label)\)s")
_PATTERNED = re.compile(rb"""related_(?:query_)?name *= *["']([\w%()]*%\((?:class|model_name)\)s[\w%()]*)["']""")
_MOST_FILES = 40


class Field(NamedTuple):
    symbol: Symbol
    call: Call
    kind: str  # the name of the nearest of Django's classes
    relation: str  # "ForeignKey", "OneToOne", "ManyToMany", "GenericRelation", or "" for none

    @property
    def is_many(self) -> bool:
        return self.relation in ("ManyToMany", "GenericRelation")

    def text(self, keyword: str) -> str:
        given = argument(self.call, keyword=keyword)
        return given.text if isinstance(given, Literal) else ""


class Reverse(NamedTuple):
    """A relation, from the end that does not declare it."""

    field: Field
    model: Object  # that has the field
    names: tuple[Symbol, ...]  # what gives this end its name


def field_of(db: Db, symbol: Symbol | None) -> Field | None:
    if symbol is None or symbol.definition.kind != "field" or symbol.definition.flags & Flag.ASSIGNED:
        return None
    return db.memo.get(("django field", symbol), None, _field_of, db, symbol)


def _field_of(db: Db, symbol: Symbol) -> Field | None:
    """Another library's field is known by its name, and a relation by `on_delete`."""
    call = names.assigned(db, symbol)
    if not isinstance(call, Call):
        return None
    callee = db.value(symbol.file, call.callee)
    kinds = [each.rpartition(".")[2] for each in names.library_names(db, callee) if apps.FIELD.fullmatch(each)]
    if not kinds and not names.library_names(db, callee) and (isinstance(callee, Library) or callee == UNKNOWN):
        written, owner = names.written_name(db, symbol.file, call.callee), db.owner(symbol)
        if written.endswith(("Field", "Key")) and owner and apps.is_model(db, Object(owner)):
            kinds = [written, "ForeignKey"] if "on_delete" in call.keywords else [written]
    if not kinds:
        return None
    found = next(filter(None, map(_RELATION.search, kinds)), None)
    relation = "" if not found or kinds[0] == "GenericForeignKey" else found[1] or found[2]
    return Field(symbol, call, kinds[0], relation)


def field_named(db: Db, model: Value, name: str) -> Field | None:
    """A foreign key also goes by the name of its column."""
    if not isinstance(model, Object):
        return None
    if found := field_of(db, names.declared(db, model.symbol, name)):
        return found
    found = field_of(db, names.declared(db, model.symbol, name[:-3])) if name.endswith("_id") else None
    return found if found and found.relation and not found.is_many else None


def target(db: Db, field: Field, model: Value) -> Value:
    """A row at the other end of a relation, from a row of a model that has it."""
    given = argument(field.call, 0, "to")
    if given == Literal("self"):
        return Object(model.symbol) if isinstance(model, Object) else UNKNOWN
    return apps.referred_to(db, field.symbol.file, given)


def reverse(db: Db, model: Value, name: str, *, in_query: bool = False) -> list[Reverse]:
    """The relations that give a model an attribute of this name, or a name for its look-ups."""
    key = ("django reverse", head(model), name, in_query)
    return db.memo.get(key, list[Reverse](), lambda: list(_reverse(db, model, name, in_query)))


def _reverse(db: Db, model: Value, name: str, in_query: bool) -> Iterator[Reverse]:
    kinds = {head(each) for each in ancestry(db, model)}
    for each in (each for find in (_named, _by_default, _by_pattern) for each in find(db, model, name, in_query)):
        if any(head(option) in kinds for option in present(db, target(db, each.field, each.model))):
            yield each


def _candidates(db: Db, model: Value, files: list[File]) -> list[File]:
    """Where many applications have a name, the model's own go first."""
    if len(files) <= _MOST_FILES or not isinstance(model, Object):
        return files[:_MOST_FILES]
    home = model.symbol.file
    return list(dict.fromkeys((*names.nearest(home, ((each, each) for each in files)), *files)))[:_MOST_FILES]


def _naming_files(db: Db) -> frozenset[File]:
    def find() -> frozenset[File]:
        return frozenset(each for each in names.python_files(db, *_ACCESSORS, _DEFAULT) if not _is_migration(each))

    return db.store.shared("django related names", find)


def _named(db: Db, model: Value, name: str, in_query: bool) -> Iterator[Reverse]:
    naming = _naming_files(db)
    files = [each for each in db.store.mentioning(name) if each in naming]
    for file in _candidates(db, model, files):
        for keyword, owner, symbol, line in _related_names(db, file).get(name, ()):
            if (field := field_of(db, symbol)) and field.relation:
                is_replaced = keyword == "related_name" and field.text("related_query_name")
                if not is_replaced if in_query else keyword == "related_name":
                    yield Reverse(field, Object(owner), (_accessor(db, field, name, line),))


def _by_default(db: Db, model: Value, name: str, in_query: bool) -> Iterator[Reverse]:
    """`line_set` for the rows of `Line`; `line` in a look-up, or for one row."""
    is_set = not in_query and name.endswith("_set")
    file = (
        model.symbol.file
        if isinstance(model, Object)
        else next(iter(db.store.defining(name.removesuffix("_set"))), None)
    )
    kinds = (
        apps.classes_named(db, file, name.removesuffix("_set") if is_set else name) if file and name.islower() else []
    )
    files = _candidates(db, model, list(dict.fromkeys(each.file for each in kinds)))
    for kind in (each for each in kinds if each.file in files and apps.is_model(db, Object(each))):
        for field in relations(db, kind):
            if not _written(db, field, kind, in_query) and (in_query or is_set != (field.relation == "OneToOne")):
                yield Reverse(field, Object(kind), (field.symbol, kind) if is_set else (kind,))


def _written(db: Db, field: Field, model: Symbol, in_query: bool) -> str:
    """The name that a relation or its model gives to the other end, with any placeholders still in it."""
    if own := (in_query and field.text("related_query_name")) or field.text("related_name"):
        return own
    meta = names.declared(db, model, "Meta")
    return (meta and names.text_attribute(db, meta, _DEFAULT)) or ""


def _by_pattern(db: Db, model: Value, name: str, in_query: bool) -> Iterator[Reverse]:
    """`%(class)s_rows` on an abstract model gives `line_rows` for its heir `Line`."""
    for written, pattern in _patterns(db).items():
        found = pattern.fullmatch(name)
        file = found and next(iter(db.store.defining(found[1])), None)
        for kind in apps.classes_named(db, file, found[1]) if found and file else ():
            for field in relations(db, kind):
                if _written(db, field, kind, in_query) == written:
                    yield Reverse(field, Object(kind), (kind,))


def _patterns(db: Db) -> dict[str, re.Pattern[str]]:
    """The related names that hold their model's name, each with what it can become."""

    def compiled(text: str) -> re.Pattern[str]:
        parts = _PLACEHOLDER.split(text)
        filled = ((r"\w+" if each == "app_label" else "([a-z0-9]+)") for each in parts[1::2])
        return re.compile("".join(map(operator.add, map(re.escape, parts[::2]), (*filled, ""))))

    def find() -> dict[str, re.Pattern[str]]:
        texts = (each.decode() for file in _naming_files(db) for each in _PATTERNED.findall(db.store.text(file)))
        return {each: compiled(each) for each in sorted(set(texts))}

    return db.store.shared("django related patterns", find)


def patterned_names(db: Db, model: Symbol) -> Iterator[str]:
    """What the related names with placeholders become for a model."""
    folders = [each for each in model.file.path.split("/")[:-1] if each != "models"]
    parts = {"app_label": "".join(folders[-1:]), "class": model.name.lower(), "model_name": model.name.lower()}
    for field in relations(db, model) if _patterns(db) else ():
        for written in {_written(db, field, model, in_query) for in_query in (False, True)} & _patterns(db).keys():
            yield _PLACEHOLDER.sub(lambda found: parts[found[1]], written)


def relations(db: Db, model: Symbol) -> list[Field]:
    members = (each for holder in names.classes_of(db, model) for each in members_of(db, holder))
    found = (field_of(db, each) for each in members)
    return [each for each in found if each and each.relation not in ("", "GenericRelation")]


def _is_migration(file: File) -> bool:
    return "/migrations/" in f"/{file.path}"


_RelatedNames = dict[str, list[tuple[str, Symbol, Symbol, int]]]


def _related_names(db: Db, file: File) -> _RelatedNames:
    """Each with its keyword, its class, its field and its line. It reads one file's syntax, and resolves nothing."""

    def read() -> _RelatedNames:
        found: _RelatedNames = {}
        body, outline = db.body(file), db.outline(file)
        for keyword, use in [(each, use) for each in _ACCESSORS for use in body.uses(each)]:
            index = outline.enclosing(use.line)
            symbol = db.symbol(file, index) if index >= 0 else None
            call, owner = names.assigned(db, symbol), symbol and db.parent(symbol)
            given = argument(call, keyword=keyword) if isinstance(call, Call) else None
            if symbol and owner and isinstance(given, Literal) and given.text.isidentifier():
                found.setdefault(given.text, []).append((keyword, owner, symbol, use.line))
        for option in db.named(file, _DEFAULT):
            meta, given = db.parent(option), names.assigned(db, option)
            owner = meta and db.parent(meta)
            if owner and isinstance(given, Literal) and given.text.isidentifier():
                for symbol in members_of(db, owner):
                    call = names.assigned(db, symbol) if symbol.definition.kind == "field" else None
                    if isinstance(call, Call) and "related_name" not in call.keywords:
                        entry = ("related_name", owner, symbol, option.definition.line)
                        found.setdefault(given.text, []).append(entry)
        return found

    return db.of(file).store.shared(("django related names", file), read)


def _accessor(db: Db, field: Field, name: str, line: int) -> Symbol:
    file, given = field.symbol.file, argument(field.call, 0, "to")
    owner = given.text.rpartition(".")[2] if isinstance(given, Literal) else names.written_name(db, file, given)
    declaring = db.qualified(field.symbol)
    if owner == "self":
        owner = declaring.rpartition(".")[0]
    elif owner in ("AUTH_USER_MODEL", ""):
        user = apps.user(db, file) if owner else UNKNOWN
        owner = user.symbol.name if isinstance(user, Object) else "User"
    return implied(file, name, "field", line, f"{name}: reverse of {declaring}", owner)


def accessors_in(db: Db, file: File) -> Iterator[Symbol]:
    """Each `related_name` defines an attribute of another model."""
    if file.language != "python" or file not in _naming_files(db):
        return
    for name, entries in _related_names(db, file).items():
        fields = ((field_of(db, symbol), line) for _, _, symbol, line in entries)
        yield from (_accessor(db, field, name, line) for field, line in fields if field and field.relation)
