"""Which definitions are declarations of one symbol."""

from __future__ import annotations

import re
from collections.abc import Iterable

from cidx.facts.model import TYPE_KINDS, Flag
from cidx.semantics.db import Db
from cidx.semantics.values import Symbol, Target


def namesakes_in_scope(db: Db, symbol: Symbol) -> tuple[Symbol, ...]:
    """Those that share its file, name and scope."""
    own = symbol.definition
    if db.profile.overloads_are_distinct and own.kind not in TYPE_KINDS:
        return (symbol,)
    return tuple(db.placed(symbol.file, own.name, own.parent, own.owner))


def target(db: Db, symbol: Symbol) -> Target:
    """A symbol with its other declarations. A body comes before prototypes and stubs, and ties break by path."""
    same = dict.fromkeys((symbol, *db.declarations(symbol)))
    return Target(
        tuple(sorted(same, key=lambda each: (_precedence(db.of(each.file), each), each.file.path, each.index)))
    )


def _precedence(db: Db, symbol: Symbol) -> int:
    told = db.profile.precedence(db, symbol)
    return symbol.definition.flags & Flag.DECLARATION if told is None else told


def spellings(db: Db, symbol: Symbol) -> Iterable[str]:
    """Other names under which uses of the symbol are recorded with no import."""
    db = db.of(symbol.file)
    return db.profile.spellings(db, symbol) or ()


def defining_lines(db: Db, symbol: Symbol) -> Iterable[int]:
    """The lines on which a definition spells its own name: several, if it is written as clauses."""
    db, definition = db.of(symbol.file), symbol.definition
    if not db.profile.clause_start:
        return (definition.line,)
    clause = re.compile(rf"{db.profile.clause_start}{re.escape(symbol.name)}(?![\w?!'])")
    lines = db.store.lines(symbol.file)[definition.line - 1 : definition.end_line]
    indent = len(lines[0]) - len(lines[0].lstrip())
    later = (number for number, text in enumerate(lines[1:], definition.line + 1) if clause.match(text, indent))
    return (definition.line, *later)
