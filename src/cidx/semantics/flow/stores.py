"""What is put into attributes, variables and containers, away from where they are defined."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from cidx.facts.expressions import Call, Defined, Expr, Index, Local, Member, Name, ParameterOf
from cidx.facts.files import File
from cidx.facts.model import ITEM_STORE, WRITE
from cidx.semantics.db import Db
from cidx.semantics.flow.origins import named_parameter, origins
from cidx.semantics.flow.rules import FlowRules
from cidx.semantics.flow.solver import Source
from cidx.semantics.flow.view import POSTINGS_PER_STEP, View, files_near
from cidx.semantics.values import UNKNOWN, Object, Referent, Symbol, Type, Unknown, Value, symbols_in

_MOST_SURE = 40
_MOST_OPEN = 8
_MOST_ATTACHING = 100  # files; a commoner name is not that of one attribute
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


def attached_to(view: View, file: File, member: Member) -> Value:
    """What is set on a library's object that goes by one name throughout, as a middleware sets `request.account`."""
    label = _label(view.plain, file, member.of)
    return view.read(_attachments, view.plain.family(file), label, member.name) if label else UNKNOWN


def _label(db: Db, file: File, receiver: Expr | None) -> str:
    """The name of a parameter or of a library's variable. That of a library's callback goes by its position."""
    match db.unshared(file, receiver):
        case ParameterOf(function=Defined()) as parameter:
            found = named_parameter(db, file, parameter)
            return found[1].name if found else ""
        case ParameterOf(position=position):
            return str(position)
        case Name(name=name) if not any(not each.file.store for each in symbols_in(db.meaning(file, receiver))):
            return name
    return ""


def _attachments(view: View, family: str, label: str, name: str) -> Iterator[Source]:
    db, written = view.plain, f".{name} = ".encode(errors="replace")
    holders = db.store.mentioning(name)
    db.memo.steps += len(holders) // POSTINGS_PER_STEP
    kin = [each for each in holders if each.role == "source" and not each.problem and db.family(each) == family]
    for file in kin if len(kin) <= _MOST_ATTACHING else ():
        db.memo.steps += 2
        for use in db.body(file).mentions(name).others if written in db.store.text(file) else ():
            if use.value and isinstance(use.target, Member) and _label(db, file, use.target.of) == label:
                yield partial(view.flowing.value, file, use.value)


def _additions(db: Db, file: File) -> _Additions:
    nothing: _Additions = {}
    rules = db.of(file).profile.flow
    return db.memo.get(("additions", file), nothing, _shared_additions, db, file, rules) if rules else nothing


def _shared_additions(db: Db, file: File, rules: FlowRules[Db]) -> _Additions:
    """They follow from the file alone, so queries share them. Each pays the steps, to answer as the first did."""
    found, steps = db.store.shared((__name__, file), lambda: _find_additions(db, file, rules))
    db.memo.steps += steps
    return found


def _find_additions(db: Db, file: File, rules: FlowRules[Db]) -> tuple[_Additions, int]:
    body, steps = db.body(file), 0
    found: _Additions = {}
    for name, adder in rules.adders.items():
        for use in body.mentions(name).others if name in body.names else ():
            steps += 1
            match use.target, body.call_of(use):
                case Index(of=container, key=key), _:
                    held = adder((key, use.value))
                case Member(of=container), Call(arguments=arguments) if arguments:
                    held = adder(arguments)
                case Member(of=container), None if use.value:
                    held = adder((use.value,))
                case _:
                    continue
            for place, whole in _containers(db, file, rules, container, held):
                found.setdefault(place if isinstance(place, Local) else _bare(place.name), []).append((place, whole))
    return found, steps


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
