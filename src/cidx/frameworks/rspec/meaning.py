"""What a spec's bare names hold: `let`, `subject` and `described_class`; and the methods that it stubs or tests."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cidx.facts.expressions import Call, Literal, Local, Member, Name
from cidx.facts.files import File
from cidx.facts.model import Link, Use
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.signatures import result_of
from cidx.semantics.sites import argument, argument_of, calls_named
from cidx.semantics.types import instance_of
from cidx.semantics.values import (
    UNSURE,
    Meaning,
    Referent,
    Symbol,
    Type,
    Value,
    defined_by,
    symbols_in,
    union,
    with_confidence,
)

_HELPERS = ("let", "let!", "subject", "subject!")
_MATCHER = re.compile(r"(be_(?:an?_)?|have_)(\w+)")
_RECEIVING = ("receive", "have_received")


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
    return _held(file, found) if found else _predicates(db, file, name.name)


def _predicates(db: Db, file: File, matcher: str) -> Meaning | None:
    """`be_paid` calls some `paid?`, and `have_stock` some `has_stock?`."""
    found = _MATCHER.fullmatch(matcher)
    named = db.definitions(f"{'has_' if found[1] == 'have_' else ''}{found[2]}?", file) if found else []
    return (*defined_by(named, "name-only"), *UNSURE) if named else None


def _names_of(call: Call) -> tuple[str, ...]:
    first = argument(call, 0)
    is_subject = isinstance(call.callee, Name) and call.callee.name.startswith("subject") and bool(call.arguments)
    return (*([first.text] if isinstance(first, Literal) else ()), *(["subject"] if is_subject else ()))


def _held(file: File, found: Sequence[tuple[int, Value]]) -> Meaning:
    return (Referent(value=union(each for _, each in found), declared_at=(file, found[0][0])),)


def _message(db: Db, file: File, link: Link) -> Meaning | None:
    """In `expect(cart).to receive(:total)`, the symbol is the cart's method."""
    place = argument_of(db, file, link) if file.role == "test" else None
    if place is None or place.position or getattr(place.call.callee, "name", "") not in _RECEIVING:
        return None
    subjects = db.memo.get(("expected", file), dict[int, list[Call]](), _subjects, db, file)
    found: Meaning = ()
    for subject in subjects.get(getattr(getattr(link.place, "call", None), "index", -1), ()):
        value = db.value(file, argument(subject, 0))
        is_any_instance = getattr(subject.callee, "name", "").endswith("_any_instance_of")
        found += db.member(instance_of(db, value) if is_any_instance else value, link.text)
    return with_confidence(found, "convention") if symbols_in(found) else None


def _subjects(db: Db, file: File) -> dict[int, list[Call]]:
    """The call of `expect` or `allow`, by the slot of the call that starts its matcher."""
    found: dict[int, list[Call]] = {}
    for _, call in calls_named(db, file, "to", "not_to", "to_not"):
        subject = db.unshared(file, call.callee.of) if isinstance(call.callee, Member) else None
        matcher = argument(call, 0)
        while isinstance(inner := db.unshared(file, matcher), Call) and isinstance(inner.callee, Member):
            matcher = inner.callee.of
        if isinstance(subject, Call) and isinstance(matcher, Local):
            found.setdefault(matcher.index, []).append(subject)
    return found


def _matchers(db: Db, symbol: Symbol) -> list[str] | None:
    name = symbol.name.removesuffix("?")
    if name == symbol.name or symbol.definition.kind != "method":
        return None
    spelt = [prefix + name for prefix in ("be_", "be_a_", "be_an_")]
    spelt += [f"have_{name.removeprefix('has_')}"] if name.startswith("has_") else []
    return [each for each in spelt if any(file.path.endswith("_spec.rb") for file in db.store.mentioning(each))]


PLUGIN = Plugin[Db](
    name="rspec",
    packages=frozenset({"rspec", "rspec-rails"}),
    free_name=_free_name,
    link=_message,
    spellings=_matchers,
)
