"""The methods that declarations name by symbols, those that are delegated, and the entries of jobs and mailers."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.expressions import Call, Name
from cidx.facts.files import File
from cidx.facts.model import Flag, Link
from cidx.frameworks.rails.meaning import classes, macros
from cidx.frameworks.rails.meaning.classes import CONTROLLER, JOB, MAILER, by_convention, derives, option
from cidx.semantics.db import Db
from cidx.semantics.flowing import or_unknown
from cidx.semantics.ownership import members_of
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.sites import Argument, argument
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    CallSite,
    Foreign,
    Invocation,
    Meaning,
    Object,
    Referent,
    Symbol,
    Type,
    Value,
)

ENQUEUING = ("perform_later", "perform_now", "perform_async", "perform_in", "perform_at")

_CALLBACK = re.compile(r"(?:(?:skip|prepend|append)_)?(?:before|after|around)_\w+|validate")
_NAMING = re.compile(
    r"helper_method|validates!?|validates_\w+|attr_readonly|encrypts|enum|normalizes|serialize|store|attribute|layout"
    r"|alias_attribute|accepts_nested_attributes_for|store_accessor|has_secure_token"
)
_METHOD_OPTIONS = frozenset({"if", "unless"})
_OPTIONS_BY_MACRO = {"rescue_from": ("with",), "rate_limit": ("only", "except"), "layout": ("only", "except")}
_FILTERS = ("before_action", "after_action", "around_action", "prepend_before_action", "append_before_action")


def named_method(db: Db, file: File, link: Link, place: Argument) -> Meaning:
    callee = place.call.callee
    holder = db.symbol(file, callee.scope) if isinstance(callee, Name) and callee.scope >= 0 else None
    if (
        not isinstance(callee, Name)
        or holder is None
        or holder.definition.kind not in ("class", "module")
        or place.is_key
    ):
        return ()
    this, macro = db.self_of(holder), callee.name
    if macro == "delegate" and place.keyword in ("", "to"):
        return by_convention(db, this if place.keyword else _delegate(db, this, place.call), link.text)
    is_callback = _CALLBACK.fullmatch(macro)
    keywords = (*_METHOD_OPTIONS, *_OPTIONS_BY_MACRO.get(macro, ()), *(("", "only", "except") if is_callback else ()))
    is_named = place.keyword in keywords or not _METHOD_OPTIONS.isdisjoint(place.keys[-1:])
    if _NAMING.fullmatch(macro):
        is_named |= (not place.keyword and not place.keys) or place.keys[:1] == ("scope",)
    if not is_named or not derives(db, holder, classes.WITH_CALLBACKS):
        return ()
    return by_convention(db, this, link.text) or (UNSURE if is_callback else ())


def _delegate(db: Db, this: Object, call: Call) -> Value:
    name = option(call, "to")
    if name == "class":
        return Type(this)
    getter = Name(name, this.symbol.index) if name and name[0].isupper() else None
    if getter:
        return db.value(this.symbol.file, getter)
    found = by_convention(db, this, name) if name else ()
    return or_unknown(db.call(value_of_meaning(db, found), CallSite(this.symbol.file))) if found else UNKNOWN


def member(db: Db, receiver: Value, name: str) -> Meaning | None:
    """For a name that the class does not define."""
    if isinstance(receiver, Object):
        if derives(db, receiver.symbol, classes.CURRENT) and (attribute := macros.named(db, receiver.symbol, name)):
            return (Referent(attribute, UNKNOWN, "convention", receiver),)
        for _, _, call in classes.declared(db, receiver.symbol, "delegate"):
            prefix = (option(call, "prefix") or option(call, "to") or "") + "_" if "prefix" in call.keywords else ""
            if name.startswith(prefix) and name[len(prefix) :] in classes.positional(call):
                found = by_convention(db, _delegate(db, receiver, call), name[len(prefix) :])
                return (*found, *UNSURE) if found else None
    if isinstance(receiver, Type) and isinstance(made := receiver.instance, Object):
        if found := _class_method(db, made.symbol, name):
            return found
        if name != "new" and derives(db, made.symbol, classes.CURRENT):  # the class stands for the request's instance
            return by_convention(db, made, name) or None
        if name in ("set", "with") and derives(db, made.symbol, JOB | MAILER):
            return (
                Referent(
                    value=receiver, receiver=Foreign("ActiveJob::Base" if name == "set" else "ActionMailer::Base")
                ),
            )
        if name in ENQUEUING and derives(db, made.symbol, JOB):
            return by_convention(db, made, "perform") or None
        if name != "new" and derives(db, made.symbol, MAILER):
            return by_convention(db, made, name) or None
    return None


def _class_method(db: Db, symbol: Symbol, name: str) -> Meaning:
    """A concern gives those of its `ClassMethods`."""
    concerns = (each for each in classes.ancestors(db, symbol) if each.definition.kind == "module")
    holders = (inner for each in concerns for inner in db.own_members(each, "ClassMethods"))
    return next(filter(None, (by_convention(db, Object(each), name) for each in holders)), ())


def invocations(db: Db, method: Symbol) -> Iterator[Invocation]:
    """A callback is run by its declaration, and a filter also by the actions of the controller that declares it."""
    owner = db.owner(method)
    if owner is None or method.definition.kind != "method" or not derives(db, owner, classes.WITH_CALLBACKS):
        return
    for file in (each for each in db.store.mentioning(method.name) if each.language == method.file.language):
        called = [name for name in db.body(file).names if _CALLBACK.fullmatch(name) and not name.startswith("skip_")]
        for index, definition in enumerate(db.outline(file).definitions if called else ()):
            holder = db.symbol(file, index)
            for line, call in (
                classes.macro_calls(db, holder, *called) if definition.kind in ("class", "module") else ()
            ):
                named = (
                    by_convention(db, Object(holder), method.name) if method.name in classes.positional(call) else ()
                )
                if any(each.symbol == method for each in named):
                    yield from _runs(db, holder, line, call)


def _runs(db: Db, holder: Symbol, line: int, call: Call) -> Iterator[Invocation]:
    macro = classes.macro_name(call)
    yield Invocation(holder.file, line, macro)
    if macro in _FILTERS and derives(db, holder, CONTROLLER):
        only, but = (classes.texts(db, holder.file, argument(call, keyword=each)) for each in ("only", "except"))
        for action in members_of(db, holder):
            is_action = action.definition.kind == "method" and not action.definition.flags & Flag.STATIC
            if is_action and action.name not in (*but, *classes.positional(call)) and (not only or action.name in only):
                yield Invocation(holder.file, action.definition.line, macro)
