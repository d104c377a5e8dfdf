"""`create(:user)` gives a record of the class that the factory of that name is for."""

from __future__ import annotations

from cidx.facts.expressions import Call, Literal, Member, Name
from cidx.facts.files import File
from cidx.frameworks.rails.meaning.classes import class_at, option
from cidx.semantics.db import Db
from cidx.semantics.full_names import at_full_name, split_path
from cidx.semantics.plugins import Plugin
from cidx.semantics.sites import argument, calls_named
from cidx.semantics.values import UNKNOWN, CallSite, Foreign, Object, Type, Value

_LIBRARY = "FactoryBot"
_ONE = frozenset({"create", "build", "build_stubbed"})
_MANY = frozenset(f"{verb}_{count}" for verb in _ONE for count in ("list", "pair"))
_MOST_PARENTS = 5

_Factories = dict[str, tuple[File, Call]]


def _factories(db: Db) -> _Factories:
    files = (each for each in db.store.mentioning("factory") if each.language == "ruby")
    calls = (
        (file, call)
        for file in files
        if _LIBRARY in db.body(file).names
        for _, call in calls_named(db, file, "factory")
    )
    return {name.text: (file, call) for file, call in calls if isinstance(name := argument(call, 0), Literal)}


def _made_by(db: Db, name: str, depth: int = 0) -> Value:
    """By its `class`, its `parent` or its name."""
    found = db.memo.get(("factories", db), _Factories(), _factories, db).get(name)
    if found is None or depth > _MOST_PARENTS:
        return UNKNOWN
    file, call = found
    if written := argument(call, keyword="class"):
        if isinstance(written, Literal):
            return next((Object(each) for each in at_full_name(db, file, split_path(written.text))), UNKNOWN)
        stated = db.value(file, written)
        return stated.instance if isinstance(stated, Type) else UNKNOWN
    if parent := option(call, "parent"):
        return _made_by(db, parent, depth + 1)
    return Object(symbol) if (symbol := class_at(db, file, name)) else UNKNOWN


def _call(db: Db, callee: Value, site: CallSite) -> Value | None:
    method, first = site.callee, next(iter(site.arguments), None)
    if not isinstance(method, Name | Member) or method.name not in _ONE | _MANY or not isinstance(first, Literal):
        return None
    is_qualified = isinstance(method, Member) and isinstance(method.of, Name) and method.of.name == _LIBRARY
    if (
        callee != UNKNOWN
        or not (is_qualified or isinstance(method, Name))
        or (made := _made_by(db, first.text)) == UNKNOWN
    ):
        return None
    return made if method.name in _ONE else Foreign("Array", (made,))


PLUGIN = Plugin[Db](name="factory_bot", packages=frozenset({"factory_bot", "factory_bot_rails"}), call=_call)
