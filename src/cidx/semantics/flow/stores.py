"""What is put into attributes, variables and containers, away from where they are defined."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from cidx.facts.expressions import Call, Expr, Index, Local, Member, Name
from cidx.facts.files import File
from cidx.facts.model import ITEM_STORE, WRITE
from cidx.semantics.db import Db
from cidx.semantics.flow.origins import origins
from cidx.semantics.flow.rules import FlowRules
from cidx.semantics.flow.solver import Source
from cidx.semantics.flow.view import View, files_near
from cidx.semantics.values import UNKNOWN, Object, Referent, Symbol, Type, Unknown, Value

_MOST_SURE = 40
_MOST_OPEN = 8
_DEEPEST = 2  # containers around the one that is added to

_Additions = dict[Local | str, list[tuple[Expr, Expr | None]]]
"""By the local, or by the last name of the attribute or variable: the container as written, and what it then holds."""


def added_to_local(view: View, file: File, local: Local) -> list[Value]:
    return [view.flowing.value(file, held) for _, held in _additions(view.plain, file).get(local, ())]


def stored_in(view: View, holder: Symbol, name: str) -> Value:
    """`holder` is the class that has the attribute, or else the variable itself."""
    return UNKNOWN if holder.file.store else view.read(_stores, holder, name)


def _stores(view: View, holder: Symbol, name: str) -> Iterator[Source]:
    db = view.plain
    sure: list[Source] = []
    unsure: list[Source] = []
    for file in files_near(db, name, holder.file):
        writes = ((use.target, use.value) for use in db.body(file).mentions(name).others if use.kind == WRITE)
        for target, value in (*writes, *_additions(db, file).get(name, ())):
            if value is None or not isinstance(target, Name | Member) or len(sure) >= _MOST_SURE:
                continue
            meaning = db.meaning(file, target)
            if any(_is_in(db, each, holder) for each in meaning):
                sure.append(partial(view.flowing.value, file, value))
            elif any(isinstance(each.value, Unknown) and not each.receiver for each in meaning):
                unsure.append(partial(_if_stored_in, view, holder, file, target, value))
    return iter(sure + unsure[:_MOST_OPEN])


def _if_stored_in(view: View, holder: Symbol, file: File, target: Expr, value: Expr) -> Value:
    db = view.flowing
    return db.value(file, value) if any(_is_in(db, each, holder) for each in db.meaning(file, target)) else UNKNOWN


def _is_in(db: Db, referent: Referent, holder: Symbol) -> bool:
    receiver = referent.receiver.instance if isinstance(referent.receiver, Type) else referent.receiver
    if not isinstance(receiver, Object):
        return referent.symbol == holder
    return receiver.symbol in db.declarations(holder) or db.is_subtype(receiver.symbol, holder)


def _additions(db: Db, file: File) -> _Additions:
    nothing: _Additions = {}
    rules = db.of(file).profile.flow
    return db.memo.get(("additions", file), nothing, _find_additions, db, file, rules) if rules else nothing


def _find_additions(db: Db, file: File, rules: FlowRules[Db]) -> _Additions:
    body = db.body(file)
    found: _Additions = {}
    for name, adder in rules.adders.items():
        for use in body.mentions(name).others if name in body.names else ():
            db.memo.steps += 1
            match use.target, body.call_of(use):
                case Index(of=container, key=key), _:
                    held = adder((key, use.value))
                case Member(of=container), Call(arguments=arguments) if arguments:
                    held = adder(arguments)
                case _:
                    continue
            for place, whole in _containers(db, file, rules, container, held):
                found.setdefault(place if isinstance(place, Local) else _bare(place.name), []).append((place, whole))
    return found


def _bare(name: str) -> str:
    return name.lstrip("@")


def _containers(
    db: Db, file: File, rules: FlowRules[Db], container: Expr | None, held: Expr | None, depth: int = 0
) -> Iterator[tuple[Local | Name | Member, Expr | None]]:
    """Adding to `groups[key]` puts a container into `groups`."""
    for origin in origins(db, file, container):
        made = db.unshared(file, origin)
        if isinstance(made, Call) and isinstance(made.callee, Member) and made.callee.name in rules.getters:
            made = Index(made.callee.of, next(iter(made.arguments), None))
        if isinstance(made, Index) and depth < _DEEPEST:
            yield from _containers(db, file, rules, made.of, rules.adders[ITEM_STORE]((made.key, held)), depth + 1)
        if isinstance(made, Call) and rules.reads_by_call and isinstance(made.callee, Name | Member):
            yield from () if made.arguments else ((made.callee, held),)
        if isinstance(origin, Local | Name | Member):
            yield origin, held
