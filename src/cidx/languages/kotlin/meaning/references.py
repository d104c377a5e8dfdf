"""Which sort of definition a use can mean: properties and functions share names, and arguments name properties."""

from __future__ import annotations

from cidx.facts.expressions import Call, Expr, Keyword, Local, Member, Name, Space, Special
from cidx.facts.files import File
from cidx.facts.model import CALL, CALLABLE_KINDS, IMPORT, TYPE_KINDS, WRITE, Import, Use
from cidx.languages.java.meaning.accessors import accessors_of
from cidx.languages.kotlin.meaning.candidates import at_the_top
from cidx.languages.kotlin.meaning.choice import resolve
from cidx.languages.kotlin.meaning.classes import has_flag
from cidx.languages.kotlin.meaning.library import PACKAGE_ROOTS
from cidx.languages.kotlin.vocabulary import IN_CONSTRUCTOR, INVOKED
from cidx.semantics import evident, full_names, verdicts
from cidx.semantics.db import Db
from cidx.semantics.opaque import Lent
from cidx.semantics.referents import value_of_referent
from cidx.semantics.types import present
from cidx.semantics.values import (
    UNSURE,
    CallSite,
    Foreign,
    Library,
    Meaning,
    Namespace,
    Object,
    Referent,
    Symbol,
    Target,
    Type,
    Unknown,
    Value,
    Verdict,
    defined_by,
    meaning_of,
    symbols_in,
)


def in_space(db: Db, symbol: Symbol, space: int) -> bool | None:
    """A class is called to construct it and read for its companion. A property is called if its value can be."""
    kind = symbol.definition.kind
    if space == Space.VALUE:
        return kind not in CALLABLE_KINDS
    if space == Space.FUNCTION:
        return kind in CALLABLE_KINDS or kind in TYPE_KINDS or _may_be_called(db, db.value_of(symbol))
    return None


def _may_be_called(db: Db, value: Value) -> bool:
    return any(isinstance(each, Unknown) or db.signatures(each) for each in present(db, value))


def refer(db: Db, file: File, expr: Expr) -> Meaning | None:
    if isinstance(expr, Keyword):
        return _named_argument(db, file, expr)
    return called(db, file, expr, None)


def called(db: Db, file: File, callee: Expr | None, site: CallSite | None) -> Meaning | None:
    """A local hides a function only if it can be called itself."""
    if not isinstance(callee, Special) or callee.name != INVOKED:
        return resolve(db, file, callee, site)
    local, function = callee.operands
    held = db.value(file, local)
    if db.signatures(held):
        line = db.body(file).binding(local.index).line if isinstance(local, Local) else 0
        return (Referent(value=held, declared_at=(file, line) if line else None),)
    return resolve(db, file, function, site)


def _named_argument(db: Db, file: File, keyword: Keyword) -> Meaning:
    """One of a constructor, or of a data class's `copy`, may name a property."""
    call = db.unshared(file, keyword.call)
    callee = call.callee if isinstance(call, Call) else None
    if isinstance(callee, Member) and callee.name == "copy":
        made = present(db, db.value(file, callee.of))
    else:
        made = [each.instance for each in present(db, db.value(file, callee)) if isinstance(each, Type)]
    members = (each for one in made if isinstance(one, Object) for each in db.own_members(one.symbol, keyword.name))
    return defined_by((each for each in members if has_flag(each, IN_CONSTRUCTOR)), "typed") or (
        _parameters(db, file, call, keyword.name) if isinstance(call, Call) else UNSURE
    )


def _parameters(db: Db, file: File, call: Call, name: str) -> Meaning:
    site = CallSite.of(file, call)
    callee = called(db, file, db.unshared(file, call.callee), site) or db.meaning(file, call.callee)
    if not symbols_in(callee) and (outside := _library_function(db, file, call, callee)):
        return meaning_of(Library(f"{outside}.{name}"))
    functions = (one for each in callee if each.symbol for one in db.signatures(value_of_referent(db, each)))
    taking = (each.symbol for each in functions if any(one.name == name for one in each.function.parameters))
    return (
        tuple(Referent(value=Lent(), declared_at=(each.file, each.definition.line)) for each in taking if each)
        or UNSURE
    )


def _library_function(db: Db, file: File, call: Call, callee: Meaning) -> str:
    written = db.unshared(file, call.callee)
    match callee:
        case [Referent(value=Library(name) | Type(Foreign(name)))]:
            return name
        case [Referent(declared_by=holder)] if holder and isinstance(written, Name | Member):
            return f"{holder}.{written.name}"
    return ""


def could_be(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    if isinstance(use.target, Name | Member) and use.target.name != symbol.name and symbol.file.language == "kotlin":
        return False  # the name of an accessor, which only Java may use
    if not isinstance(use.target, Keyword):
        return evident.could_be_in_a_path(db, symbol, file, use) and _is_in_reach(db, symbol, file, use)
    call, owner = db.unshared(file, use.target.call), db.parent(symbol)
    callee = call.callee if isinstance(call, Call) else None
    if owner is None or not has_flag(symbol, IN_CONSTRUCTOR):
        return False
    return not isinstance(callee, Name | Member) or callee.name in ("copy", owner.name)


def _is_in_reach(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    """A top-level extension has to be imported like any function."""
    if not symbol.definition.owner or symbol.definition.parent >= 0 or not isinstance(use.target, Name | Member):
        return True
    visible = (each for level in at_the_top(db, file, use.target.name) for each in symbols_in(level))
    return not set(db.declarations(symbol)).isdisjoint(visible)


def follow_import(db: Db, file: File, entry: Import) -> Meaning:
    """An extension that an object declares is imported like one of its members."""
    holder = db.module(file, entry)
    made = holder.instance if isinstance(holder, Type) else None
    inside = db.named(made.symbol.file, entry.name) if isinstance(made, Object) else []
    extending = [
        each for each in inside if each.definition.owner and isinstance(made, Object) and db.parent(each) == made.symbol
    ]
    meaning = full_names.import_or_library(db, file, entry)
    return (*defined_by(extending, "import"), *(each for each in meaning if each.symbol)) if extending else meaning


def meaning_of_use(db: Db, file: File, use: Use) -> Meaning:
    site = verdicts.site_of(db, file, use)
    meaning = called(db, file, use.target, site) or db.meaning(file, use.target)
    if isinstance(use.target, Member) and isinstance(package := meaning[0].value, Namespace):
        is_package = use.target.name[:1].islower() and (
            use.kind == IMPORT or (use.kind != CALL and package.path[0] in PACKAGE_ROOTS)
        )
        return meaning_of(Library(".".join(package.path))) if is_package else meaning
    if len(meaning) > 1 and isinstance(use.target, Name | Member):
        unused = accessors_of(use.target.name)[use.kind != WRITE]
        return tuple(each for each in meaning if not each.symbol or each.symbol.name != unused or not each.value)
    return meaning


def judge(db: Db, target: Target, file: File, use: Use) -> Verdict | None:
    """An import takes every overload, so none is the rival of another."""
    if use.kind == IMPORT and any(verdicts.is_target(db, target, each) for each in meaning_of_use(db, file, use)):
        return Verdict("import")
    return evident.judge(db, target, file, use)
