"""Laravel's own names, whether it is installed or only named."""

from __future__ import annotations

from cidx.facts.expressions import Call, Expr, Member, Name
from cidx.facts.files import File
from cidx.semantics.db import Db
from cidx.semantics.qualified import qualified_name
from cidx.semantics.values import Callable, Library, Meaning, Value, with_confidence


def own_name(db: Db, value: Value) -> str:
    """The last name of one of Laravel's classes, or of the global alias of a facade. Nothing for any other."""
    *namespace, name = qualified_name(db, value).replace("\\", ".").split(".")
    return name if namespace[:1] == ["Illuminate"] or (not namespace and isinstance(value, Library)) else ""


def called(db: Db, file: File, callee: Expr | None) -> str:
    """`view` for one of the helpers, `View::make` for a facade's method, and `->view` for any other method."""
    if isinstance(callee, Member):
        facade = own_name(db, db.value(file, callee.of)) if isinstance(callee.of, Name | Member) else ""
        return f"{facade}::{callee.name}" if facade else f"->{callee.name}"
    if not isinstance(callee, Name):
        return ""
    value = db.value(file, callee)
    is_ours = isinstance(value, Callable) and not value.file.store and "Illuminate/" not in value.file.path
    return "" if is_ours else callee.name


def chain_of(db: Db, file: File, call: Call) -> list[Call]:
    """The calls from the start of a chain up to this one."""
    chain = [call]
    while isinstance(callee := chain[0].callee, Member) and isinstance(inner := db.unshared(file, callee.of), Call):
        chain.insert(0, inner)
    return chain


def by_convention(db: Db, receiver: Value, name: str, space: int) -> Meaning:
    """The definitions that a member's name leads to."""
    return with_confidence(tuple(each for each in db.member(receiver, name, space) if each.symbol), "convention")
