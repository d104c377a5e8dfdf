"""Where the value of an expression comes from, within its file."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.expressions import Call, Either, Expr, Local, Member, Name, Narrowed, ParameterOf
from cidx.facts.files import File
from cidx.semantics.db import Db

_MOST_PASSED = 24
_HANDED_ON = (Local, Either, Narrowed, Name, Member, ParameterOf)


def origins(db: Db, file: File, expr: Expr | None) -> Iterator[Expr]:
    """Through variables, branches and tests. What is made on the spot comes as its `Local`, which tells it apart."""
    passed = [expr]
    for each in passed:
        if isinstance(each, Local) and (binding := db.body(file).binding(each.index)).type is None:
            earlier = [value for value in binding.values if isinstance(value, _HANDED_ON)]
            if len(earlier) < len(binding.values):
                yield each
        elif isinstance(each, Either | Narrowed):
            earlier = list(each.options if isinstance(each, Either) else (each.of,))  # type: ignore[arg-type]
        else:
            earlier = []
            if each is not None:
                yield each
        passed += [value for value in earlier if value not in passed and len(passed) < _MOST_PASSED]


def indirect_calls(db: Db, file: File) -> list[Call]:
    """The calls of what a variable or a parameter holds, which no use of a name leads to."""
    return db.memo.get(("indirect calls", file), list[Call](), _indirect_calls, db, file)


def _indirect_calls(db: Db, file: File) -> list[Call]:
    body = db.body(file)
    db.memo.steps += body.binding_count // 8
    held = (value for index in range(body.binding_count) for value in body.binding(index).values)
    return [each for each in held if isinstance(each, Call) and each.arguments and not _is_named(each.callee)]


def _is_named(callee: Expr | None) -> bool:
    return callee is None or isinstance(callee, Name | Member)
