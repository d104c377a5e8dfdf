"""Mapped classes, their tables, and what their relationships lead to."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import Final

from cidx.facts.expressions import Applied, Call, Expr, Literal, Member
from cidx.facts.files import File
from cidx.frameworks import serving, spelt
from cidx.frameworks.decorated import is_kind
from cidx.frameworks.inflection import snake
from cidx.semantics.db import Db
from cidx.semantics.ownership import members_of
from cidx.semantics.qualified import inherits, qualified_name
from cidx.semantics.sites import argument, calls_named
from cidx.semantics.values import UNKNOWN, Foreign, Object, Symbol, Type, Unknown, Value, implied, options_of, union

PACKAGES: Final = ("sqlalchemy", "flask_sqlalchemy", "sqlmodel")
RELATING: Final = ("relationship", "Relationship", "dynamic_loader")
_MAPPING = ("Column", "mapped_column", *RELATING)
_EXTENSION = ("flask_sqlalchemy.SQLAlchemy", "flask_sqlalchemy.extension.SQLAlchemy")
_WRAPPERS, _LAZY_WRAPPERS = ("Mapped",), ("WriteOnlyMapped", "DynamicMapped")


class Rows(Value, frozen=True):
    """A query, a statement or a result, whose rows are of one model."""

    model: Object
    is_tupled: bool = False  # each row holds the model, as those of `execute` do


def is_used(db: Db) -> bool:
    return serving.is_used(db, "python", PACKAGES)


def library_name(db: Db, file: File, written: Expr | None) -> str:
    """The last name of something of the library's, which Flask's `db` has as attributes too. Otherwise empty."""
    written = db.unshared(file, written)
    for each in options_of(db.value(file, written)):
        if (name := qualified_name(db, each)).partition(".")[0] in PACKAGES:
            return written.name if isinstance(written, Member) else name.rpartition(".")[2]
    is_passed_on = isinstance(written, Member) and is_kind(db, file, db.value(file, written.of), _EXTENSION)
    return written.name if is_passed_on and isinstance(written, Member) else ""


def made_by(db: Db, field: Symbol, names: tuple[str, ...]) -> Call | None:
    """The call that a field is assigned, if it is of one of these functions of the library."""
    values = db.shape(field).values if field.definition.kind == "field" else ()
    call = db.unshared(field.file, values[0]) if values else None
    return call if isinstance(call, Call) and library_name(db, field.file, call.callee) in names else None


def declared(db: Db, field: Symbol) -> tuple[Value, bool] | None:
    """What `Mapped[...]` says that a field holds, and whether that is loaded by a query of its own."""
    written = db.unshared(field.file, db.shape(field).type)
    name = library_name(db, field.file, written.generic) if isinstance(written, Applied) else ""
    if not isinstance(written, Applied) or name not in (*_WRAPPERS, *_LAZY_WRAPPERS) or not written.arguments:
        return None
    return db.typed(field.file, written.arguments[0]), name in _LAZY_WRAPPERS


def is_model(db: Db, kind: Symbol) -> bool:
    def find() -> bool:
        own = (each for each in members_of(db, kind) if each.definition.kind == "field")
        return (
            any(made_by(db, each, _MAPPING) or declared(db, each) for each in own)
            or any(library_name(db, kind.file, each) == "Model" for each in db.shape(kind).bases)
            or inherits(db, kind, "sqlmodel.SQLModel")
            or any(is_model(db, each.symbol) for each in db.bases(kind) if isinstance(each, Object))
        )

    return kind.definition.kind == "class" and not kind.file.store and db.memo.get((__name__, kind), False, find)


def model_in(db: Db, value: Value) -> Object | None:
    """The model, if the value is its class."""
    made = (each.instance for each in options_of(value) if isinstance(each, Type))
    return next((each for each in made if isinstance(each, Object) and is_model(db, each.symbol)), None)


def models_named(db: Db, file: File, name: str) -> list[Symbol]:
    """The registry knows a class by its name, which a module's may qualify. Of several, the nearest is taken."""
    module, _, last = name.rpartition(".")
    found = [each for each in db.definitions(last, file) if is_model(db, each)]
    found = [each for each in found if qualified_name(db, Object(each)).endswith(f"{module}.{last}")]
    nearness = {each: len(posixpath.commonpath([each.file.path, file.path])) for each in found}
    return [each for each in found if nearness[each] == max(nearness.values())]


