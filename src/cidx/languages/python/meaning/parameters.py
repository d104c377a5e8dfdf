"""What a parameter with no annotation is sure to hold. What callers merely happen to pass is left to flow."""

from __future__ import annotations

from cidx.facts.expressions import Defined, Parameter, Passing, Spread
from cidx.facts.model import Flag
from cidx.languages.python.meaning.classes import inherited_parameter
from cidx.languages.python.meaning.docstrings import documented
from cidx.languages.python.meaning.visitors import visited
from cidx.semantics.db import Db
from cidx.semantics.sites import argument
from cidx.semantics.values import Foreign, Object, Symbol, Text, Value, union

_MOST_CALLS = 12


def parameter(db: Db, function: Symbol, taken: Parameter) -> Value | None:
    return (
        inherited_parameter(db, function, taken)
        or (None if taken.variadic else documented(db, function, taken.name))
        or (visited(db, function) if _position(db, function, taken) == 0 else None)
        or _from_every_call(db, function, taken)
    )


def _position(db: Db, function: Symbol, taken: Parameter) -> int | None:
    signature = db.shape(function).function
    return signature.parameters.index(taken) if signature and taken.passing != Passing.BY_NAME else None


def _from_every_call(db: Db, function: Symbol, taken: Parameter) -> Value | None:
    """A nested function that is only ever called, by its name, has no callers out of sight. All must agree."""
    definition, file = function.definition, function.file
    around = db.parent(function) if definition.flags & Flag.LOCAL and definition.kind == "function" else None
    if around is None or taken.variadic or db.shape(function).decorators:
        return None
    body, position = db.body(file), _position(db, function, taken)
    lines = range(around.definition.start_line, around.definition.end_line + 1)
    uses = [use for use in body.uses(function.name) if use.line in lines]
    if not uses or len(uses) > _MOST_CALLS or any(line in lines for line in body.bound_lines(function.name)):
        return None
    given = []
    for use in uses:
        call = body.call_of(use) if use.target == Defined(function.index) else None
        if call is None or any(isinstance(each, Spread) for each in call.arguments):
            return None
        given.append(db.value(file, argument(call, position, taken.name)))
    value = union(Foreign("str") if isinstance(each, Text) else each for each in given)
    is_plain = isinstance(value, Foreign) and not value.arguments  # an empty container may be filled in there
    return value if isinstance(value, Object) or is_plain else None
