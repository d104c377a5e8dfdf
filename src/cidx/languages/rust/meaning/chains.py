"""Members read straight from what a library returns, as in `regex::escape(text).len()`.

A receiver's type must be known where its member is read, so nothing later can make it one of ours. A variable in
between ends that argument, and so does handing the library anything that may be ours.
"""

from __future__ import annotations

from cidx.facts.expressions import Call, Expr, Local, Member, Name, Special
from cidx.facts.files import File
from cidx.languages.rust.vocabulary import TRIED
from cidx.semantics import evaluation
from cidx.semantics.db import Db
from cidx.semantics.values import UNSURE, Foreign, Library, Meaning, Referent, Value


def refer(db: Db, file: File, expr: Expr) -> Meaning | None:
    if not isinstance(expr, Member):
        return None
    meaning = evaluation.plain_meaning(db, file, expr)
    if meaning != UNSURE or not (origin := _origin(db, file, expr.of)):
        return meaning
    return (Referent(value=Library(f"{origin}.{expr.name}"), receiver=Foreign(origin)),)


def _origin(db: Db, file: File, expr: Expr | None) -> str:
    """The name of the library's call that an expression is, if that was given nothing of ours."""
    if isinstance(expr, Local) and not db.body(file).binding(expr.index).line:
        expr = db.unshared(file, expr)
    if isinstance(expr, Special) and expr.name == TRIED:
        return _origin(db, file, expr.operands[0])
    if (
        not isinstance(expr, Call)
        or expr.type_arguments
        or not isinstance(db.unshared(file, expr.callee), Member | Name)
    ):
        return ""
    match db.meaning(file, db.unshared(file, expr.callee)):
        case (Referent(symbol=None, value=Library(name=name), receiver=receiver),):
            given = (db.value(file, each) for each in expr.arguments)
            return f"{name}()" if (receiver is None or _is_plain(receiver)) and all(map(_is_plain, given)) else ""
    return ""


def _is_plain(value: Value) -> bool:
    return isinstance(value, Foreign) and all(map(_is_plain, value.arguments))
