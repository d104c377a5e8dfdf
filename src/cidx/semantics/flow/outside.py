"""Attributes that no class declares, because other code sets them: `parsed.title = ...`.

That such a use is not another class's member follows from its receiver, whose class is known without flow. Flow only
finds the write that defines the attribute, so that there is a symbol to name.
"""

from __future__ import annotations

from functools import partial

from cidx.facts.expressions import Member, This
from cidx.facts.files import File
from cidx.facts.model import READ, WRITE, Use
from cidx.semantics.db import Db
from cidx.semantics.evidence import Declared
from cidx.semantics.flow.opinions import flowing_view
from cidx.semantics.flow.view import files_near
from cidx.semantics.resolver import Resolver
from cidx.semantics.types import present
from cidx.semantics.values import Object, Symbol, options_of

_STEPS = 2_000
_MOST_WRITES = 12


class OutsideWrites:
    """Those to the name of one member, which are looked for at most once."""

    def __init__(self, resolver: Resolver, member: Symbol) -> None:
        self._resolver = resolver
        self._member = member
        self._by_class: dict[Symbol, Declared] | None = None

    def definition_of(self, file: File, use: Use) -> Declared | None:
        """For a read that is name-only. A call is left alone, since it may run the member, patched in."""
        db, owner = self._resolver.of(file), self._resolver.owner(self._member)
        if not db.profile.flow or owner is None or use.kind != READ or not isinstance(use.target, Member):
            return None
        match present(db, db.value(file, use.target.of)):
            case [Object(is_self=False) as receiver] if _is_apart(db, receiver, owner, use.target.name):
                if self._by_class is None:
                    self._by_class = self._find(receiver.symbol.file)
                return self._by_class.get(receiver.symbol)
        return None

    def _find(self, near: File) -> dict[Symbol, Declared]:
        db, name = self._resolver.of(near), self._member.name
        writes = [
            (file, use.line, use.target.of)
            for file in files_near(db, name, near)
            for use in db.body(file).mentions(name).others
            if use.kind == WRITE and isinstance(use.target, Member) and not isinstance(use.target.of, This)
        ][:_MOST_WRITES]
        view = flowing_view(self._resolver, _STEPS)
        questions = [partial(view.flowing.value, file, receiver) for file, _, receiver in writes]
        found: dict[Symbol, Declared] = {}
        for (file, line, _), value in zip(writes, view.solver.answers(questions, lambda _: False), strict=True):
            for each in options_of(value) if value else ():
                if isinstance(each, Object):
                    found.setdefault(each.symbol, Declared(file, line))
        return found


def _is_apart(db: Db, receiver: Object, owner: Symbol, name: str) -> bool:
    """Its whole ancestry is known, has no such member and forwards none, and is no part of the owner's."""
    kind, rules = receiver.symbol, db.profile.flow
    if kind == owner or db.is_subtype(owner, kind) or not all(isinstance(each, Object) for each in db.lineage(kind)):
        return False
    hooks = rules.catch_alls if rules else None
    return hooks is not None and not any(each.symbol for one in (name, *hooks) for each in db.member(receiver, one))
