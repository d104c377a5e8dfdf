"""What Swift's names mean. Every file of a module sees the others, and modules are not told apart."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts.expressions import Expr, Member, Name, Special
from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.languages.swift.vocabulary import IMPLICIT
from cidx.semantics import full_names, members, ownership, presets
from cidx.semantics.catalog import Catalog
from cidx.semantics.db import Db
from cidx.semantics.types import present
from cidx.semantics.values import UNKNOWN, UNSURE, Meaning, Object, Symbol, Value, nth

_STANDARD = Catalog("swift", "cidx.languages.swift.meaning", "swift.txt")
_WRAPPERS = ("$", "_")


def _is_wrapped(db: Db, symbol: Symbol) -> bool:
    return symbol.definition.kind == "field" and bool(db.shape(symbol).decorators)


def _spellings(db: Db, symbol: Symbol) -> tuple[str, ...]:
    if _is_wrapped(db, symbol):
        return tuple(sign + symbol.name for sign in _WRAPPERS)
    return tuple(ownership.constructed_name(db, symbol))


def _refer(db: Db, file: File, expr: Expr) -> Meaning | None:
    """`$name` and `_name` are the wrapper of the property `name`. A binding passes on its value's members."""
    if isinstance(expr, Special) and expr.name == IMPLICIT:
        return _implicit_member(db, file, expr)
    if not isinstance(expr, Name | Member) or not expr.name.startswith(_WRAPPERS) or db.definitions(expr.name, file):
        return None
    found = db.meaning(file, replace(expr, name=expr.name[1:]))
    wrapped = tuple(each for each in found if each.symbol and _is_wrapped(db, each.symbol))
    return (
        tuple(replace(each, value=UNKNOWN) for each in wrapped) if expr.name[0] == "_" and wrapped else wrapped or None
    )


def _implicit_member(db: Db, file: File, expr: Special) -> Meaning:
    """`.name` is a static member of the type that its place expects, if that is one type."""
    (member,) = expr.operands
    wanted = present(db, db.value(file, member.of)) if isinstance(member, Member) else []
    if not isinstance(member, Member) or len(wanted) != 1 or not isinstance(wanted[0], Object):
        return UNSURE
    found = db.member(wanted[0], member.name)
    flags = Flag.STATIC | Flag.CONSTRUCTOR
    return tuple(each for each in found if each.symbol and each.symbol.definition.flags & flags) or UNSURE


def _element(db: Db, container: Value) -> Value:
    return nth(_STANDARD.arguments(db, container, "Sequence"), 0)


def _index(db: Db, container: Value, key: Value) -> Value:
    entry = _STANDARD.arguments(db, container, "Dictionary")
    return nth(entry, 1) if entry else _element(db, container)


def _declarations(db: Db, symbol: Symbol) -> tuple[Symbol, ...]:
    """A static member is not an overload of an instance's."""
    static = symbol.definition.flags & Flag.STATIC
    return tuple(each for each in full_names.declarations(db, symbol) if each.definition.flags & Flag.STATIC == static)


PROFILE = replace(
    presets.OVERLOADED,
    null_types=frozenset({"null"}),
    tuple_types=frozenset({"Tuple"}),
    unsolved_is_unknown=True,
    receiver_steps=(members.inherited, _STANDARD.step, members.unknown),
    like_parts=_STANDARD.like_parts,
    lookup=(*presets.OVERLOADED.lookup[:-1], _STANDARD.names, full_names.as_namespace),
    element=_element,
    index=_index,
    refer=_refer,
    string_type="String",
    extensions_add_bases=True,
    spellings=_spellings,
    declarations=_declarations,
)
