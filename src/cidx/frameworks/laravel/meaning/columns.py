"""The columns that migrations add, as definitions."""

from __future__ import annotations

from cidx.facts.expressions import Literal
from cidx.facts.files import File
from cidx.frameworks.blocks import nested_calls
from cidx.frameworks.inflection import pascal, plural, singular, snake
from cidx.semantics.db import Db
from cidx.semantics.sites import argument
from cidx.semantics.values import Object, Symbol, implied, symbols_in

_TYPES = frozenset(
    """bigIncrements bigInteger binary boolean char date dateTime dateTimeTz decimal double enum float foreignId
    foreignUlid foreignUuid geography geometry id increments integer ipAddress json jsonb longText macAddress
    mediumIncrements mediumInteger mediumText set smallIncrements smallInteger string text time timeTz timestamp
    timestampTz tinyIncrements tinyInteger tinyText ulid unsignedBigInteger unsignedDecimal unsignedInteger
    unsignedMediumInteger unsignedSmallInteger unsignedTinyInteger uuid year""".split()  # noqa: SIM905
)
Tables = dict[str, dict[str, Symbol]]


def is_migration(path: str) -> bool:
    return "/migrations/" in f"/{path.lower()}" and path.endswith(".php")


def tables(db: Db) -> Tables:
    return db.store.shared("laravel tables", lambda: _read(db))


def _read(db: Db) -> Tables:
    """Migrations run in the order of their names. The first line to add or to rename a column defines it."""
    found: Tables = {}
    for path in sorted(filter(is_migration, db.store.layout.paths), key=lambda each: each.rpartition("/")[2]):
        file = db.store.by_path[path]
        if not file.language or file.problem or "Schema" not in db.body(file).names:
            continue
        outline = db.outline(file)
        for table in nested_calls(db, file, ("create", "table", "renameColumn", *_TYPES)):
            name, method = argument(table.call, 0), outline.enclosing(table.line)
            if isinstance(name, Literal) and not outline.qualified(method).endswith("down"):
                for each in table.inside:
                    column = argument(each.call, int(each.name == "renameColumn"))
                    if isinstance(column, Literal) and each.name not in ("create", "table"):
                        signature = db.store.lines(file)[each.line - 1].strip()[:120]
                        symbol = implied(file, column.text, "field", each.line, signature, pascal(singular(name.text)))
                        found.setdefault(name.text, {}).setdefault(column.text, symbol)
    return found


def defined_in(db: Db, file: File) -> list[Symbol]:
    found = tables(db).values() if is_migration(file.path) else ()
    return [each for table in found for each in table.values() if each.file == file]


def columns_of(db: Db, model: Symbol) -> dict[str, Symbol]:
    stated = (db.shape(each).values for each in symbols_in(db.member(Object(model), "table")) if not each.file.store)
    names = (values[0].text for values in stated if values and isinstance(values[0], Literal))
    return tables(db).get(next(names, plural(snake(model.name))), {})
