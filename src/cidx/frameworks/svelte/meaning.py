"""What Svelte's stores hold."""

from __future__ import annotations

from cidx.languages.typescript.meaning.library import given, returned, stated
from cidx.languages.typescript.meaning.values import ANYTHING, argument, elsewhere
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.signatures import function_taking
from cidx.semantics.values import Access, CallSite, Foreign, Library, Meaning, Value

_STORES = ("svelte/store.Writable", "svelte/store.Readable")
_METHOD = "svelte/store.Method"  # given the type of its argument


def _held(value: Value) -> Value | None:
    return argument(value) if isinstance(value, Foreign) and value.name in _STORES else None


def _member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    if (held := _held(receiver)) and access.name in ("set", "update", "subscribe"):
        return elsewhere(Foreign(_METHOD, (held,)), receiver)
    return None


def _call(db: Db, callee: Value, site: CallSite) -> Value | None:
    match callee:
        case Library(name="svelte/store.writable" | "svelte/store.readable"):
            return Foreign(_STORES[0], (stated(db, site, given(db, site)),))
        case Library(name="svelte/store.derived"):
            return Foreign(_STORES[1], (returned(db, given(db, site, 1)),))
        case Library(name="svelte/store.get"):
            return _held(given(db, site))
    return None


def _expected(db: Db, callee: Value, site: CallSite, position: int) -> Value | None:
    match callee:
        case Foreign(name=name, arguments=(held,)) if name == _METHOD:
            is_set = getattr(site.callee, "name", "") == "set"
            return held if is_set else function_taking(site.file, held, giving=held)
        case Library(name="svelte/store.writable" | "svelte/store.readable") if position == 0:
            return stated(db, site, ANYTHING)
        case Library(name="svelte/store.derived") if position == 1 and (held := _held(given(db, site))):
            return function_taking(site.file, held, giving=ANYTHING)
    return None


PLUGIN: Plugin[Db] = Plugin(
    name="svelte", packages=frozenset({"svelte"}), member=_member, call=_call, expected=_expected
)
