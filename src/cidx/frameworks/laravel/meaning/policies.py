"""Abilities: in `authorize('update', $post)`, the string is a method of the policy of the post's class."""

from __future__ import annotations

from cidx.facts.expressions import Space
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks.laravel.meaning.names import by_convention, called
from cidx.semantics.db import Db
from cidx.semantics.sites import Argument, argument
from cidx.semantics.types import present
from cidx.semantics.values import Meaning, Object, Symbol, Type, defined_by

_OF_GATES = ("allows", "any", "authorize", "check", "denies", "inspect", "none")
_ASKING = frozenset(
    {f"Gate::{each}" for each in _OF_GATES}
    | {f"->{each}" for each in ("allows", "authorize", "can", "canAny", "cannot", "cant", "denies")}
)
_SUFFIX = "Policy"


def ability(db: Db, file: File, link: Link, place: Argument) -> Meaning:
    """A policy is named after its model. Where that finds none, any policy with the method may be meant."""
    if place.position or place.is_key or called(db, file, place.call.callee) not in _ASKING:
        return ()
    subject = argument(place.call, 1)
    kinds = (each.instance if isinstance(each, Type) else each for each in present(db, db.value(file, subject)))
    models = [each.symbol for each in kinds if isinstance(each, Object)]
    policies = (each for model in models for each in _policies(db, model))
    if found := tuple(each for one in policies for each in by_convention(db, Object(one), link.text, Space.FUNCTION)):
        return found
    methods = ((each, db.owner(each)) for each in db.definitions(link.text, file))
    return defined_by((each for each, owner in methods if owner and owner.name.endswith(_SUFFIX)), "name-only")


def _policies(db: Db, model: Symbol) -> list[Symbol]:
    """Those of the nearest class to have any."""
    kinds = (model, *(each.symbol for each in db.lineage(model) if isinstance(each, Object)))
    return next(filter(None, (db.definitions(each.name + _SUFFIX, model.file) for each in kinds)), [])
