"""Which definitions a use can mean in Rust, by its form."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts.expressions import Member, Name, Space
from cidx.facts.files import File
from cidx.facts.model import CALL, CALLABLE_KINDS, TYPE_KINDS, Use
from cidx.languages.rust.meaning import impls, library
from cidx.languages.rust.meaning.macros import has_attribute
from cidx.languages.rust.vocabulary import FIELD, VARIANT
from cidx.semantics import evident, verdicts
from cidx.semantics.db import Db
from cidx.semantics.referents import value_of_referent
from cidx.semantics.signatures import parameter_type
from cidx.semantics.values import (
    NAME_ONLY,
    UNKNOWN,
    Callable,
    CallSite,
    Foreign,
    Library,
    Meaning,
    Object,
    Referent,
    Symbol,
    Target,
    Type,
    Value,
    Verdict,
    head,
)

_KINDS = {
    Space.TYPE: TYPE_KINDS | {"module"},
    Space.VALUE: CALLABLE_KINDS | {"constant", "variable", "struct"},
    Space.FUNCTION: frozenset({"method"}),
    Space.MACRO: frozenset({"macro"}),
    FIELD: frozenset({"field"}),
}


def in_space(db: Db, symbol: Symbol, space: int) -> bool:
    definition = symbol.definition
    if space == Space.MACRO and definition.kind == "function":
        return has_attribute(db, symbol, "proc_macro", "proc_macro_attribute")
    return definition.kind in _KINDS[space] or (space == Space.TYPE and bool(definition.flags & VARIANT))


def meaning_of_use(db: Db, file: File, use: Use) -> Meaning:
    """Of the implementations of one trait for one type, such as `From`, the arguments choose."""
    meaning = db.meaning(file, use.target)
    site = verdicts.site_of(db, file, use) if len(meaning) > 1 else None
    if site is None:
        return meaning
    possible = tuple(each for each in meaning if _may_call(db, each, site)) or meaning
    ours = [each for each in possible if each.symbol]
    if len(ours) == 1 < len(possible) and site.arguments and possible[-1].value != UNKNOWN:
        given = _as_an_argument(db, db.value(file, site.arguments[-1]))
        if isinstance(given, Object):  # a library has no implementation for a type of ours
            return (replace(ours[0], confidence="typed"),)
    return possible


def _may_call(db: Db, referent: Referent, site: CallSite) -> bool:
    function = value_of_referent(db, referent)
    if not isinstance(function, Callable):
        return True
    pairs = zip(reversed(function.function.parameters), reversed(site.arguments), strict=False)
    return not any(
        impls.differ(parameter_type(db, function, parameter), _as_an_argument(db, db.value(site.file, argument)))
        for parameter, argument in pairs
    )


def _as_an_argument(db: Db, value: Value) -> Value:
    """A variant stands for its enum."""
    inner = value.instance if isinstance(value, Type) else value
    enum = db.parent(inner.symbol) if isinstance(inner, Object) and inner.symbol.definition.flags & VARIANT else None
    return Object(enum) if enum else value


def judge(db: Db, target: Target, file: File, use: Use) -> Verdict | None:
    """A macro may implement our traits for a library's types, and a library's trait may run our implementation."""
    verdict = evident.judge(db, target, file, use)
    if verdict is not None or not isinstance(use.target, Member) or use.target.space == FIELD:
        return verdict
    owner, trait = db.owner(target.symbol), impls.trait_of(db, target.symbol)
    fits_any_type = owner.definition.kind == "interface" if owner else bool(target.symbol.definition.owner)
    for referent in db.meaning(file, use.target):
        if isinstance(referent.value, Library):
            holder = library.bare_name(referent.value.name.rpartition(".")[0])
            is_a_type = referent.receiver is not None or holder.rpartition(".")[2][:1].isupper()
            if (fits_any_type and is_a_type) or (trait and head(trait) == holder):
                return NAME_ONLY
        elif referent.declared_by == "std" and trait and not _is_concrete(referent.receiver):
            return NAME_ONLY
    return None


def _is_concrete(receiver: Value | None) -> bool:
    if isinstance(receiver, Object):
        return receiver.symbol.definition.kind != "interface"
    return isinstance(receiver, Foreign)


def could_be(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    """A bare name is no method, and what is called is no field. A macro may make a field of a bare name."""
    kind, target = symbol.definition.kind, use.target
    if isinstance(target, Member) and (target.space in (FIELD, Space.FUNCTION) or target.of is None):
        return in_space(db, symbol, target.space or FIELD)
    if kind == "method" and use.kind == CALL:
        return not isinstance(target, Name)
    return not (kind == "field" and use.kind == CALL)
