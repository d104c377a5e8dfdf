"""What C's names mean."""

from __future__ import annotations

from functools import partial
from typing import Final

from msgspec.structs import replace

from cidx.facts.expressions import Member, Name
from cidx.facts.files import File
from cidx.facts.model import CALL, TYPE_KINDS, Use
from cidx.languages.c.meaning import linkage
from cidx.languages.c.meaning.includes import includes_of
from cidx.languages.c.words import POINTER
from cidx.semantics import evident, full_names, members
from cidx.semantics.db import Db
from cidx.semantics.presets import EVIDENT
from cidx.semantics.referents import merged
from cidx.semantics.values import (
    NAME_ONLY,
    UNKNOWN,
    Foreign,
    Meaning,
    Object,
    Symbol,
    Target,
    Value,
    Verdict,
    nth,
    symbols_in,
)


def pointee(db: Db, value: Value) -> Value | None:
    """C's own facts leave pointers out, but a header may have been read as C++."""
    return nth(value.arguments, 0) if isinstance(value, Foreign) and value.name == POINTER.name else None


def _definition(db: Db, symbol: Symbol) -> Value | None:
    """In `union {...} u` the members lie inside `u`, which is thus its own type."""
    is_holder = symbol.definition.kind in ("field", "variable")
    return Object(symbol) if is_holder and db.outline(symbol.file).children(symbol.index) else None


def _merge(db: Db, meaning: Meaning) -> Value | None:
    """`typedef struct T T`, `extern T x` and a prototype add nothing to the definition."""
    defined = tuple(each for each in meaning if not each.symbol or not linkage.is_declaration(each.symbol))
    return merged(db, defined) if defined else None


def judge(db: Db, target: Target, file: File, use: Use) -> Verdict | None:
    """Which of several macros holds depends on conditionals and on the order of includes."""
    verdict = evident.judge(db, target, file, use)
    if verdict is not None or target.symbol.definition.kind != "macro":
        return verdict
    is_macro = any(each.definition.kind == "macro" for each in symbols_in(db.meaning(file, use.target)))
    return NAME_ONLY if is_macro and target.symbol.file in includes_of(db).direct(file) else None


def _in_space(db: Db, symbol: Symbol, space: int) -> bool | None:
    """A macro can stand for anything."""
    return symbol.definition.kind == "macro" or None


def _fits_use(db: Db, symbol: Symbol, use: Use) -> bool:
    return symbol.definition.kind not in TYPE_KINDS if use.kind == CALL else evident.fits_use(db, symbol, use)


def _could_be(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    """A macro can take a field's name as an argument, so a bare name may be one: `container_of(p, T, field)`."""
    kind = symbol.definition.kind
    return kind == "macro" or (kind == "field" if isinstance(use.target, Member) else isinstance(use.target, Name))


PROFILE: Final = replace(
    EVIDENT,
    has_inheritance=False,
    members_anywhere=False,
    find_module=lambda db, file, entry: UNKNOWN,
    lookup=(full_names.in_scopes, linkage.file_scope),
    definition=_definition,
    merge=_merge,
    judge=judge,
    in_space=_in_space,
    containers=linkage.containers,
    in_namespace=linkage.find,
    declarations=linkage.declarations,
    receiver_steps=(members.through(pointee), members.inherited, members.unknown),
    meaning_of_use=partial(evident.meaning_of_use, fits=_fits_use),
    could_be=_could_be,
    can_see=linkage.can_see,
)
