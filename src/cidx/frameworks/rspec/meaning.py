"""What a spec's bare names hold: `let`, `subject` and `described_class`."""

from __future__ import annotations

from collections.abc import Sequence

from cidx.facts.expressions import Call, Literal, Name
from cidx.facts.files import File
from cidx.facts.model import Use
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.signatures import result_of
from cidx.semantics.sites import argument, calls_named
from cidx.semantics.values import Meaning, Referent, Type, Value, union

_HELPERS = ("let", "let!", "subject", "subject!")


def _free_name(db: Db, file: File, name: Name) -> Meaning | None:
    """Groups are not told apart, so a name holds whatever any `let` of the file gives it."""
    if not file.path.endswith("_spec.rb"):
        return None
    if name.name == "described_class":
        groups = ((use, db.value(file, argument(call, 0))) for use, call in calls_named(db, file, "describe"))
        classes = [(use.line, each) for use, each in groups if isinstance(each, Type)]
        return _held(file, classes) if classes else None
    helpers = db.memo.get(("lets", file), list[tuple[Use, Call]](), lambda: list(calls_named(db, file, *_HELPERS)))
    blocks = ((use.line, db.value(file, call.arguments[-1])) for use, call in helpers if name.name in _names_of(call))
    found = [(line, result_of(db, each)) for line, block in blocks for each in db.signatures(block)]
    return _held(file, found) if found else None


def _names_of(call: Call) -> tuple[str, ...]:
    first = argument(call, 0)
    is_subject = isinstance(call.callee, Name) and call.callee.name.startswith("subject") and bool(call.arguments)
    return (*([first.text] if isinstance(first, Literal) else ()), *(["subject"] if is_subject else ()))


def _held(file: File, found: Sequence[tuple[int, Value]]) -> Meaning:
    return (Referent(value=union(each for _, each in found), declared_at=(file, found[0][0])),)


PLUGIN = Plugin[Db](name="rspec", packages=frozenset({"rspec", "rspec-rails"}), free_name=_free_name)
