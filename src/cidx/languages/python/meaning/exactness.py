"""Whether an object is known to be of one class and of no subclass, so that no override can run in a method's place."""

from __future__ import annotations

from cidx.facts.expressions import Call, Either, Expr, Local, Member, Narrowed, This
from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.languages.python.meaning.classes import defined, metaclass
from cidx.languages.python.meaning.writes import may_land_on, writes_to
from cidx.languages.python.vocabulary import NONE
from cidx.semantics.ancestry import is_open
from cidx.semantics.db import Db
from cidx.semantics.flow.view import relatives
from cidx.semantics.values import Object, Symbol

_DEEPEST = 4


def is_exact(db: Db, file: File, expr: Expr | None, depth: int = _DEEPEST) -> bool:
    """Whether every value that it can have comes straight from a call of a class by its name."""
    if expr == NONE:
        return True
    match expr if depth else None:
        case Call(callee=callee):
            made = db.meaning(file, callee)
            return bool(made) and all(each.symbol and _makes_itself(db, each.symbol, each.receiver) for each in made)
        case Local(index=index):
            binding = db.body(file).binding(index)
            return binding.type is None and _are_exact(db, file, binding.values, depth)
        case Either(options=options):
            return _are_exact(db, file, options, depth)
        case Narrowed(of=whole):
            return is_exact(db, file, whole, depth - 1)
        case Member(of=This(static=False)) if len(found := db.meaning(file, expr)) == 1 and (field := found[0].symbol):
            shape = db.shape(field)
            return (
                bool(field.definition.flags & Flag.ASSIGNED)
                and shape.type is None
                and _are_exact(db, field.file, shape.values, depth)
                and db.memo.get(("set by its class alone", field), False, _is_set_by_its_class_alone, db, field)
            )
    return False


def _are_exact(db: Db, file: File, values: tuple[Expr | None, ...], depth: int) -> bool:
    """A variable that is only ever None is filled in somewhere else."""
    return any(each != NONE for each in values) and all(is_exact(db, file, each, depth - 1) for each in values)


def _makes_itself(db: Db, symbol: Symbol, holder: object) -> bool:
    """`__new__`, a metaclass or a decorator may hand out a subclass, and a subclass may replace an inner class."""
    if symbol.definition.kind != "class" or holder is not None or db.shape(symbol).decorators or is_open(db, symbol):
        return False
    maker = metaclass(db, Object(symbol))
    return not defined(db, Object(symbol), "__new__") and not (
        isinstance(maker, Object) and defined(db, maker, "__call__")
    )


def _is_set_by_its_class_alone(db: Db, field: Symbol) -> bool:
    """No class that its objects can have defines it again, and nothing outside may write to it."""
    owner = db.owner(field)
    if owner is None or (kin := relatives(db, owner)) is None:
        return False
    if any(db.own_members(each, field.name) for each in kin - {owner}):
        return False
    return not any(may_land_on(db, each, kin) for each in writes_to(db, field.name, field.file))
