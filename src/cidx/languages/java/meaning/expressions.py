"""Java's own expressions: names in their spaces, method references, patterns and arithmetic."""

from __future__ import annotations

from typing import Final

from msgspec.structs import replace

from cidx.facts import expressions as syntax
from cidx.facts.expressions import Expr, Member, Name, Space, Special
from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.languages.java import vocabulary as java
from cidx.languages.java.meaning import scopes
from cidx.languages.java.meaning.conversions import BOXES, UNBOXED, WIDENING, MethodReference
from cidx.languages.java.meaning.members import STRING
from cidx.languages.java.meaning.scopes import only
from cidx.semantics.conversions import fit
from cidx.semantics.db import Db
from cidx.semantics.evaluation import plain_meaning
from cidx.semantics.opaque import OPAQUE, Lent
from cidx.semantics.overloads import most_specific_for
from cidx.semantics.ownership import members_of
from cidx.semantics.referents import value_of_meaning, value_of_referent
from cidx.semantics.signatures import parameter_types
from cidx.semantics.types import instance_of
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Callable,
    Fit,
    Foreign,
    Library,
    Meaning,
    Object,
    Referent,
    Type,
    Value,
    meaning_of,
    union,
)

_LIMITS = frozenset({"MAX_VALUE", "MIN_VALUE", "NaN", "POSITIVE_INFINITY", "NEGATIVE_INFINITY"})


def refer(db: Db, file: File, expr: Expr) -> Meaning | None:
    match expr:
        case Name():
            return scopes.look_up(db, file, expr)
        case Member():
            found = plain_meaning(db, file, replace(expr, space=Space.ANY))
            types = only(db, found, Space.TYPE) if expr.space == Space.VALUE else ()
            return only(db, found, expr.space) or types or meaning_of(Lent())
        case Special(java.CAPTURED, (syntax.Local() as local, Name() as inner, syntax.Defined(outermost))):
            captured = Referent(
                value=db.value(file, local), declared_at=(file, db.body(file).binding(local.index).line)
            )
            return scopes.inner_field(db, file, inner, outermost) or (captured,)
        case Special(java.QUALIFIED, (syntax.Literal(dotted),)):
            return scopes.qualified(db, file, dotted)
        case Special(java.CASE_LABEL, (Member() as member, Name() as label)):
            subject = db.value(file, member.of)
            if isinstance(subject, Object):
                return only(db, db.member(subject, label.name), Space.VALUE) or UNSURE
            return scopes.find(db, file, label, Space.VALUE) or db.member(subject, label.name)
        case Special(java.REFERENCED, (Member() as member, expected)):
            return _referenced(db, file, member, expected)
    return None


def _referenced(db: Db, file: File, member: Member, expected: Expr | None) -> Meaning:
    """The overloads that `A::b` may name. With a type before the colons, the first argument may be the receiver."""
    meaning = db.meaning(file, member)
    wanted = db.signatures(db.value(file, expected)) if len(meaning) > 1 else ()
    if len(wanted) != 1:
        return meaning
    arguments = parameter_types(db, wanted[0])
    before = db.value(file, member.of)
    is_unbound, holder = isinstance(before, Type), instance_of(db, before)
    values = {value_of_referent(db, each): each for each in meaning}
    chosen: list[Callable] = []
    for is_static, passed in ((True, arguments), (False, arguments[is_unbound:])):
        options = [each for each in values if isinstance(each, Callable) and _is_static(each) == is_static]
        if is_static or not is_unbound or (arguments and fit(db, holder, arguments[0]) is not Fit.NO):
            chosen += most_specific_for(db, options, passed)
    return tuple(values[each] for each in chosen) or meaning


def _is_static(function: Callable) -> bool:
    return function.symbol is not None and bool(function.symbol.definition.flags & Flag.STATIC)


def evaluate(db: Db, file: File, expr: Expr) -> Value | None:
    if isinstance(expr, Name | Member) and expr.space == Space.VALUE:
        return _named(db, file, expr)
    return STRING if isinstance(expr, syntax.Literal) else None


def _named(db: Db, file: File, expr: Expr) -> Value:
    """The JDK's constants that are passed to overloads have types: `Long.MAX_VALUE`, `Boolean.TRUE`, `Locale.US`."""
    value = value_of_meaning(db, db.meaning(file, expr))
    if isinstance(value, Library):
        holder, _, name = value.name.partition(".")
        if holder in UNBOXED and name in _LIMITS:
            return Foreign(UNBOXED[holder])
        if holder in UNBOXED and name == "TYPE":
            return Foreign("Class")
        if name.isupper() and holder in ("Boolean", "Locale", "BigInteger", "BigDecimal", "Duration"):
            return Foreign(holder)
    return value


def _arithmetic(db: Db, file: File, expr: Special) -> Value:
    operands = [db.value(file, each) for each in expr.operands]
    if STRING in operands:
        return STRING
    names = [UNBOXED.get(each.name, each.name) if isinstance(each, Foreign) else "" for each in operands]
    if "boolean" in names:
        return Foreign("boolean")
    if not all(name in BOXES for name in names):
        return OPAQUE
    return Foreign(max((name for name in ("int", *names) if name in WIDENING), key=WIDENING.index))


def _component(db: Db, file: File, expr: Special) -> Value:
    written, position = expr.operands
    record = db.typed(file, written)
    if not isinstance(record, Object) or not isinstance(position, syntax.Literal):
        return UNKNOWN
    components = [each for each in members_of(db, record.symbol) if each.definition.flags & java.COMPONENT]
    wanted = components[int(position.text) :][:1]
    return union(value_of_referent(db, Referent(each, None, "typed", record, record)) for each in wanted)


def _method_reference(db: Db, file: File, expr: Special) -> Value:
    return MethodReference(file, expr.operands[0])


SPECIALS: Final = {
    java.CAPTURED: _named,
    java.QUALIFIED: _named,
    java.CASE_LABEL: _named,
    java.REFERENCED: _named,
    java.METHOD_REFERENCE: _method_reference,
    java.ARITHMETIC: _arithmetic,
    java.COMPONENT_OF: _component,
}
