"""What a class has: from its traits and its parent, and by the word of its comment."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from cidx.facts.expressions import Expr, Literal, Member, Parameter, Space, Special, This
from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.languages.php.vocabulary import ADAPTED, ARRAY, MAGIC_METHOD, MAGIC_PROPERTY, MIXIN, TRAIT, VAGUE
from cidx.semantics import ancestry, flowing, members, ownership
from cidx.semantics.db import Db
from cidx.semantics.generics import substitute
from cidx.semantics.referents import value_of_referent
from cidx.semantics.signatures import function_taking, parameter_of
from cidx.semantics.types import bindings_of, present
from cidx.semantics.values import (
    SELF,
    UNKNOWN,
    Access,
    Callable,
    CallSite,
    Foreign,
    Intersection,
    Meaning,
    Object,
    Symbol,
    Type,
    Value,
    symbols_in,
    union,
)

_TRAITS, _PARENT, _INTERFACES = range(3)


def _precedence(base: Value) -> int:
    if not isinstance(base, Object):
        return _PARENT
    definition = base.symbol.definition
    return _INTERFACES if definition.kind == "interface" else _TRAITS if definition.flags & TRAIT else _PARENT


def bases(db: Db, symbol: Symbol) -> tuple[Value, ...]:
    return tuple(sorted(ancestry.written_bases(db, symbol), key=_precedence))


def _bases_of(db: Db, file: File, this: Expr | None, precedence: int) -> list[Value]:
    own = db.value(file, this)
    return [each for each in db.bases(own.symbol) if _precedence(each) == precedence] if isinstance(own, Object) else []


def parent(db: Db, file: File, owner: int) -> Value:
    """It passes over the class's own traits."""
    return next(iter(_bases_of(db, file, This(owner), _PARENT)), UNKNOWN)


def traits(db: Db, file: File, expr: Special) -> Value:
    used = _bases_of(db, file, expr.operands[0], _TRAITS)
    return Intersection(tuple(used)) if used else UNKNOWN


def _notes(db: Db, symbol: Symbol, kind: str) -> list[tuple[Expr | None, ...]]:
    decorators = db.memo.get(("notes", symbol), tuple[Expr | None, ...](), lambda: db.shape(symbol).decorators)
    return [each.operands for each in decorators if isinstance(each, Special) and each.name == kind]


def own_members(db: Db, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
    """With the methods of traits that it renames, or prefers to their namesakes."""
    adapted = (method for alias, method in _notes(db, symbol, ADAPTED) if alias == Literal(name))
    own = db.children(symbol.file, symbol.index, name)
    if any(each.definition.kind == "method" for each in own):
        return tuple(own)
    return (*own, *(each for method in adapted for each in symbols_in(db.meaning(symbol.file, method))))


def spellings(db: Db, symbol: Symbol) -> Iterable[str]:
    """`new Cart` and `new self` are uses of a constructor, and classes may rename a trait's method."""
    owner = db.owner(symbol)
    if owner is None:
        return ()
    if symbol.definition.flags & Flag.CONSTRUCTOR:
        return (*ownership.constructed_name(db, symbol), "self", "static")
    files = db.store.mentioning(symbol.name) if owner.definition.flags & TRAIT else ()
    return {
        alias.text: None
        for file in files
        if db.family(file) == db.family(symbol.file)
        for index, definition in enumerate(db.outline(file).definitions)
        if definition.kind in ("class", "enum")
        for alias, method in _notes(db, db.symbol(file, index), ADAPTED)
        if isinstance(alias, Literal) and isinstance(method, Member) and method.name == symbol.name
    }


def _documented(db: Db, receiver: Value, kind: str) -> Iterator[tuple[Object, tuple[Expr | None, ...]]]:
    for holder in ancestry.ancestry(db, receiver):
        if isinstance(holder, Object):
            yield from ((holder, operands) for operands in _notes(db, holder.symbol, kind))


def _as_seen(db: Db, holder: Object, written: Expr | None, receiver: Value) -> Value:
    return substitute(db.typed(holder.symbol.file, written), {**bindings_of(db, holder), SELF: receiver})


def mixed_in(db: Db, receiver: Value, access: Access) -> Meaning:
    """A step to the types that `@mixin` names."""
    targets = (_as_seen(db, holder, operands[0], receiver) for holder, operands in _documented(db, receiver, MIXIN))
    found = tuple(each for target in targets for each in members.on(db, target, access) if each.symbol)
    return found and (*found[:1], *members.unknown(db, receiver, access))


def undeclared(db: Db, file: File, expr: Member) -> Value | None:
    """The value of a member that no code declares: one of `@property` or `@method`, or an enum's own."""
    if any(each.symbol or each.value != UNKNOWN for each in db.meaning(file, expr)):
        return None
    receivers = (each.instance if isinstance(each, Type) else each for each in present(db, db.value(file, expr.of)))
    value = union(_undeclared(db, each, expr) for each in receivers)
    return function_taking(file, giving=value) if value != UNKNOWN and expr.space == Space.FUNCTION else value


def documented_property(db: Db, receiver: Value, name: str) -> Value:
    return _undeclared(db, receiver, Member(None, name))


def _undeclared(db: Db, receiver: Value, expr: Member) -> Value:
    is_method = expr.space == Space.FUNCTION
    if is_method and isinstance(receiver, Object) and receiver.symbol.definition.kind == "enum":
        own = {"from": receiver, "tryFrom": receiver, "cases": Foreign(ARRAY, (UNKNOWN, receiver))}
        return own.get(expr.name, UNKNOWN)
    declared = _documented(db, receiver, MAGIC_METHOD if is_method else MAGIC_PROPERTY)
    found = (_as_seen(db, holder, type, receiver) for holder, (name, type) in declared if name == Literal(expr.name))
    return next(found, UNKNOWN)


# A method inherits the types that the comment of the one it overrides gives.


def _overridden(db: Db, method: Symbol, receiver: Value | None = None) -> Iterator[Callable]:
    owner = db.owner(method)
    if owner is None or method.definition.flags & Flag.CONSTRUCTOR:
        return
    this = db.self_of(owner)
    for holder in db.lineage(owner):
        if isinstance(holder, Object):
            for each in members.own(db, receiver or this, holder, Access(method.name, Space.FUNCTION)):
                if isinstance(function := value_of_referent(db, each), Callable):
                    yield function


def _says_more(written: Expr | None) -> bool:
    return written is not None and written not in VAGUE


def parameter(db: Db, method: Symbol, taken: Parameter) -> Value | None:
    signature = db.shape(method).function
    position = signature.parameters.index(taken) if signature else 0
    for function in _overridden(db, method):
        if any(_says_more(each.type) for each in function.function.parameters[position : position + 1]):
            return parameter_of(db, function, position)
    return db.typed(method.file, taken.type) if taken.type else None


def result(db: Db, callee: Callable, site: CallSite) -> Value | None:
    if callee.symbol and not _says_more(callee.function.returns):
        for function in _overridden(db, callee.symbol, dict(callee.bindings).get(SELF)):
            if _says_more(function.function.returns):
                return flowing.or_unknown(substitute(db.call(function, site), dict(callee.bindings)))
    return flowing.call(db, callee, site)
