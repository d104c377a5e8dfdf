"""A Pinia store has what its setup function returns, or its options' state, getters and actions."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts.expressions import Call, Expected, Index, Member
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.languages.typescript.meaning.expressions import unwrapped
from cidx.languages.typescript.meaning.library import UNWRITTEN, given, returned
from cidx.languages.typescript.meaning.sections import in_section, with_values
from cidx.languages.typescript.meaning.values import ANYTHING, STRING, argument, elsewhere
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.signatures import function_taking
from cidx.semantics.values import UNSURE, Access, CallSite, Foreign, Intersection, Library, Meaning, Value, union

_DEFINE = Library("pinia.defineStore")
_MAPPERS = tuple(Library(f"pinia.map{each}") for each in ("State", "WritableState", "Getters", "Actions"))
_STORE, _REFS, _OPTIONS = "pinia.DefinedStore", "pinia.StoreRefs", "pinia.StoreOptions"


def _store(db: Db, site: CallSite) -> Foreign:
    """The definition follows the id, or holds it."""
    return Foreign(_STORE, (given(db, site, 1 if len(site.arguments) > 1 else 0),))


def _member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    if not isinstance(receiver, Foreign) or receiver.name not in (_STORE, _REFS, _OPTIONS):
        return None
    inner, name = argument(receiver), access.name
    if receiver.name == _REFS:
        return with_values(db, db.member(inner, name), lambda value: Foreign("vue.Ref", (value,)))
    if receiver.name == _OPTIONS:
        getter = function_taking(UNWRITTEN, inner, giving=ANYTHING)
        entries = Foreign("Record", (STRING, getter)) if name == "getters" else ANYTHING
        return elsewhere(
            Intersection((Foreign("ThisType", (inner,)), entries)) if name in ("getters", "actions") else ANYTHING
        )
    if name == "$patch":
        change = union((receiver, function_taking(UNWRITTEN, receiver, giving=ANYTHING)))
        return elsewhere(function_taking(UNWRITTEN, change, giving=ANYTHING))
    if name.startswith("$"):
        return elsewhere(receiver if name == "$state" else ANYTHING, receiver)
    if db.signatures(inner):
        own = with_values(db, db.member(returned(db, inner), name), lambda value: unwrapped(db, value))
    else:
        own = in_section(db, inner, "actions", name) or in_section(db, inner, "state", name)
        own = own or with_values(db, in_section(db, inner, "getters", name), lambda value: returned(db, value))
    return tuple(replace(each, receiver=None) for each in own) or UNSURE  # a plugin of Pinia's may add more


def _call(db: Db, callee: Value, site: CallSite) -> Value | None:
    if callee == _DEFINE:
        return function_taking(site.file, giving=_store(db, site))
    return Foreign(_REFS, (given(db, site),)) if callee == Library("pinia.storeToRefs") else None


def _expected(db: Db, callee: Value, site: CallSite, position: int) -> Value | None:
    if callee != _DEFINE:
        return None
    return ANYTHING if db.signatures(given(db, site, position)) else Foreign(_OPTIONS, (_store(db, site),))


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    """The helpers of the options API take a store's members by name, in a list or under other names."""
    entry = db.unshared(file, link.place)
    place = db.unshared(file, entry.of) if isinstance(entry, Index | Member) else None
    call = db.unshared(file, place.call) if isinstance(place, Expected) and place.position == 1 else None
    if not isinstance(call, Call) or db.value(file, call.callee) not in _MAPPERS:
        return None
    return tuple(each for each in db.member(returned(db, db.value(file, call.arguments[0])), link.text) if each.symbol)


PLUGIN: Plugin[Db] = Plugin(
    name="pinia", packages=frozenset({"pinia"}), member=_member, call=_call, expected=_expected, link=_link
)
