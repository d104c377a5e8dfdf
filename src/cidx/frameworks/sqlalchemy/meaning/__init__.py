"""The attributes that mapping gives a class, and the strings that name classes, attributes and columns."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec.structs import replace

from cidx.facts.expressions import Expected
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks import serving, spelt
from cidx.frameworks.sqlalchemy.meaning import models, queries
from cidx.frameworks.sqlalchemy.meaning.models import RELATING, Rows
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.sites import argument_of, calls_named
from cidx.semantics.values import Access, Meaning, Object, Referent, Symbol, Type, Value, defined_by, symbols_in

_OF_OWN_CLASS = ("validates", "UniqueConstraint", "PrimaryKeyConstraint", "Index", "synonym", "association_proxy")
_OF_THE_TARGET = ("ordering_list", "attribute_keyed_dict", "attribute_mapped_collection")
_EXPRESSIONS = ("order_by", "foreign_keys", "remote_side", "primaryjoin", "secondaryjoin")
_PATH = re.compile(r"(?<![\w.])[^\W\d][\w.]*+(?!\s*=[^=])")


def _member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    if isinstance(receiver, Rows):
        return queries.member(receiver, access.name)
    made = receiver.instance if isinstance(receiver, Type) else receiver
    if not isinstance(made, Object) or not models.is_used(db) or not models.is_model(db, made.symbol):
        return None
    field = found[0].symbol if found else None
    if access.name == "query" and (field is None or field.definition.kind == "field"):
        return (Referent(field, Rows(made), "typed", made),)
    if field is None:
        return tuple(_back_references(db, made, access.name)) or None
    if isinstance(receiver, Type):  # a column's expression, not what an instance holds
        return (replace(found[0], value=None), *found[1:])
    held = models.held_by(db, field) if field.definition.kind == "field" else None
    return (replace(found[0], value=held), *found[1:]) if held else None


def _back_references(db: Db, model: Object, name: str) -> Iterator[Referent]:
    def find() -> list[tuple[Symbol, Object, Value]]:
        return [
            each for file in serving.holding(db, "python", ["backref"]) for each in models.back_references(db, file)
        ]

    for symbol, holder, held in db.memo.get(__name__, list[tuple[Symbol, Object, Value]](), find):
        if symbol.name == name and (holder.symbol == model.symbol or db.is_subtype(model.symbol, holder.symbol)):
            yield Referent(symbol, held, "convention", model)


def _defines(db: Db, file: File) -> list[Symbol] | None:
    return None if file.problem else [symbol for symbol, _, _ in models.back_references(db, file)]


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    given = argument_of(db, file, link) if models.is_used(db) else None
    if given is None:
        return None
    function, text, keyword = models.library_name(db, file, given.call.callee), link.text, given.keyword
    around = list(db.enclosing(file, db.outline(file).enclosing(link.line)))
    if around and (keyword == "back_populates" or function in _OF_THE_TARGET):
        relating = models.made_by(db, around[0], RELATING)
        model = models.target_of(db, around[0], relating) if relating else None
        return _attributes(db, [model.symbol] if model else [], text)
    if function in RELATING and keyword in _EXPRESSIONS:
        paths = (each.split(".") for each in _PATH.findall(text))
        named = ((models.models_named(db, file, path[0]), path[1:2]) for path in paths)
        return tuple(each for kinds, rest in named for each in _both(db, kinds, "".join(rest)))
    if function in RELATING and (keyword == "argument" or not (keyword or given.position)):
        return defined_by(models.models_named(db, file, text), "convention")
    is_key = function == "ForeignKey" and not given.position
    if (
        is_key
        or (function, keyword) == ("Field", "foreign_key")
        or (function, given.position) == ("ForeignKeyConstraint", 1)
    ):
        table, _, column = text.rpartition(".")
        return _attributes(db, models.models_of_table(db, table.rpartition(".")[2]), column)
    own = [each for each in around if each.definition.kind == "class"][:1]
    is_own = function in (*_OF_OWN_CLASS, "ForeignKeyConstraint") and not keyword
    if is_own and (function, given.position) not in (("Index", 0), ("association_proxy", 1)):
        return _attributes(db, own, text)
    if given.is_key and getattr(given.call.callee, "name", "") in ("update", "values"):
        rows = db.value(file, getattr(given.call.callee, "of", None))
        return _attributes(db, [rows.model.symbol], text) if isinstance(rows, Rows) else None
    return None


def _phrases(db: Db, file: File) -> Iterator[Link]:
    """The paths in a relationship's expressions, such as `"User.id == Note.user_id"`."""
    for use, call in calls_named(db, file, *RELATING):
        for keyword in (each for each in _EXPRESSIONS if each in call.keywords):
            given = spelt.given(db, file, use, call, None, keyword)
            place = Expected(use.call, len(call.arguments) - len(call.keywords) + call.keywords.index(keyword))
            if given and given.text.lstrip("( \n").startswith(("'", '"')):
                for line, text in enumerate(given.text.split("\n"), given.line):
                    yield from (Link(line, each, place) for each in _PATH.findall(text))


def _attributes(db: Db, kinds: list[Symbol], name: str) -> Meaning:
    return defined_by((each for kind in kinds for each in symbols_in(db.member(Object(kind), name))), "convention")


def _both(db: Db, kinds: list[Symbol], name: str) -> Meaning:
    return (*defined_by(kinds, "convention"), *_attributes(db, kinds, name))


PLUGIN: Plugin[Db] = Plugin(
    name="sqlalchemy",
    member=_member,
    element=queries.element,
    call=queries.call,
    keyword=queries.keyword,
    link=_link,
    phrases=_phrases,
    defines=_defines,
)
