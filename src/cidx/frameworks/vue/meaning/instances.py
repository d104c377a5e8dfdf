"""The members of a component's instance, and its props."""

from __future__ import annotations

from cidx.languages.typescript.meaning.expressions import unwrapped
from cidx.languages.typescript.meaning.library import returned
from cidx.languages.typescript.meaning.sections import in_section, section, with_values
from cidx.languages.typescript.meaning.values import argument
from cidx.languages.typescript.vocabulary import DECLARED_PROPS, VUE_INSTANCE, VUE_PROPS
from cidx.semantics.containers import items_of
from cidx.semantics.db import Db
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.types import present
from cidx.semantics.values import UNKNOWN, UNSURE, Foreign, Meaning, Value


def member(db: Db, receiver: Foreign, name: str) -> Meaning | None:
    """A plugin or a global mixin may add anything to an instance. An attribute that is no prop falls through."""
    inner = argument(receiver)
    if receiver.name == VUE_PROPS and isinstance(inner, Foreign):
        return _prop(db, inner, name)
    if receiver.name == VUE_INSTANCE:
        return _prop(db, receiver, name) or _option(db, inner, name) or UNSURE
    return None


def _prop(db: Db, instance: Foreign, name: str) -> Meaning:
    listed = Foreign(DECLARED_PROPS, (section(db, argument(instance), "props") or UNKNOWN,))
    return tuple(each for props in (argument(instance, 1), listed) for each in db.member(props, name) if each.symbol)


def _option(db: Db, options: Value, name: str) -> Meaning:
    found = (
        in_section(db, options, "methods", name)
        or with_values(db, in_section(db, options, "computed", name), lambda value: _computed(db, value))
        or in_section(db, options, "data", name)
        or with_values(db, in_section(db, options, "setup", name), lambda value: unwrapped(db, value))
        or in_section(db, options, "filters", name)
    )
    if found or options == UNKNOWN:
        return found
    mixins = present(db, items_of(db, section(db, options, "mixins") or UNKNOWN))
    bases = (each for each in (*mixins, section(db, options, "extends")) if each and each != UNKNOWN)
    instances = (base if isinstance(base, Foreign) else Foreign(VUE_INSTANCE, (base,)) for base in bases)
    inherited = (each for instance in instances for each in db.member(instance, name))
    return tuple(each for each in inherited if each.symbol)


def _computed(db: Db, written: Value) -> Value:
    return returned(db, written if db.signatures(written) else value_of_meaning(db, db.member(written, "get")))
