"""What expressions and definitions evaluate to, and what expressions refer to."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts import expressions as syntax
from cidx.facts.expressions import Expr
from cidx.facts.files import File
from cidx.facts.model import EXTENSION, TYPE_KINDS, Flag
from cidx.semantics import calls, containers, loops, members, names, narrowing
from cidx.semantics.db import Db
from cidx.semantics.opaque import Lent
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.signatures import declared_result, parameter_of, result_of
from cidx.semantics.types import apply, instance_of, is_alias, present, variable
from cidx.semantics.values import (
    IMPLIED,
    UNKNOWN,
    UNSURE,
    Access,
    Callable,
    CallSite,
    Foreign,
    Generic,
    Intersection,
    Meaning,
    Module,
    Object,
    Overloaded,
    Symbol,
    Text,
    Type,
    Value,
    defined_by,
    meaning_of,
    union,
)

_NAMING = frozenset({syntax.Name, syntax.Member, syntax.Imported, syntax.Defined})
_ALREADY_VALUES = (syntax.Instance, syntax.Expected, syntax.ParameterOf, syntax.ResultOf)


def plain_value(db: Db, file: File, expr: Expr) -> Value:
    if type(expr) in _NAMING:
        return value_of_meaning(db, db.meaning(file, expr))
    match expr:
        case syntax.Local():
            binding = db.body(file).binding(expr.index)
            is_reassigned = binding.type is None and len(binding.values) > 1
            looped = loops.fixed_point(db, file, expr, binding.values) if is_reassigned else None
            return looped or held(db, file, binding.type, binding.values)
        case syntax.This():
            return this(db, file, expr)
        case syntax.Call():
            return calls.evaluate_call(db, CallSite.of(file, expr))
        case syntax.Instance():
            return db.typed(file, expr.type)
        case syntax.Builtin():
            return Type(Foreign(expr.name))
        case syntax.Literal():
            return Text(expr.text)
        case syntax.Applied():
            return apply(db, db.value(file, expr.generic), tuple(db.typed(file, each) for each in expr.arguments))
        case syntax.Either():
            return union(db.value(file, each) for each in expr.options)
        case syntax.Both():
            return Intersection(tuple(db.value(file, each) for each in expr.parts))
        case syntax.TypeVariable():
            return Type(variable(db, file, expr))
        case syntax.Function():
            return Callable(file, expr)
        case syntax.Collection():
            return Foreign(expr.name, tuple(db.value(file, each) for each in expr.arguments))
        case syntax.Narrowed():
            return narrowing.evaluate(db, file, expr)
        case syntax.Special():
            special = db.profile.specials.get(expr.name)
            return special(db, file, expr) if special else UNKNOWN
        case syntax.Super():
            own = db.value(file, syntax.This(expr.owner))
            return next(iter(db.lineage(own.symbol)), UNKNOWN) if isinstance(own, Object) else UNKNOWN
        case syntax.Expected() | syntax.ParameterOf() | syntax.ResultOf():
            return _from_context(db, file, expr)
        case syntax.Index() | syntax.Element() | syntax.Unpacked() | syntax.Awaited():
            return union(_taken_from(db, each, file, expr) for each in present(db, db.value(file, expr.of)))
    return UNKNOWN


def _from_context(db: Db, file: File, expr: syntax.Expected | syntax.ParameterOf | syntax.ResultOf) -> Value:
    match expr:
        case syntax.Expected():
            call = db.unshared(file, expr.call)
            if not isinstance(call, syntax.Call):
                return UNKNOWN
            return calls.evaluate_expected(db, CallSite.of(file, call), expr.position)
        case syntax.ParameterOf(function=syntax.Defined()):
            return value_of_meaning(db, db.meaning(file, expr))
        case syntax.ParameterOf():
            return parameter_of(db, db.value(file, expr.function), expr.position)
    return union(result_of(db, each) for each in db.signatures(db.value(file, expr.function)))


def _taken_from(db: Db, container: Value, file: File, expr: Expr) -> Value:
    match expr:
        case syntax.Index():
            return containers.index(db, container, db.value(file, expr.key))
        case syntax.Unpacked():
            return containers.unpack(db, container, expr.position)
        case syntax.Awaited():
            return containers.awaited(db, container)
    return containers.element(db, container)


def plain_type(db: Db, file: File, expr: Expr) -> Value:
    """`Instance`, and the expressions that stand for a context, stand for their own type."""
    value = db.value(file, expr)
    return value if isinstance(expr, _ALREADY_VALUES) else instance_of(db, value)


def plain_meaning(db: Db, file: File, expr: Expr) -> Meaning:
    match expr:
        case syntax.Name():
            return names.look_up(db, file, expr)
        case syntax.Member(of=syntax.Super() as parent):
            return _super_member(db, file, parent, Access(expr.name, expr.space, file))
        case syntax.Member():
            found = db.member(db.value(file, expr.of), expr.name, expr.space, file)
            return names.within_space(db, found, expr.space) or UNSURE
        case syntax.Imported():
            return db.imported(file, db.interface(file).imports[expr.index]) or UNSURE
        case syntax.Defined():
            return defined_by([db.symbol(file, expr.index)])
        case syntax.Either():
            return tuple(each for option in expr.options for each in db.meaning(file, option))
        case syntax.ParameterOf(function=syntax.Defined(index=index)):
            return _bare_parameter(db, db.symbol(file, index), expr.position)
        case syntax.Keyword():
            return _keyword(db, file, expr)
    return meaning_of(db.value(file, expr))


def _keyword(db: Db, file: File, expr: syntax.Keyword) -> Meaning:
    """A function's parameter. A constructor's may be a field too, which only the language can say."""
    call = db.unshared(file, expr.call)
    callee = db.value(file, call.callee) if isinstance(call, syntax.Call) else UNKNOWN
    functions = db.signatures(callee) if isinstance(callee, Callable | Overloaded) else ()
    is_parameter = any(each.name == expr.name for function in functions for each in function.function.parameters)
    return meaning_of(Lent()) if is_parameter else UNSURE


def _bare_parameter(db: Db, function: Symbol, position: int) -> Meaning:
    signature = db.shape(function).function
    if signature is None or not 0 <= position < len(signature.parameters):
        return UNSURE
    parameter = signature.parameters[position]
    told = next(filter(None, (plugin.parameter(db, function, parameter.name) for plugin in db.plugins)), ())
    return told or meaning_of(db.profile.parameter(db, function, parameter) or UNKNOWN)


def _super_member(db: Db, file: File, parent: syntax.Super, access: Access) -> Meaning:
    own = db.value(file, syntax.This(parent.owner))
    if not isinstance(own, Object):
        return UNSURE
    lineage = db.lineage(own.symbol)
    if db.profile.overloads_are_distinct and lineage:
        found = members.on(db, lineage[0], access)
    else:
        found = members.first_among(db, own, lineage, access) or members.missing(db, own, access)
    return tuple(replace(each, is_fixed=True) for each in found)


def plain_definition(db: Db, symbol: Symbol) -> Value:
    """Decorators are taken to leave what they decorate as it is."""
    definition, file = symbol.definition, symbol.file
    if symbol.index == IMPLIED:
        return UNKNOWN
    if symbol.index < 0:
        return Module(symbol.name, (file,))
    shape = db.shape(symbol)
    if is_alias(db, symbol):
        aliased, parameters = Type(db.typed(file, shape.type)), db.type_parameters(symbol)
        return Generic(parameters, aliased) if parameters else aliased
    if definition.kind in TYPE_KINDS or definition.kind == "module":
        return Type(Object(symbol))
    if shape.function is not None:
        function = Callable(file, shape.function, symbol)
        return declared_result(db, function) if definition.flags & Flag.PROPERTY else function
    return held(db, file, shape.type, shape.values)


def held(db: Db, file: File, declared: Expr | None, assigned: tuple[Expr | None, ...]) -> Value:
    """What a variable holds: a value of its declared type, or else any that is assigned to it."""
    if declared is not None:
        return db.typed(file, declared)
    if len(assigned) == 1:
        return db.value(file, assigned[0])
    return union(db.value(file, each) for each in assigned)


def this(db: Db, file: File, expr: syntax.This) -> Value:
    """`owner` may be the type, a definition inside it or attached to it, or an extension."""
    for holder in db.enclosing(file, expr.owner):
        definition = holder.definition
        if definition.kind == EXTENSION:
            own = db.typed(file, db.shape(holder).type)
        elif definition.kind in TYPE_KINDS or definition.kind == "module":
            own = db.self_of(holder)
        elif (function := db.shape(holder).function) and function.receiver is not None:
            own = db.typed(file, function.receiver)
        elif owner := db.owner(holder):
            own = db.self_of(owner)
        elif definition.owner:
            break
        else:
            continue
        return Type(own) if expr.static else own
    return UNKNOWN
