"""How the flowing view evaluates: as the language does, with what has reached each place beside it."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from cidx.facts.expressions import Call, Expr, Index, Literal, Local, Member, Name, ParameterOf
from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.semantics import calls, evaluation, members
from cidx.semantics.db import Db
from cidx.semantics.flow import parameters, stores
from cidx.semantics.flow.view import View, heirs
from cidx.semantics.profile import Profile
from cidx.semantics.referents import value_of_referent
from cidx.semantics.sites import text_of
from cidx.semantics.types import present
from cidx.semantics.values import (
    Access,
    Callable,
    CallSite,
    Foreign,
    Meaning,
    Object,
    Referent,
    Symbol,
    Text,
    Type,
    Unknown,
    Value,
    options_of,
    union,
)

_HOLDING_KINDS = ("field", "variable", "constant")


class Hooks:
    """Wraps the hooks of one language's profile."""

    def __init__(self, view: View, profile: Profile[Db]) -> None:
        self._view, self._own = view, profile

    def profile(self) -> Profile[Db]:
        """What no flow can change is taken from the plain view, which may know it already."""
        plain = self._view.plain
        return replace(
            self._own,
            evaluate=self._evaluate,
            definition=self._definition,
            call=self._call,
            member=self._member,
            find_module=lambda db, file, entry: plain.module(file, entry),
            follow_import=lambda db, file, entry: plain.imported(file, entry),
            find_export=lambda db, file, name: plain.exported(file, name),
            declarations=lambda db, symbol: plain.declarations(symbol),
            own_members=lambda db, symbol, name: plain.own_members(symbol, name),
            type_parameters=lambda db, symbol: plain.type_parameters(symbol),
            bases=lambda db, symbol: plain.bases(symbol),
            linearize=lambda db, symbol: plain.lineage(symbol),
        )

    def _evaluate(self, db: Db, file: File, expr: Expr) -> Value:
        plain, rules = self._view.plain.of(file), self._own.flow
        if isinstance(expr, Call) and rules and rules.reflect:
            if reflected := rules.reflect(db, plain, CallSite.of(file, expr)):
                return reflected
        elif isinstance(expr, Index) and isinstance(
            expr.key, Local | Member
        ):  # no text flows, so a key is not followed
            text = text_of(plain, file, expr.key)
            expr = Index(expr.of, Literal(text) if text else None)
        value = self._own.evaluate(db, file, expr) or evaluation.plain_value(db, file, expr)
        match expr:
            case ParameterOf() if _is_open(value):
                passed = (rules.passed(db, plain, file, expr),) if rules and rules.passed else ()
                return union((parameters.received(self._view, file, expr), *passed, value))
            case Local() if _may_be_filled(db, value) and not file.store:
                return union((*stores.added_to_local(self._view, file, expr), value))
            case Member() | Name():
                meaning = db.meaning(file, expr)
                others = [other for each in meaning for other in self._beside(db, each, expr.name)]
                if isinstance(expr, Member) and not file.store and not any(map(_is_ours, meaning)):
                    others.append(stores.attached_to(self._view, file, expr))
                return union((value, *others))
        return value

    def _member(self, db: Db, receiver: Value, access: Access) -> Meaning | None:
        rules = self._own.flow
        told = rules.member(db, receiver, access) if rules and rules.member else None
        return told or self._own.member(db, receiver, access)

    def _beside(self, db: Db, member: Referent, name: str) -> Iterator[Value]:
        """What subclasses put in a member's place, and what is set on an object whose class does not declare it."""
        receiver = _instance(member.receiver)
        if receiver is None or member.is_fixed or receiver.symbol.file.store:
            return
        if member.symbol is None:
            yield from (value_of_referent(db, each) for each in of_heirs(self._view, member, name))
            yield stores.stored_in(self._view, receiver.symbol, name.lstrip("@"))
        elif member.value is None and _may_be_replaced(db, member.symbol, receiver):
            below = (each for heir in heirs(self._view.plain, receiver.symbol) for each in db.own_members(heir, name))
            known = ((each, self._view.plain.value_of(each)) for each in below)
            yield from (db.value_of(each) if _is_blank(db, value) else value for each, value in known)

    def _definition(self, db: Db, symbol: Symbol) -> Value:
        value = self._own.definition(db, symbol) or evaluation.plain_definition(db, symbol)
        if symbol.definition.kind not in _HOLDING_KINDS or symbol.index < 0 or db.shape(symbol).type is not None:
            return value
        owner = db.owner(symbol)
        if isinstance(value, Type | Callable | Text) or (owner is None and isinstance(value, Object)):
            return value
        above = [each.symbol for each in db.lineage(owner) if isinstance(each, Object)] if owner else []
        hidden = (each for base in above for each in db.own_members(base, symbol.name))
        stored = stores.stored_in(self._view, owner or symbol, symbol.name.lstrip("@"))
        return union((value, stored, *(db.value_of(each) for each in hidden if _is_set_by_methods(db, each))))

    def _call(self, db: Db, callee: Value, site: CallSite) -> Value:
        split = parameters.handed_back(db, callee, site) if isinstance(callee, Callable) else None
        function, given = split or (callee, [])
        value = self._own.call(db, function, site) or calls.plain_call(db, function, site)
        return union((value, *given)) if given else value


