"""Where the value of an expression comes from, within its file."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.codec import Body
from cidx.facts.expressions import Call, Defined, Either, Expr, Local, Member, Name, Narrowed, Parameter, ParameterOf
from cidx.facts.files import File
from cidx.semantics.db import Db
from cidx.semantics.values import Symbol

_MOST_PASSED = 24
_BINDINGS_PER_STEP = 8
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


def named_parameter(db: Db, file: File, expr: Expr | None) -> tuple[Symbol, Parameter] | None:
    """The function of the repository that an expression is a bare parameter of, and that parameter."""
    if not isinstance(expr, ParameterOf) or not isinstance(expr.function, Defined) or file.store:
        return None
    function = db.symbol(file, expr.function.index)
    signature = db.shape(function).function
    if signature is None or not 0 <= expr.position < len(signature.parameters):
        return None
    return function, signature.parameters[expr.position]


def indirect_calls(db: Db, file: File) -> list[Call]:
    """The calls of what a variable or a parameter holds, which no use of a name leads to."""
    return db.memo.get(("indirect calls", file), list[Call](), _indirect_calls, db, file)


def _indirect_calls(db: Db, file: File) -> list[Call]:
    """They follow from the file alone, so queries share them. Each pays the steps, to answer as the first did."""
    body = db.body(file)
    db.memo.steps += body.binding_count // _BINDINGS_PER_STEP
    made = (call for _, call in _all_calls(body) if call.callee and not isinstance(call.callee, Name | Member))
    return db.store.shared((__name__, file), lambda: list(made))


def calls_in(db: Db, file: File) -> list[tuple[Local, Call]]:
    """All that have arguments, each with its slot."""
    return db.memo.get(("calls in", file), list[tuple[Local, Call]](), _calls_in, db, file)


def _calls_in(db: Db, file: File) -> list[tuple[Local, Call]]:
    body = db.body(file)
    db.memo.steps += body.binding_count // _BINDINGS_PER_STEP
    return list(_all_calls(body))


def _all_calls(body: Body) -> Iterator[tuple[Local, Call]]:
    held = ((index, value) for index in range(body.binding_count) for value in body.binding(index).values)
    yield from ((Local(index), each) for index, each in held if isinstance(each, Call) and each.arguments)
