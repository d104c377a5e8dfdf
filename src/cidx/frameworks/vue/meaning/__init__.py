"""The refs, reactive objects and props of Vue, which carry our types through."""

from __future__ import annotations

from cidx.frameworks.vue.meaning import instances, nuxt, unasked
from cidx.languages.typescript.meaning.expressions import VUE_REFS
from cidx.languages.typescript.meaning.library import given, returned, stated
from cidx.languages.typescript.meaning.projects import uses
from cidx.languages.typescript.meaning.values import ANYTHING, argument, elsewhere
from cidx.languages.typescript.vocabulary import VUE_INSTANCE
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.values import Access, CallSite, Foreign, Library, Meaning, Value

_PACKAGES = frozenset({"vue", "nuxt"})
_MAKE_A_REF = ("ref", "shallowRef", "defineModel")
_GIVE_THEIR_ARGUMENT = ("reactive", "readonly", "withDefaults")


def _export(db: Db, callee: Value, site: CallSite) -> str:
    """The name of one of these functions. Where Vue is in use, the compiler or a bundler gives them with no import."""
    name = callee.name.removeprefix("vue.") if isinstance(callee, Library) else ""
    if name not in (*_MAKE_A_REF, *_GIVE_THEIR_ARGUMENT, "computed", "defineComponent"):
        return ""
    if callee != Library(name) or site.file.language == "vue":
        return name
    return name if uses(db, site.file, "vue", "nuxt") else ""


def _member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    if not isinstance(receiver, Foreign):
        return None
    if receiver.name in VUE_REFS and access.name == "value":
        return elsewhere(argument(receiver), receiver)
    return instances.member(db, receiver, access.name)


def _call(db: Db, callee: Value, site: CallSite) -> Value | None:
    if not (name := _export(db, callee, site)):
        return None
    if name == "defineComponent":
        return Foreign(VUE_INSTANCE, (given(db, site),))
    held = stated(db, site, returned(db, given(db, site)) if name == "computed" else given(db, site))
    return held if name in _GIVE_THEIR_ARGUMENT else Foreign("vue.Ref", (held,))


def _expected(db: Db, callee: Value, site: CallSite, position: int) -> Value | None:
    if position == 1 and _export(db, callee, site) == "withDefaults":
        return given(db, site)
    return stated(db, site, ANYTHING) if _export(db, callee, site) in (*_MAKE_A_REF, "reactive") else None


PLUGIN: Plugin[Db] = Plugin(
    name="vue",
    packages=_PACKAGES,
    member=_member,
    call=_call,
    expected=_expected,
    free_name=unasked.free_name,
    spellings=unasked.spellings,
    route_files=nuxt.route_files,
    routes=nuxt.routes,
)
