"""Whether a use belongs to a symbol, where keys, constructors and variables that carry a function make it special."""

from __future__ import annotations

import re
from collections.abc import Iterable

from msgspec.structs import replace

from cidx.facts.expressions import Local, Member, Name, Special
from cidx.facts.files import File
from cidx.facts.model import CALL, TYPE, Flag, Use
from cidx.languages.typescript import FAMILY
from cidx.languages.typescript.meaning.assignability import sort_of
from cidx.languages.typescript.meaning.expressions import VARIABLE_KINDS, can_be_carried
from cidx.languages.typescript.meaning.names import adds_to_a_library
from cidx.languages.typescript.meaning.platform import GLOBAL_OBJECTS
from cidx.languages.typescript.vocabulary import Form
from cidx.semantics.db import Db
from cidx.semantics.modules import module_name
from cidx.semantics.ownership import constructors
from cidx.semantics.referents import value_of_referent
from cidx.semantics.types import present
from cidx.semantics.values import (
    NAME_ONLY,
    UNKNOWN,
    Library,
    Meaning,
    Object,
    Referent,
    Symbol,
    Target,
    Type,
    Verdict,
    symbols_in,
)
from cidx.semantics.verdicts import weigh


def _form(use: Use) -> str:
    return use.target.name if isinstance(use.target, Special) else ""


def meaning_of_use(db: Db, file: File, use: Use) -> Meaning | None:
    """Whatever else it may be, a key declares a property of its literal, and a local is that local."""
    match use.target:
        case Special(name=Form.KEY):
            line = use.line
        case Special(name=Form.CARRIED, operands=(Local(index=index),)):
            line = db.body(file).binding(index).line
        case _:
            return None
    return tuple(
        each if each.symbol else replace(each, declared_at=(file, line)) for each in db.meaning(file, use.target)
    )


def judge(db: Db, target: Target, file: File, use: Use) -> Verdict | None:
    if target.symbol.definition.flags & Flag.CONSTRUCTOR and use.kind == CALL:
        return _judge_construction(db, target, file, use)
    verdict = weigh(db, target, file, use)
    if _form(use) == Form.KEY:  # a key runs nothing, so it reaches no implementation
        return None if verdict and verdict.through else verdict
    if verdict is None and _is_added_to_a_library(db, target.symbol):
        return NAME_ONLY if any(isinstance(each.value, Library) for each in db.meaning(file, use.target)) else None
    return verdict or _judge_carrier(db, target, file, use)


def _judge_construction(db: Db, target: Target, file: File, use: Use) -> Verdict | None:
    for referent in db.meaning(file, use.target):
        match value_of_referent(db, referent):
            case Type(instance=Object(symbol=made)) if target.symbol in constructors(db, made):
                return Verdict(referent.confidence)
    return None


def _judge_carrier(db: Db, target: Target, file: File, use: Use) -> Verdict | None:
    """A use of a top-level variable that only carries a function of its own name is a use of that function."""
    variables = (each for each in symbols_in(db.meaning(file, use.target)) if each.definition.kind in VARIABLE_KINDS)
    for variable in variables if can_be_carried(db, target.symbol) else ():
        for held in db.shape(variable).values:
            is_taken = isinstance(held, Member) and held.name == target.symbol.name
            if is_taken and (verdict := weigh(db, target, variable.file, Use(use.line, use.kind, held))):
                return verdict
    return None


def spellings(db: Db, symbol: Symbol) -> Iterable[str]:
    """A constructor goes by its class; and in markup, a component or a prop may be written with hyphens."""
    if symbol.definition.flags & Flag.CONSTRUCTOR:
        owner = db.owner(symbol)
        return (owner.name, "super") if owner else ()
    hyphenated = kebab_case(symbol.name)
    return (hyphenated,) if "-" in hyphenated and (symbol.definition.kind == "field" or symbol.index < 0) else ()


def kebab_case(name: str) -> str:
    return re.sub(r"(?<=[a-z\d])(?=[A-Z])", "-", name).lower()


def _is_added_to_a_library(db: Db, symbol: Symbol) -> bool:
    """As by `declare module`, or by `$.fn.name = ...`: any library's value may be the one that has it."""
    if symbol.definition.owner:
        return symbol.definition.owner not in GLOBAL_OBJECTS and db.owner(symbol) is None
    return symbol.definition.parent >= 0 and adds_to_a_library(db, symbol)


def could_be(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    definition = symbol.definition
    is_member = definition.kind in ("field", "method") or bool(definition.owner)
    if _form(use) == Form.KEY:
        owner = db.owner(symbol) if is_member else None
        return owner is not None and (owner.definition.kind, definition.kind) != ("class", "method")
    if _form(use) == Form.CARRIED:
        if not can_be_carried(db, symbol):
            return False
    elif isinstance(use.target, Name) and use.target.receivers:
        return is_member or not definition.flags & (Flag.LOCAL | Flag.PRIVATE) or _may_be_passed_on(db, symbol)
    elif not isinstance(use.target, Member):
        return not is_member or definition.owner in GLOBAL_OBJECTS
    if definition.kind in ("interface", "type") and use.kind != TYPE:
        return False
    if use.kind == CALL and definition.kind == "field" and _is_plain_data(db, symbol):
        return False
    if not is_member and _may_be_passed_on(db, symbol):
        return True
    if definition.flags & Flag.PRIVATE:
        return is_member and (file == symbol.file or not symbol.name.startswith("#"))
    return is_member or (not definition.flags & Flag.LOCAL and _may_hold_module(db, file, symbol.file))


def _is_plain_data(db: Db, field: Symbol) -> bool:
    sorts = {sort_of(db, each) for each in present(db, db.value_of(field))}
    return db.shape(field).type is not None and not sorts & {None, "function"}


def _may_be_passed_on(db: Db, symbol: Symbol) -> bool:
    return db.memo.get(("passed on", symbol), True, _is_passed_on, db, symbol)


def _is_passed_on(db: Db, symbol: Symbol) -> bool:
    """Whether some literal holds a definition under its own name, so that any object might."""
    is_hidden = symbol.definition.flags & (Flag.LOCAL | Flag.PRIVATE)
    files = [symbol.file] if is_hidden else db.store.mentioning(symbol.name)
    return any(
        symbol in symbols_in(db.meaning(file, use.target))
        for file in files
        if db.family(file) == FAMILY and not file.problem
        for use in db.body(file).uses(symbol.name)
        if _form(use) == Form.PASSED_ON
    )


def _may_hold_module(db: Db, file: File, module: File) -> bool:
    """Whether an unknown value in a file could be a module, or a namespace in it. Typed code says where it is."""
    if file.language == "javascript" or module.language == "javascript" or file == module:
        return True
    if any(db.module(file, entry) == UNKNOWN for entry in db.interface(file).imports if entry.alias):
        return True
    return module_name(db, module).encode() in db.store.text(file)


def reaches(db: Db, referent: Referent, symbol: Symbol) -> str | None:
    """A literal's method also implements the member that its key fills in."""
    if referent.symbol is None or symbol.definition.kind != "method" or db.owner(symbol):
        return None
    uses = db.body(symbol.file).uses(symbol.name)
    keys = (use for use in uses if use.line == symbol.definition.line and _form(use) == Form.KEY)
    if any(referent.symbol in symbols_in(db.meaning(symbol.file, use.target)) for use in keys):
        return (db.owner(referent.symbol) or referent.symbol).name
    return None
