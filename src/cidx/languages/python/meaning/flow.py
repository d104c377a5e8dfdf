"""How values flow through Python's containers and reflection."""

from __future__ import annotations

import re

from cidx.facts.expressions import Call, Member, Name
from cidx.facts.model import ITEM_STORE
from cidx.languages.python.meaning.strings import library_function, whole_path
from cidx.semantics.db import Db
from cidx.semantics.flow.rules import FlowRules, adds_all, adds_entry, adds_items
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.sites import text_of
from cidx.semantics.values import CallSite, Text, Value, options_of, union

_LOADING = re.compile("import|load|locate|resolve")


def _reflected(db: Db, plain: Db, site: CallSite) -> Value | None:
    """What `getattr` reads, and what a function that loads code by its dotted path gives."""
    file, callee = site.file, site.callee
    if not site.arguments or not isinstance(callee, Name | Member):
        return None
    if _LOADING.search(callee.name):
        paths = (each.text for each in options_of(plain.value(file, site.arguments[0])) if isinstance(each, Text))
        named = tuple(each for path in paths for each in whole_path(plain, file, path)[-1:])
        return value_of_meaning(db, named) if named else None
    if callee.name != "getattr" or len(site.arguments) < 2 or not library_function(plain, file, Call(callee)):
        return None
    name = text_of(plain, file, site.arguments[1])
    read = (Member(site.arguments[0], name) if name else None, *site.arguments[2:])
    return union(db.value(file, each) for each in read)


RULES = FlowRules[Db](
    adders={
        **dict.fromkeys(("append", "appendleft", "insert"), adds_items("list")),
        **dict.fromkeys((ITEM_STORE, "setdefault"), adds_entry("dict")),
        "add": adds_items("set"),
        "extend": adds_all("list"),
        "update": lambda arguments: arguments[0],
    },
    getters=frozenset({"get", "setdefault"}),
    reflect=_reflected,
    passes_receiver=True,
    own_class=frozenset({"__class__"}),
)
