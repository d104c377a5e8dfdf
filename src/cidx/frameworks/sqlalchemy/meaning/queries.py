"""What queries, statements and sessions give. A session needs no type: being handed a model or a statement tells."""

from __future__ import annotations

from cidx.facts.expressions import Call, Expr, Member
from cidx.facts.files import File
from cidx.frameworks.sqlalchemy.meaning.models import Rows, is_used, library_name, model_in
from cidx.semantics.db import Db
from cidx.semantics.types import present
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Callable,
    CallSite,
    Foreign,
    Library,
    Meaning,
    Overloaded,
    Referent,
    Type,
    Value,
    options_of,
    union,
    with_confidence,
)

_STARTING = ("select", "update", "delete", "insert")
_KEEPING = frozenset({
    "filter", "filter_by", "where", "order_by", "group_by", "having", "limit", "offset", "slice", "join", "outerjoin",
    "options", "distinct", "unique", "union", "union_all", "select_from", "execution_options", "with_for_update",
    "populate_existing", "yield_per", "params", "values", "select", "returning", "paginate",
})  # fmt: skip
_GIVING_A_ROW = frozenset(
    ["first", "one", "one_or_none", "fetchone", "get", "get_or_404", "first_or_404", "one_or_404"]
)
_GIVING_THE_MODEL = frozenset({"scalar", "scalar_one", "scalar_one_or_none"})
_GIVING_A_LIST = frozenset({"all", "fetchall", "fetchmany"})
_METHODS = _KEEPING | _GIVING_A_ROW | _GIVING_THE_MODEL | _GIVING_A_LIST | {"scalars", "count", "update", "delete"}
_BY_KEY = ("get", "get_one", "get_or_404")
_RUNNING = frozenset(
    ["execute", "stream", "scalars", "stream_scalars", "exec", "paginate", "scalar", "first_or_404", "one_or_404"]
)


def member(rows: Rows, name: str) -> Meaning:
    """Any other may be a method of the project's own class of queries."""
    if name == "items":  # of a page
        return (Referent(value=Foreign("list", (rows.model,)), receiver=Foreign("flask_sqlalchemy.Pagination")),)
    return (Referent(value=Library(f"sqlalchemy.orm.Query.{name}")),) if name in _METHODS else UNSURE


def element(db: Db, container: Value) -> Value | None:
    if not isinstance(container, Rows):
        return None
    return Foreign("tuple", (container.model,)) if container.is_tupled else container.model


def _is_written_here(callee: Value) -> bool:
    functions = (each.options[0] if isinstance(each, Overloaded) else each for each in options_of(callee))
    return any(isinstance(each, Callable) and not each.file.store for each in functions)


def call(db: Db, callee: Value, site: CallSite) -> Value | None:
    written = db.unshared(site.file, site.callee)
    name = getattr(written, "name", "")
    if (name not in _METHODS and name not in (*_RUNNING, *_STARTING, *_BY_KEY, "query")) or not is_used(db):
        return None
    if isinstance(written, Member) and (queried := _rows_in(db, site.file, written.of)):
        return union(_result(db, each, name) for each in queried)
    if not site.arguments or _is_written_here(callee):
        return None
    first = db.value(site.file, site.arguments[0])
    if name in _RUNNING:
        results = [_run(db, each, name) for each in present(db, first) if isinstance(each, Rows)]
        return union(results) if results else None
    model = model_in(db, first) if name in (*_STARTING, *_BY_KEY, "query") else None
    if model is None or (name in _STARTING and not library_name(db, site.file, written)):
        return None
    return model if name in _BY_KEY else Rows(model, len(site.arguments) > 1) if name == "query" else Rows(model)


def _rows_in(db: Db, file: File, written: Expr | None) -> list[Rows]:
    return [each for each in present(db, db.value(file, written)) if isinstance(each, Rows)]


def _run(db: Db, statement: Rows, method: str) -> Value:
    if method in ("scalar", "first_or_404", "one_or_404"):
        return statement.model
    return Rows(statement.model, method in ("execute", "stream"))


def _result(db: Db, rows: Rows, method: str) -> Value:
    if method in _KEEPING or method == "scalars":
        return Rows(rows.model, rows.is_tupled and method != "scalars")
    row = element(db, rows) or UNKNOWN
    if method in _GIVING_A_LIST:
        return Foreign("list", (row,))
    return row if method in _GIVING_A_ROW else rows.model if method in _GIVING_THE_MODEL else UNKNOWN


def keyword(db: Db, callee: Value, site: CallSite, name: str) -> Meaning | None:
    """Those of `filter_by` and `values` are the model's attributes, and so are those of its constructor."""
    written = db.unshared(site.file, site.callee)
    if isinstance(written, Member) and written.name in ("filter_by", "values"):
        models = [_filtered(db, site.file, written, each) for each in _rows_in(db, site.file, written.of)]
    else:
        model = model_in(db, callee) if isinstance(callee, Type) and is_used(db) else None
        parameters = (each.name for one in db.signatures(callee) for each in one.function.parameters) if model else ()
        models = [model] if model and name not in parameters else []
    found = tuple(each for model in models for each in db.member(model, name) if each.symbol)
    return with_confidence(found, "convention") or None


def _filtered(db: Db, file: File, method: Member, rows: Rows) -> Value:
    """After a join, `filter_by` is about what was joined last."""
    before = db.unshared(file, method.of)
    for _ in range(20):
        if not isinstance(before, Call) or not isinstance(before.callee, Member):
            break
        if before.callee.name in ("join", "outerjoin") and before.arguments and method.name == "filter_by":
            return model_in(db, db.value(file, before.arguments[0])) or UNKNOWN
        before = db.unshared(file, before.callee.of)
    return rows.model
