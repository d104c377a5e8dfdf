"""How values flow through Python's containers and reflection."""

from __future__ import annotations

from cidx.facts.model import ITEM_STORE
from cidx.semantics.db import Db
from cidx.semantics.flow.rules import FlowRules, adds_all, adds_entry, adds_items

RULES = FlowRules[Db](
    adders={
        **dict.fromkeys(("append", "appendleft", "insert"), adds_items("list")),
        **dict.fromkeys((ITEM_STORE, "setdefault"), adds_entry("dict")),
        "add": adds_items("set"),
        "extend": adds_all("list"),
        "update": lambda arguments: arguments[0],
    },
    getters=frozenset({"get", "setdefault"}),
    passes_receiver=True,
    own_class=frozenset({"__class__"}),
)
