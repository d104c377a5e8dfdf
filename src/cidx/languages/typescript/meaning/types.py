"""Type expressions. They have a namespace and a grammar of their own, so they are never read as values first."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts import expressions as syntax
from cidx.facts.expressions import Expr
from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS, Flag
from cidx.languages.typescript.meaning.values import ANYTHING, Computed, Constructing, Mapped, Record
from cidx.languages.typescript.vocabulary import ANY, Form
from cidx.semantics.ancestry import written_bases
from cidx.semantics.db import Db
from cidx.semantics.generics import bind, substitute
from cidx.semantics.types import is_alias, present, variable
from cidx.semantics.values import (
    UNKNOWN,
    CallSite,
    Foreign,
    Generic,
    Intersection,
    Library,
    Object,
    Symbol,
    Type,
    Value,
    Variable,
    symbols_in,
    union,
)

_NAMING = (syntax.Name, syntax.Member, syntax.Imported, syntax.Defined)
_OF_VALUES = (syntax.Call, syntax.Instance, syntax.Narrowed, syntax.ParameterOf, syntax.Local, type(None))


def evaluate(db: Db, file: File, expr: Expr) -> Value:
    match expr:
        case syntax.Applied(generic=syntax.Builtin(name=name)):
            return Foreign(name, tuple(db.typed(file, each) for each in expr.arguments))
        case syntax.Applied():
            return _named(db, file, db.unshared(file, expr.generic), expr.arguments)
        case syntax.Builtin():
            return ANYTHING if expr == ANY else Foreign(expr.name)
        case syntax.Either():
            return union(db.typed(file, each) for each in expr.options)
        case syntax.Both():
            return Intersection(tuple(db.typed(file, each) for each in expr.parts))
        case syntax.TypeVariable():
            return _variable(db, file, expr)
        case syntax.Literal() | syntax.Function():
            return db.value(file, expr)
        case syntax.Special():
            return _special(db, file, expr)
        case syntax.Local() if not isinstance(shared := db.unshared(file, expr), _OF_VALUES):
            return db.typed(file, shared)
    return _named(db, file, expr, ())


def _variable(db: Db, file: File, declared: syntax.TypeVariable) -> Variable:
    found = variable(db, file, declared)
    return found if declared.bound else replace(found, bound=ANYTHING)


def parameters(db: Db, symbol: Symbol) -> tuple[Variable, ...]:
    return tuple(_variable(db, symbol.file, each) for each in db.shape(symbol).type_variables)


def _named(db: Db, file: File, name: Expr | None, written: tuple[Expr | None, ...]) -> Value:
    meaning = db.meaning(file, name) if isinstance(name, _NAMING) else ()
    symbols = [each for each in symbols_in(meaning) if each.definition.kind in TYPE_KINDS]
    value = UNKNOWN if symbols else db.value(file, name)
    if not symbols and not isinstance(value, Library):
        if any(each.holder and each.holder.symbol.definition.kind == "enum" for each in meaning):
            return value
        return db.call(Constructing(value), CallSite(file, type_arguments=written))  # after `extends` or `instanceof`
    arguments = tuple(db.typed(file, each) for each in written)
    if isinstance(value, Library):
        return Foreign(value.name, arguments)
    symbol = min(symbols, key=lambda each: each.definition.kind != "class")
    if symbol.definition.flags & Flag.ANONYMOUS and not arguments:
        return Object(symbol, db.type_parameters(symbol))
    if not is_alias(db, symbol):
        return Object(symbol, arguments)
    alias = db.value_of(symbol)
    if isinstance(alias, Generic):
        alias = substitute(alias.type, bind(alias.parameters, arguments))
    return alias.instance if isinstance(alias, Type) else UNKNOWN


def _special(db: Db, file: File, expr: syntax.Special) -> Value:
    first = expr.operands[0] if expr.operands else None
    match expr.name:
        case Form.CONDITIONAL | Form.KEYOF | Form.LOOKUP:
            return Computed(file, expr)
        case Form.TYPEOF:
            return db.value(file, first)
        case Form.MAPPED:
            return Mapped(file, expr)
        case Form.OBJECT:
            return Record(file, expr)
        case Form.PREDICATE | Form.CONSTRUCTOR:
            return Foreign(expr.name, (db.typed(file, first),))
        case Form.THIS if isinstance(first, syntax.Defined):
            return db.self_of(db.symbol(file, first.index))
    return UNKNOWN


def bases(db: Db, symbol: Symbol) -> tuple[Value, ...]:
    """A base may be computed, and give an intersection."""
    found: list[Value] = []
    pending, seen = list(written_bases(db, symbol)), set[Value]()
    while pending:
        for base in present(db, pending.pop(0)):
            if not isinstance(base, Intersection):
                found.append(base)
            elif base not in seen:
                seen.add(base)
                pending[:0] = base.parts
    return tuple(found)
