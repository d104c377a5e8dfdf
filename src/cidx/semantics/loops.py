"""What a variable holds when a loop makes it from itself, as in `rows = rows.filter(...)` or `node = node.parent`."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts.expressions import Awaited, Call, Either, Expr, Index, Local, Member, Narrowed
from cidx.facts.files import File
from cidx.semantics.db import Db
from cidx.semantics.values import UNKNOWN, Value, options_of, union

_LONGEST_CHAIN = 12
_MOST_ROUNDS = 3


def fixed_point(db: Db, file: File, variable: Local, assigned: tuple[Expr | None, ...]) -> Value | None:
    """Goes round the loop until no new type comes of it. None if no value is made from the variable.

    Evaluated as written, such a value is a cycle, and so unknown.
    """
    steps = [each for each in assigned if _restarted(db, file, each, variable, None) != each]
    known = tuple(each for each in assigned if each not in steps)
    if not steps or not known:
        return None
    value = union(db.value(file, each) for each in known)
    for _ in range(_MOST_ROUNDS):
        start = Either(known) if len(known) > 1 else known[0]
        made = (_restarted(db, file, each, variable, start) for each in steps)
        new = [each for each in made if not set(options_of(db.value(file, each))) <= set(options_of(value))]
        if not new:
            return value
        known, value = (*known, *new), union((value, *(db.value(file, each) for each in new)))
    return union((value, UNKNOWN))


def _restarted(
    db: Db, file: File, expr: Expr | None, variable: Local, start: Expr | None, left: int = _LONGEST_CHAIN
) -> Expr | None:
    """A chain of members and calls with `start` in the place of the variable at its root. Any other stays as it is."""
    if expr == variable:
        return start

    def again(part: Expr | None) -> Expr | None:
        return _restarted(db, file, part, variable, start, left - 1)

    match expr if left else None:
        case Member() | Index() | Awaited() | Narrowed() as taken:
            return replace(taken, of=again(taken.of))
        case Call() as call:
            return replace(call, callee=again(call.callee))
        case Either(options=options):
            return Either(tuple(_restarted(db, file, each, variable, start, left // 2) for each in options))
        case Local(index=index):
            binding = db.body(file).binding(index)
            if binding.type is None and len(binding.values) == 1:
                changed = again(binding.values[0])
                return expr if changed == binding.values[0] else changed
    return expr