def of_heirs(view: View, missing: Referent, name: str) -> Meaning:
    """The member that a mixin or a base class expects its subclasses to have."""
    receiver = _instance(missing.receiver)
    if receiver is None or missing.symbol or not receiver.is_self:
        return ()
    db = view.flowing.of(receiver.symbol.file)
    below = (Object(each) for each in heirs(view.plain, receiver.symbol))
    if missing.is_fixed:
        found = (one for each in below for one in members.after(db, each, receiver.symbol, Access(name)))
    else:
        found = (one for each in below for one in db.member(each if receiver is missing.receiver else Type(each), name))
    return tuple({each.symbol: each for each in found if each.symbol}.values())


def _instance(receiver: Value | None) -> Object | None:
    instance = receiver.instance if isinstance(receiver, Type) else receiver
    return instance if isinstance(instance, Object) else None


def _is_ours(member: Referent) -> bool:
    receiver = _instance(member.receiver)
    return member.symbol is not None or (receiver is not None and not receiver.symbol.file.store)


def _may_be_filled(db: Db, value: Value) -> bool:
    """A container may, and so may an object of an empty class, which is made to be turned into another."""
    if isinstance(value, Object):
        return not db.outline(value.symbol.file).children(value.symbol.index) and not db.shape(value.symbol).bases
    return not isinstance(value, Type | Text)


def _is_open(value: Value) -> bool:
    return any(isinstance(each, Unknown) for each in options_of(value))


def _is_set_by_methods(db: Db, field: Symbol) -> bool:
    """Unlike a constant of the class, what a base's methods assign outlives a subclass's default."""
    return field.definition.kind == "field" and (
        bool(field.definition.flags & Flag.ASSIGNED) or len(db.shape(field).values) > 1
    )


def _may_be_replaced(db: Db, member: Symbol, receiver: Object) -> bool:
    """Whether subclasses are worth a search: the member is a placeholder, or a class that `self` is set up with."""
    shape = db.shape(member)
    if shape.type is not None or (shape.function and shape.function.returns is not None):
        return False
    if shape.function:
        return not shape.function.results
    is_default = receiver.is_self and not member.definition.flags & Flag.ASSIGNED
    return is_default or _is_blank(db, db.value_of(member))


def _is_blank(db: Db, value: Value) -> bool:
    """Whether a value says nothing of our types, as null and an empty list do."""
    return all(
        all(_is_blank(db, part) for part in each.arguments) if isinstance(each, Foreign) else isinstance(each, Unknown)
        for each in present(db, value)
    )
