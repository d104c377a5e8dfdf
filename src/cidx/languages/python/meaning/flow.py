"""How values flow through Python's containers and reflection."""

from __future__ import annotations

from cidx.facts.expressions import Call, Member, Name
from cidx.facts.model import ITEM_STORE
from cidx.languages.python.meaning.strings import library_function, whole_path
from cidx.semantics.db import Db
from cidx.semantics.flow.rules import FlowRules, adds_all, adds_entry, adds_items
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.sites import text_of
from cidx.semantics.values import Callable, CallSite, Library, Type, Value, union


def _reflected(db: Db, callee: Value, site: CallSite) -> Value | None:
    """What `getattr` reads; and what a dotted path names, for a function that is given just that, as importers are."""
    if not site.arguments or isinstance(callee, Type):
        return None
    if len(site.arguments) == 1:
        path = text_of(db, site.file, site.arguments[0]) if isinstance(callee, Callable | Library) else None
        named = whole_path(db, site.file, path) if path else ()
        return value_of_meaning(db, named[-1:]) if named else None
    if not isinstance(site.callee, Name) or library_function(db, site.file, Call(site.callee)) != "getattr":
        return None
    name = text_of(db, site.file, site.arguments[1])
    read = (Member(site.arguments[0], name) if name else None, *site.arguments[2:])
    return union(db.value(site.file, each) for each in read)


RULES = FlowRules[Db](
    adders={
        **dict.fromkeys(("append", "appendleft", "insert"), adds_items("list")),
        **dict.fromkeys((ITEM_STORE, "setdefault"), adds_entry("dict")),
        "add": adds_items("set"),
        "extend": adds_all("list"),
        "update": lambda arguments: arguments[0],
    },
    getters=frozenset({"get", "setdefault"}),
    call=_reflected,
    passes_receiver=True,
    own_class=frozenset({"__class__"}),
)
