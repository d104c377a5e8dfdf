"""The columns of `db/schema.rb`, as definitions."""

from __future__ import annotations

import re

from cidx.facts.expressions import Literal
from cidx.facts.files import File
from cidx.frameworks.blocks import nested_calls
from cidx.frameworks.inflection import pascal, plural, singular, snake
from cidx.frameworks.rails.meaning.classes import ancestors, positional
from cidx.semantics.db import Db
from cidx.semantics.full_names import full_name
from cidx.semantics.values import Symbol, implied

_SCHEMA = re.compile(r"(?:^|/)db/(?:\w+_)?schema\.rb$")
_NOT_COLUMNS = frozenset({"index", "check_constraint", "exclusion_constraint", "unique_constraint", "foreign_key"})
ACCESSORS = (
    "{}?", "{}_was", "{}_changed?", "{}_change", "{}_before_last_save", "{}_before_type_cast", "{}_in_database",
    "{}_previously_changed?", "{}_previously_was", "saved_change_to_{}?", "saved_change_to_{}",
    "will_save_change_to_{}?",
)  # fmt: skip
FINDERS = ("find_by_{}", "find_by_{}!")

Tables = dict[str, dict[str, Symbol]]


def tables_in(db: Db, file: File) -> Tables:
    return db.store.shared(("rails tables", file), lambda: _read(db, file)) if _SCHEMA.search(file.path) else {}


def _read(db: Db, file: File) -> Tables:
    tables: Tables = {}
    lines = db.store.lines(file)
    for table in nested_calls(db, file, db.body(file).names - {"define"} - _NOT_COLUMNS):
        for name in positional(table.call)[:1] if table.name == "create_table" else ():
            owner = pascal(singular(name))
            tables[_squeezed(name)] = {
                column: implied(file, column, "field", each.line, lines[each.line - 1].strip()[:120], owner)
                for each in table.inside
                for column in positional(each.call)[:1]
            }
    return tables


def columns_of(db: Db, model: Symbol) -> dict[str, Symbol]:
    return db.memo.get(("columns", model), dict[str, Symbol](), _columns_of, db, model)


def _columns_of(db: Db, model: Symbol) -> dict[str, Symbol]:
    """A subclass shares the table of its base. Of several schemas, those of the model's own application count."""
    files = db.store.shared("rails schemas", lambda: [each for each in db.store.layout.paths if _SCHEMA.search(each)])
    own = [path for path in files if model.file.path.startswith(path.rpartition("db/")[0])]
    schemas = [
        tables_in(db, db.store.by_path[path]) for path in sorted(own or files, key=lambda each: -each.count("/"))
    ]
    classes = [each for each in ancestors(db, model) if each.definition.kind == "class"]
    names = [name for each in classes for name in _stated_table(db, each)]
    for each in reversed(classes):
        *around, name = map(snake, full_name(db, each))
        names += "_".join((*around, plural(name))), plural(name)
    return next((tables[name] for name in map(_squeezed, names) for tables in schemas if name in tables), {})


def _squeezed(table: str) -> str:
    """An application's acronyms decide where the underscores fall."""
    return table.replace("_", "")


def _stated_table(db: Db, model: Symbol) -> list[str]:
    uses = db.body(model.file).uses("table_name")
    inside = (use for use in uses if db.outline(model.file).enclosing(use.line) == model.index)
    return [use.value.text for use in inside if isinstance(use.value, Literal)]


def accessed(columns: dict[str, Symbol], name: str, forms: tuple[str, ...]) -> Symbol | None:
    """The column of which a name is one of the forms."""
    for before, _, after in (form.partition("{}") for form in forms):
        if (
            name.startswith(before)
            and name.endswith(after)
            and (column := name[len(before) : len(name) - len(after)]) in columns
        ):
            return columns[column]
    return None
