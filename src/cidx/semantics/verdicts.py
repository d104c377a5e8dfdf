"""Whether a use belongs to a symbol. What cannot be resolved is unknown, and so is listed."""

from __future__ import annotations

from collections.abc import Hashable

from cidx.facts.files import File
from cidx.facts.model import IMPORT, WRITE, Flag, Use
from cidx.semantics.db import Db
from cidx.semantics.overloads import choose
from cidx.semantics.overrides import reaches
from cidx.semantics.referents import value_of_referent
from cidx.semantics.values import (
    NAME_ONLY,
    Callable,
    CallSite,
    Meaning,
    Module,
    Referent,
    Symbol,
    Target,
    Unknown,
    Verdict,
)

_Overloads = tuple[dict[Callable, list[Referent]], Meaning]


def meaning_of_use(db: Db, file: File, use: Use) -> Meaning:
    """Go to definition."""
    db = db.of(file)
    told = db.profile.meaning_of_use(db, file, use)
    return plain_meaning_of_use(db, file, use) if told is None else told


def plain_meaning_of_use(db: Db, file: File, use: Use) -> Meaning:
    """Where overloads are separate symbols, the arguments choose among them."""
    meaning = db.meaning(file, use.target)
    if len(meaning) < 2 or not db.profile.overloads_are_distinct or (site := site_of(db, file, use)) is None:
        return meaning
    return chosen(db, meaning, site)


def site_of(db: Db, file: File, use: Use) -> CallSite | None:
    call = db.body(file).call_of(use)
    return CallSite.of(file, call) if call else None


def likeness(db: Db, file: File, use: Use) -> Hashable:
    """Equal for the uses of a file that must mean the same. An import or a write may bind on its line."""
    return use.kind, use.target, db.body(file).call_of(use), use.kind in (IMPORT, WRITE) and use.line


def chosen(db: Db, meaning: Meaning, site: CallSite) -> Meaning:
    """The referents, less the overloads that a call cannot mean."""
    nothing: _Overloads = ({}, meaning)
    functions, others = db.memo.get(("functions", meaning), nothing, _sorted_out, db, meaning)
    return (*(each for function in choose(db, list(functions), site) for each in functions[function]), *others)


def _sorted_out(db: Db, meaning: Meaning) -> _Overloads:
    functions: dict[Callable, list[Referent]] = {}
    others: list[Referent] = []
    for referent in meaning:
        value = value_of_referent(db, referent)
        (functions.setdefault(value, []) if isinstance(value, Callable) else others).append(referent)
    return functions, tuple(others)


def judge(db: Db, target: Target, file: File, use: Use) -> Verdict | None:
    """None only on evidence that the use belongs to another symbol."""
    db = db.of(file)
    return (db.profile.judge or weigh)(db, target, file, use)


def weigh(db: Db, target: Target, file: File, use: Use) -> Verdict | None:
    """By what the use refers to. A tie among overloads is name-only."""
    meaning = meaning_of_use(db, file, use)
    if matches := [each for each in meaning if is_target(db, target, each)]:
        rivals = (each for each in meaning if each.symbol and each.receiver == matches[0].receiver)
        is_tied = db.profile.overloads_are_distinct and any(each not in matches for each in rivals)
        return NAME_ONLY if is_tied else Verdict(matches[0].confidence)
    for referent in meaning:
        if through := reaches(db, referent, target.symbol):
            return Verdict("name-only", through)
    is_open = not meaning or any(isinstance(each.value, Unknown) and not each.symbol for each in meaning)
    return NAME_ONLY if is_open and could_be(db, target.symbol, file, use) else None


def is_target(db: Db, target: Target, referent: Referent) -> bool:
    if (told := db.profile.is_target(db, target, referent)) is not None:
        return told
    if referent.symbol is not None:
        return referent.symbol in target.declarations
    return (
        target.symbol.index == -1 and isinstance(referent.value, Module) and target.symbol.file in referent.value.files
    )


def could_be(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    """Whether a use that resolves to nothing known might be this symbol."""
    db = db.of(file)
    return db.profile.could_be(db, symbol, file, use) is not False


def can_see(db: Db, symbol: Symbol, file: File) -> bool:
    """False if nothing in another file can refer to the symbol."""
    db = db.of(symbol.file)
    told = db.profile.can_see(db, symbol, file)
    return is_visible(db, symbol) if told is None else told


def is_visible(db: Db, symbol: Symbol) -> bool:
    definition = symbol.definition
    return not definition.flags & Flag.LOCAL or bool(definition.owner) or db.owner(symbol) is not None
