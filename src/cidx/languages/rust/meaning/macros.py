"""Which `macro_rules!` a name means. They are found by their place in the text, not by a path."""

from __future__ import annotations

from cidx.facts.expressions import Call, Name
from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.languages.rust.meaning import crates, prelude
from cidx.semantics.db import Db
from cidx.semantics.values import Library, Meaning, Symbol, defined_by, meaning_of


def _is_macro(symbol: Symbol) -> bool:
    return symbol.definition.kind == "macro"


def has_attribute(db: Db, symbol: Symbol, *names: str) -> bool:
    written = (each.callee if isinstance(each, Call) else each for each in db.shape(symbol).decorators)
    return any(isinstance(each, Name) and each.name in names for each in written)


def in_file(db: Db, file: File, name: str) -> Meaning:
    return defined_by(filter(_is_macro, db.named(file, name)))


def exported(db: Db, root: File, name: str) -> Meaning:
    """`#[macro_export]` puts a macro at the root of its crate."""
    marked = (
        each for each in db.definitions(name, root) if _is_macro(each) and has_attribute(db, each, "macro_export")
    )
    return defined_by(each for each in marked if crates.crate_root(db, each.file) == root)


def in_scope(db: Db, file: File, name: str) -> Meaning:
    """One is in scope for the rest of its module, and through `#[macro_use]` for what follows that in its crate."""
    if own := in_file(db, file, name):
        return own
    ours = [each for each in db.definitions(name, file) if _is_macro(each) and not each.definition.flags & Flag.LOCAL]
    root = crates.crate_root(db, file)
    shared = [each for each in ours if each.definition.parent < 0 and _reaches(db, each.file, file)]
    near = shared or [each for each in ours if root and crates.crate_root(db, each.file) == root]
    if name in prelude.MACROS:
        return defined_by(shared, "import") or meaning_of(Library(f"std.{name}"))
    return defined_by(near or [each for each in ours if has_attribute(db, each, "macro_export")], "import")


def _reaches(db: Db, home: File, file: File) -> bool:
    """Whether the macros of one file are in scope in another: in its submodules, and upwards by `#[macro_use]`."""
    around: list[File] = []
    inner: File | None = file
    while inner is not None and inner not in around:
        around.append(inner)
        inner = crates.parent_module(db, inner)[0]
    passed: set[File] = set()
    while home not in around and home not in passed:
        passed.add(home)
        module = crates.declaration(db, home)
        if module is None or not has_attribute(db, module, "macro_use"):
            return False
        home = module.file
    return home in around
