"""Which symbol a use belongs to, where its form says more than its value: keywords, locals, defining writes."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from cidx.facts.expressions import Call, Expr, Keyword, Literal, Member, ParameterOf, Special
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, IMPORT, KIND_BITS, KIND_MASK, WRITE, Flag, ImportFlag, Use
from cidx.languages.python.meaning import standard
from cidx.languages.python.meaning.exactness import is_exact
from cidx.languages.python.meaning.library import makes_its_own
from cidx.languages.python.meaning.locator import is_familiar
from cidx.languages.python.meaning.members import has_dynamic_members
from cidx.languages.python.meaning.replacing import may_be_replaced
from cidx.languages.python.vocabulary import CARRIED, PAST
from cidx.semantics import members, verdicts
from cidx.semantics.db import Db
from cidx.semantics.opaque import Lent
from cidx.semantics.overrides import overrides
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.types import present
from cidx.semantics.values import (
    NAME_ONLY,
    UNKNOWN,
    UNSURE,
    Access,
    Callable,
    CallSite,
    Foreign,
    Library,
    Meaning,
    Object,
    Overloaded,
    Referent,
    Symbol,
    Target,
    Type,
    Value,
    Verdict,
    head,
    meaning_of,
    symbols_in,
    with_confidence,
)

_ELSEWHERE = meaning_of(Lent())  # a parameter or a local, which has no definition


class _Forwarded(Value, frozen=True):
    """A keyword argument that its function may pass on, to set or to match a field of any class."""


def refer(db: Db, file: File, expr: Expr) -> Meaning | None:
    match expr:
        case Keyword() if isinstance(call := db.unshared(file, expr.call), Call):
            site, callees = CallSite.of(file, call), present(db, db.value(file, call.callee))
            return tuple(each for callee in callees for each in _keyword(db, callee, site, expr.name)) or UNSURE
        case Special(operands=(held, Literal(text=name))) if expr.name == CARRIED:
            return tuple(_carried(db, db.value(file, held), name)) or _ELSEWHERE
        case Member() if isinstance(parent := db.unshared(file, expr.of), Special) and parent.name == PAST:
            start, own = (db.value(file, each) for each in parent.operands)
            return _past(db, start, own, Access(expr.name, file=file)) or UNSURE
    return None


def _past(db: Db, start: Value, own: Value, access: Access) -> Meaning:
    """`super(Start, self)` looks among the ancestors that come after `Start`."""
    if not isinstance(own, Object) or not isinstance(start, Type):
        return ()
    return members.after(db, own, head(start.instance), access)


def _keyword(db: Db, callee: Value, site: CallSite, name: str) -> Meaning:
    """It names a parameter; or a field, of a class with no constructor of its own; or it goes into `**kwargs`."""
    if told := next(filter(None, (plugin.keyword(db, callee, site, name) for plugin in db.plugins)), None):
        return told
    if isinstance(callee, Library):
        is_own = standard.is_standard(callee.name) or (
            not is_familiar(db, callee.name) and makes_its_own(db, callee.name, site)
        )
        is_parameter = is_own and callee.name not in standard.FORWARDING_CALLS
        return _ELSEWHERE if is_parameter else (Referent(value=_Forwarded(), receiver=callee),)
    signatures = db.signatures(callee)
    parameters = (each for signature in signatures for each in signature.function.parameters)
    if isinstance(callee, Foreign) or any(each.name == name and not each.variadic for each in parameters):
        return _ELSEWHERE
    members = db.member(callee.instance, name) if isinstance(callee, Type) else ()
    if fields := tuple(each for each in members if each.symbol and _is_declared_field(each.symbol)):
        return with_confidence(fields, "name-only") if signatures else fields
    takers = (each.symbol for each in signatures if each.symbol)
    return (
        tuple(Referent(value=_Forwarded(), declared_at=(each.file, each.definition.line)) for each in takers) or UNSURE
    )


def _is_declared_field(symbol: Symbol) -> bool:
    return symbol.definition.kind == "field" and not symbol.definition.flags & Flag.ASSIGNED


def _carried(db: Db, value: Value, name: str) -> Iterator[Referent]:
    """A variable may only carry the function or the class that it is named after."""
    for option in present(db, value):
        for each in option.options if isinstance(option, Overloaded) else (option,):
            held = each.instance if isinstance(each, Type) else each if isinstance(each, Callable) else None
            if isinstance(held, Object | Callable) and held.symbol and held.symbol.name == name:
                yield Referent(held.symbol, None, "name-only")
            elif each in (UNKNOWN, Lent()):
                yield from UNSURE


def meaning_of_use(db: Db, file: File, use: Use) -> Meaning | None:
    """A parameter or a local is its own symbol, by the line that declares it."""
    match use.target:
        case Special(operands=(_, Literal(text=name))) if use.target.name == CARRIED:
            writes = (each >> KIND_BITS for each in db.body(file).mentions(name).bound if each & KIND_MASK == WRITE)
            line = max((each for each in writes if each <= use.line), default=use.line)
        case ParameterOf():
            line = use.line
        case _:
            return None
    return tuple(
        each if each.symbol else replace(each, declared_at=(file, line)) for each in db.meaning(file, use.target)
    )


def judge(db: Db, target: Target, file: File, use: Use) -> Verdict | None:
    here = [each.definition for each in target.declarations if each.file == file]
    if use.kind == WRITE and any(each.line == use.line and each.flags & Flag.ASSIGNED for each in here):
        return None  # the write that defines a field is no use of that field, though it is one of a base's
    if use.kind == IMPORT and any(each.parent < 0 and _binds(db, file, each.name, use.line) for each in here):
        return Verdict("exact")
    verdict = verdicts.weigh(db, target, file, use)
    if verdict and verdict.through and _runs_no_override(db, file, use):
        return None
    is_possible = not verdict and (_may_lead_to(db, target, file, use) or may_be_replaced(db, target, file, use))
    return NAME_ONLY if is_possible else verdict


def _runs_no_override(db: Db, file: File, use: Use) -> bool:
    """The member is found, and on an object that was made as just that class."""
    return (
        isinstance(use.target, Member)
        and all(each.symbol for each in db.meaning(file, use.target))
        and is_exact(db, file, use.target.of)
    )


def _binds(db: Db, file: File, name: str, line: int) -> bool:
    """An optional import and the fallback that `except ImportError` defines bind one variable."""
    imports = db.interface(file).imports
    return any(each.line == line and each.alias == name and not each.flags & ImportFlag.UNBOUND for each in imports)


def _may_lead_to(db: Db, target: Target, file: File, use: Use) -> bool:
    """Through `**kwargs` to a field, or through a global that only carries a function: `fmt = money.fmt`."""
    meaning = db.meaning(file, use.target)
    if target.symbol.definition.kind not in CALLABLE_KINDS:
        return _is_declared_field(target.symbol) and any(isinstance(each.value, _Forwarded) for each in meaning)
    if not any(each.definition.kind == "variable" for each in symbols_in(meaning)):
        return False
    carried = _carried(db, value_of_meaning(db, meaning), target.symbol.name)
    return any(each.symbol in target.declarations for each in carried)


def is_target(db: Db, target: Target, referent: Referent) -> bool | None:
    """An instance has one attribute of a name, so what a subclass's methods set is its base's field too."""
    symbol, field = referent.symbol, target.symbol
    if symbol and symbol.definition.flags & Flag.ASSIGNED and field.definition.kind == "field":
        return symbol in target.declarations or (symbol.name == field.name and overrides(db, symbol, field))
    return None


def could_be(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    """A bare name is never a member, and a keyword argument is at most a field that its class declares."""
    definition, is_member = symbol.definition, db.owner(symbol) is not None
    match use.target:
        case Keyword():
            return _is_declared_field(symbol)
        case ParameterOf():
            return False
        case Special(name=name) if name == CARRIED:
            return definition.kind in CALLABLE_KINDS and not definition.flags & Flag.PROPERTY
        case Special():
            return symbol.index < 0
        case Member(of=receiver):
            receivers = [] if is_member else present(db, db.value(file, receiver))
            return not receivers or any(
                not isinstance(each, Object) or has_dynamic_members(db, each) for each in receivers
            )
    return not is_member
