"""Namespaces that a macro opens, as `LIB_BEGIN_NAMESPACE` does. The macro is usually defined in another file."""

from __future__ import annotations

from cidx.facts.expressions import Literal
from cidx.facts.files import File
from cidx.languages.cpp.vocabulary import NAMESPACE_MACRO
from cidx.semantics.db import Db
from cidx.semantics.full_names import split_path
from cidx.semantics.profile import Path
from cidx.semantics.values import Symbol


def around(db: Db, symbol: Symbol) -> Path:
    """What the last such macro above a definition opens. One that closes a namespace opens nothing."""
    macros = db.memo.get(("opened", symbol.file), list[tuple[int, Path]](), _macros, db, symbol.file)
    return next((path for line, path in reversed(macros) if line < symbol.definition.line), ())


def _macros(db: Db, file: File) -> list[tuple[int, Path]]:
    entries = (entry for entry in db.interface(file).imports if entry.flags & NAMESPACE_MACRO)
    return sorted((entry.line, _opened_by(db, file, entry.module)) for entry in entries)


def _opened_by(db: Db, file: File, macro: str) -> Path:
    values = (value for each in db.definitions(macro, file) for value in db.shape(each).values)
    return next((split_path(value.text) for value in values if isinstance(value, Literal)), ())