def models_of_table(db: Db, table: str) -> list[Symbol]:
    def find() -> dict[str, list[Symbol]]:
        found: dict[str, list[Symbol]] = {}
        for file in serving.holding(db, "python", (*_MAPPING, "__tablename__", "Mapped", "SQLModel")):
            kinds = (
                db.symbol(file, at) for at, each in enumerate(db.outline(file).definitions) if each.kind == "class"
            )
            for kind in (each for each in kinds if is_model(db, each)):
                named = [each for field in db.own_members(kind, "__tablename__") for each in db.shape(field).values]
                told = [each.text for each in named if isinstance(each, Literal)]
                for name in told or {kind.name.lower(), snake(kind.name)}:
                    found.setdefault(name, []).append(kind)
        return found

    return db.memo.get((__name__, "tables"), dict[str, list[Symbol]](), find).get(table, [])


def target_of(db: Db, field: Symbol, call: Call) -> Object | None:
    """The model at the other end of a relationship, by its argument or else by its annotation."""
    named = argument(call, 0, "argument")
    if isinstance(named, Literal):
        found = models_named(db, field.file, named.text)
        return Object(found[0]) if len(found) == 1 else None
    if named is not None:
        value = db.value(field.file, named)
        results = [db.value(each.file, one) for each in db.signatures(value) for one in each.function.results]
        return model_in(db, value) or model_in(db, union(results))
    held = (declared(db, field) or (db.typed(field.file, db.shape(field).type), False))[0]
    parts = (each for one in options_of(held) for each in (one.arguments if isinstance(one, Foreign) else (one,)))
    if model := next((each for each in parts if isinstance(each, Object)), None):
        return model
    line = db.store.lines(field.file)[field.definition.line - 1].partition("=")[0]
    quoted = re.search(r"""["'](?:\w+\[)?(\w+)""", line)  # a class that the file need not import
    found = models_named(db, field.file, quoted[1]) if quoted else []
    return Object(found[0]) if len(found) == 1 else None


def _related(model: Object, call: Call | None) -> Value:
    """Only the keys say whether there is one row or many, so it is read as either."""
    is_lazy = call is not None and argument(call, None, "lazy") in (Literal("dynamic"), Literal("write_only"))
    return Rows(model) if is_lazy else union((model, Foreign("list", (model,))))


def held_by(db: Db, field: Symbol) -> Value | None:
    """What an instance has in a mapped field, where its declaration alone does not tell."""
    call, told = made_by(db, field, RELATING), declared(db, field)
    model = target_of(db, field, call) if call else None
    if model and (told[1] if told else isinstance(_related(model, call), Rows)):
        return Rows(model)
    is_told = db.shape(field).type is not None and model in _parts(told[0] if told else db.value_of(field))
    if model and not is_told:
        return _related(model, call)
    if told:
        return told[0]
    return UNKNOWN if call and not model else None


def _parts(value: Value) -> list[Value]:
    known = (each for each in options_of(value) if not isinstance(each, Unknown))
    return [part for each in known for part in (each, *getattr(each, "arguments", ()))]


def back_references(db: Db, file: File) -> Iterator[tuple[Symbol, Object, Value]]:
    """Each attribute that a `backref` adds, with the model that gets it and what it holds."""
    for use, call in calls_named(db, file, *RELATING) if "backref" in db.body(file).names else ():
        written = db.unshared(file, argument(call, None, "backref"))
        name = argument(written, 0, "name") if isinstance(written, Call) else written
        around = list(db.enclosing(file, db.outline(file).enclosing(use.line)))
        if isinstance(name, Literal) and len(around) > 1 and made_by(db, around[0], RELATING):
            model, given = target_of(db, around[0], call), spelt.given(db, file, use, call, None, "backref")
            if model and given:
                line = given.line + given.text.partition(name.text)[0].count("\n")
                symbol = implied(file, name.text, "field", line, f"backref {name.text}", model.symbol.name)
                yield symbol, model, _related(Object(around[1]), written if isinstance(written, Call) else None)
