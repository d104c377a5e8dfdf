"""How values flow through Python's containers and reflection."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.expressions import Call, Defined, Expr, Index, Instance, Literal, Member, Name, ParameterOf, This
from cidx.facts.model import ITEM_STORE
from cidx.languages.python.meaning.classes import defined
from cidx.languages.python.meaning.exclusions import rules_out
from cidx.languages.python.meaning.strings import library_function, whole_path
from cidx.semantics.db import Db
from cidx.semantics.flow.rules import FlowRules, adds_all, adds_entry, adds_items
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.sites import text_of
from cidx.semantics.values import (
    Access,
    CallSite,
    Meaning,
    Object,
    Symbol,
    Text,
    Value,
    defined_by,
    meaning_of,
    options_of,
    symbols_in,
    union,
)

_LOADING = re.compile("import|load|locate|resolve")


class _AnyModule(Value, frozen=True):
    """What is imported by a name that is put together at run time, as a backend or a plugin is."""


def _reflected(db: Db, plain: Db, site: CallSite) -> Value | None:
    """What `getattr` reads, and what a function that loads code by its dotted path gives."""
    file, callee = site.file, site.callee
    if not site.arguments or not isinstance(callee, Name | Member):
        return None
    if _LOADING.search(callee.name):
        paths = (each.text for each in options_of(plain.value(file, site.arguments[0])) if isinstance(each, Text))
        named = tuple(each for path in paths for each in whole_path(plain, file, path)[-1:])
        if named:
            return value_of_meaning(db, named)
        is_computed = callee.name == "import_module" and not isinstance(site.arguments[0], Literal)
        return _AnyModule() if is_computed else None
    if callee.name != "getattr":
        return _picked_by_name(db, plain, site) if len(site.arguments) == 1 else None
    if len(site.arguments) < 2 or not library_function(plain, file, Call(callee)):
        return None
    name = text_of(plain, file, site.arguments[1])
    read = (Member(site.arguments[0], name) if name else None, *site.arguments[2:])
    return union(db.value(file, each) for each in read)


def _picked_by_name(db: Db, plain: Db, site: CallSite) -> Value | None:
    """What a function gives that passes its one argument, a string, on to `getattr`."""
    getters = (each.symbol for each in db.signatures(db.value(site.file, site.callee)) if each.symbol)
    subjects = [(each.file, subject) for each in getters for subject in _subjects(plain, each)]
    name = text_of(plain, site.file, site.arguments[0]) if subjects else None
    return union(db.value(file, Member(subject, name)) for file, subject in subjects) if name else None


def _member(db: Db, receiver: Value, access: Access) -> Meaning | None:
    """Any module's class of that name; or what an object keeps in its `__dict__`, or forwards to another."""
    if isinstance(receiver, _AnyModule):
        named = (each for each in db.definitions(access.name) if db.of(each.file).profile.flow is RULES)
        return defined_by(each for each in named if each.definition.kind == "class" and _is_public(each))
    if not isinstance(receiver, Object) or not (hooks := symbols_in(defined(db, receiver, "__getattr__"))):
        return None
    if defined(db, receiver, access.name):
        return None
    file = hooks[0].file
    if kept := [each for each in db.body(file).uses(ITEM_STORE) if _is_kept(db, hooks[0], each.target, access.name)]:
        return meaning_of(union(db.value(file, each.value) for each in kept))
    forwarded = (db.meaning(file, Member(each, access.name)) for each in _subjects(db, hooks[0]))
    return tuple(each for meaning in forwarded for each in meaning)


def _is_public(symbol: Symbol) -> bool:
    return symbol.definition.parent < 0 and symbol.file.role == "source"


def _is_kept(db: Db, method: Symbol, place: Expr | None, name: str) -> bool:
    """Whether a place is `self.__dict__["name"]` in the method's class."""
    if not isinstance(place, Index) or place.key != Literal(name):
        return False
    return db.unshared(method.file, place.of) == Member(This(method.definition.parent), "__dict__")


def _subjects(db: Db, hook: Symbol) -> Iterator[Expr | None]:
    """The objects from which a function, such as `__getattr__`, reads the attribute that its first argument names."""
    signature, asked = db.shape(hook).function, ParameterOf(Defined(hook.index), 0)
    for result in signature.results if signature else ():
        match db.unshared(hook.file, result):
            case Call(callee=Name(name="getattr"), arguments=(subject, name, *_)) if (
                db.unshared(hook.file, name) == asked
            ):
                yield subject


RULES = FlowRules[Db](
    adders={
        **dict.fromkeys(("append", "appendleft", "insert"), adds_items("list")),
        **dict.fromkeys((ITEM_STORE, "setdefault"), adds_entry("dict")),
        "add": adds_items("set"),
        "extend": adds_all("list"),
        "__class__": lambda arguments: Instance(arguments[0]),
        "update": lambda arguments: arguments[0],
    },
    getters=frozenset({"get", "setdefault"}),
    reflect=_reflected,
    member=_member,
    passes_receiver=True,
    catch_alls=("__getattr__", "__getattribute__"),
    rules_out=rules_out,
    own_class=frozenset({"__class__"}),
)
