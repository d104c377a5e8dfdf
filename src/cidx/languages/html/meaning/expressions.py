"""What the names in a template's code refer to. An unknown receiver leaves a use name-only, in any language."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts.expressions import Literal, Special
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, TYPE_KINDS, Link, Use
from cidx.languages.html.meaning.context import Hosted, given, hosted, scopes
from cidx.languages.html.vocabulary import BOUND, CALLED, ELEMENT, GLOBAL, ITEM, REGISTERED, STEP, TEMPLATE, VARIABLE
from cidx.semantics import containers
from cidx.semantics.conventions import meaning_of_link, template_named
from cidx.semantics.db import Db
from cidx.semantics.overrides import reaches
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.types import present
from cidx.semantics.values import (
    NAME_ONLY,
    UNKNOWN,
    UNSURE,
    Callable,
    CallSite,
    Meaning,
    Module,
    Object,
    Overloaded,
    Symbol,
    Target,
    Unknown,
    Value,
    Verdict,
    defined_by,
    options_of,
    symbols_in,
    union,
)

_GETTERS = ("get", "is", "has")
_WITH_GETTERS = ("java", "php")  # the families whose templates read `getName()` as `name`


def _texts(expr: Special) -> list[str]:
    return [each.text for each in expr.operands if isinstance(each, Literal)]


def refer(db: Db, file: File, expr: Special) -> Meaning:
    if expr.name == VARIABLE:
        (name,) = _texts(expr)
        if macros := db.children(file, -1, name):
            return defined_by(each for each in macros if each.definition.kind == "macro") or UNSURE
        members = tuple(each for scope in scopes(db, file) for each in _member(db, scope, name))
        return members or given(db, file, name) or meaning_of_link(db, file, Link(0, name, None, GLOBAL)) or UNSURE
    if expr.name == STEP:
        receivers = options_of(db.value(file, expr.operands[0]))
        return tuple(each for receiver in receivers for each in _member(db, receiver, _texts(expr)[-1]) or UNSURE)
    if expr.name == REGISTERED:
        kind, name = _texts(expr)
        return meaning_of_link(db, file, Link(0, name, None, kind)) or UNSURE
    if expr.name == BOUND:
        element, name = _texts(expr)
        components = symbols_in(meaning_of_link(db, file, Link(0, element, None, ELEMENT)))
        found = (each for kind in components for each in _member(db, Hosted(Object(kind), kind.file), name))
        return tuple(each for each in found if each.symbol) or UNSURE
    return UNSURE


def _member(db: Db, receiver: Value, name: str) -> Meaning:
    """Each referent carries its value, since only the receiver's language can work that out."""
    if isinstance(receiver, Module):
        return defined_by((each for file in receiver.files for each in db.children(file, -1, name)), "import")
    if not isinstance(receiver, Hosted):
        return ()
    host, file = db.of(receiver.file), receiver.file
    found = host.member(receiver.value, name, file=file)
    for prefix in _GETTERS if db.family(file) in _WITH_GETTERS else ():
        getters = tuple(
            each for each in host.member(receiver.value, prefix + name[:1].upper() + name[1:]) if each.symbol
        )
        found = (*getters, *(each for each in found if each.symbol)) if getters else found
    value = value_of_meaning(host, found) if found else UNKNOWN
    if db.family(file) != "javascript":  # elsewhere, a template calls what it reads
        is_function = (Callable, Overloaded)
        value = union(
            host.call(each, CallSite(file)) if isinstance(each, is_function) else each for each in options_of(value)
        )
    return tuple(
        each if isinstance(each.value, Unknown) and not each.symbol else replace(each, value=hosted(value, file))
        for each in found
    )


def evaluate(db: Db, file: File, expr: Special) -> Value:
    if expr.name == TEMPLATE:
        (name,) = _texts(expr)
        files = tuple(each.file for each in symbols_in(template_named(db, file, name)))
        return Module(name, files if name else (file,)) if files or not name else UNKNOWN
    if expr.name in (ITEM, CALLED):
        return union(_taken(db, each, expr.name) for each in options_of(db.value(file, expr.operands[0])))
    return union(each.value or UNKNOWN for each in db.meaning(file, expr))


def _taken(db: Db, whole: Value, form: str) -> Value:
    if not isinstance(whole, Hosted):
        return UNKNOWN
    host = db.of(whole.file)
    if form == ITEM:
        return hosted(union(containers.element(host, each) for each in present(host, whole.value)), whole.file)
    is_script = db.family(whole.file) == "javascript"
    return hosted(host.call(whole.value, CallSite(whole.file)), whole.file) if is_script else whole


def judge(db: Db, target: Target, file: File, use: Use) -> Verdict | None:
    meaning, symbol = db.meaning(file, use.target), target.symbol
    if matches := [each for each in meaning if each.symbol in target.declarations]:
        return NAME_ONLY if all(each.confidence == "name-only" for each in matches) else Verdict("convention")
    for referent in meaning:
        if referent.symbol and (through := reaches(db.of(referent.symbol.file), referent, symbol)):
            return Verdict("name-only", through)
    is_open = any(isinstance(each.value, Unknown) and not each.symbol and not each.declared_at for each in meaning)
    return NAME_ONLY if is_open and isinstance(use.target, Special) and could_be(db, symbol, file, use.target) else None


def could_be(db: Db, symbol: Symbol, file: File, expr: Special) -> bool:
    """A bare name may be a function that the engine was given, or a member of a component that was not found."""
    kind = symbol.definition.kind
    if expr.name == REGISTERED:
        return kind in CALLABLE_KINDS or kind in TYPE_KINDS
    if expr.name == STEP:
        return True
    is_script = db.family(symbol.file) == db.family(file)
    return is_script if expr.name == BOUND else is_script or symbol.definition.parent < 0
