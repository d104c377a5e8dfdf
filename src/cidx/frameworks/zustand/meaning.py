"""A Zustand store holds its type argument, or else what its creator returns."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts.files import File
from cidx.languages.typescript.meaning.library import UNWRITTEN, given, returned, stated
from cidx.languages.typescript.meaning.values import ANYTHING, argument, elsewhere
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.signatures import function_taking
from cidx.semantics.values import Access, Callable, CallSite, Foreign, Intersection, Library, Meaning, Value, union

_STORE, _CURRIED, _METHOD = "zustand.UseBoundStore", "zustand.Create", "zustand.Method"
_PART = "zustand.PartialState"
_STORES = (_STORE, "zustand.StoreApi")
_CREATE = ("zustand", "create", "createStore", "createWithEqualityFn")
_MIDDLEWARE = ("persist", "devtools", "immer", "subscribeWithSelector")
_PASS_ON = (*_MIDDLEWARE, "useShallow")


def _export(value: Value) -> str:
    is_ours = isinstance(value, Library) and value.name.partition(".")[0].partition("/")[0] == "zustand"
    return value.name.rpartition(".")[2] if is_ours and isinstance(value, Library) else ""


def _state_of(value: Value) -> Value | None:
    """A bound store's type names the plain store."""
    if not isinstance(value, Foreign) or value.name not in _STORES:
        return None
    return _state_of(argument(value)) or argument(value)


def _update(file: File, state: Value) -> Value:
    """What `set` takes: some of the state, or a function that gives some."""
    part = Foreign(_PART, (state,))
    return union((part, function_taking(file, state, giving=part)))


def _creator(file: File, state: Value, giving: Value) -> Callable:
    update = _update(file, state)
    return function_taking(file, function_taking(file, update), function_taking(file, giving=state), giving=giving)


def _member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    if isinstance(receiver, Foreign) and receiver.name == _PART:  # a key names the member even of a state's literal
        return tuple(replace(each, receiver=None) for each in db.member(argument(receiver), access.name))
    state = _state_of(receiver)
    if state and access.name in ("getState", "getInitialState", "setState", "subscribe"):
        return elsewhere(Foreign(_METHOD, (state,)), receiver)
    return None


def _call(db: Db, callee: Value, site: CallSite) -> Value | None:
    name = _export(callee)
    if name in _CREATE and not site.arguments:
        return Foreign(_CURRIED, (stated(db, site, ANYTHING),))
    if name in _CREATE:
        return Foreign(_STORE, (stated(db, site, returned(db, given(db, site))),))
    if name in _PASS_ON:
        return given(db, site)
    if name == "combine":
        return function_taking(site.file, giving=Intersection((given(db, site), returned(db, given(db, site, 1)))))
    if isinstance(callee, Foreign) and callee.name == _CURRIED:
        return Foreign(_STORE, (returned(db, given(db, site)) if argument(callee) == ANYTHING else argument(callee),))
    if isinstance(callee, Foreign) and callee.name == _METHOD:
        return argument(callee) if not site.arguments else ANYTHING
    selector = int(name == "useStore")
    if state := _state_of(given(db, site) if selector else callee):
        return returned(db, given(db, site, selector)) if len(site.arguments) > selector else state
    return None


def _expected(db: Db, callee: Value, site: CallSite, position: int) -> Value | None:
    name = _export(callee)
    if name in _PASS_ON and position == 0:
        return db.value(site.file, site.context)
    if name in _CREATE or (isinstance(callee, Foreign) and callee.name == _CURRIED):
        declared = argument(callee) if isinstance(callee, Foreign) else stated(db, site, ANYTHING)
        return _creator(site.file, returned(db, given(db, site)) if declared == ANYTHING else declared, declared)
    if isinstance(callee, Foreign) and callee.name == _METHOD:
        return _update(site.file, argument(callee))
    state = _state_of(given(db, site) if name == "useStore" and position else callee)
    return function_taking(site.file, state, giving=ANYTHING) if state else None


def _signatures(db: Db, callee: Value) -> list[Callable] | None:
    """`StateCreator<Whole, [], [], Slice>` gives its slice, and reads the whole."""
    if isinstance(callee, Foreign) and callee.name == "zustand.StateCreator" and callee.arguments:
        giving = callee.arguments[3] if len(callee.arguments) > 3 else argument(callee)
        return [_creator(UNWRITTEN, argument(callee), giving)]
    return None


PLUGIN: Plugin[Db] = Plugin(
    name="zustand",
    packages=frozenset({"zustand"}),
    member=_member,
    call=_call,
    expected=_expected,
    signatures=_signatures,
)
