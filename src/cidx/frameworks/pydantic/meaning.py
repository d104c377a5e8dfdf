"""Validators and options name a model's fields in strings, and its own methods make more of it."""

from __future__ import annotations

from cidx.facts.expressions import Member
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks.decorated import is_kind
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.qualified import is_named
from cidx.semantics.sites import Argument, argument_of, type_around
from cidx.semantics.values import Callable, CallSite, Meaning, Object, Type, Value, options_of

_MODELS = ("pydantic.BaseModel", "pydantic.v1.BaseModel", "pydantic_settings.BaseSettings", "sqlmodel.SQLModel")
_VALIDATORS = (
    "pydantic.field_validator",
    "pydantic.field_serializer",
    "pydantic.validator",
    "pydantic.v1.validator",
    "marshmallow.validates",
)
_MAKING = frozenset(
    {"model_validate", "model_validate_json", "model_construct", "parse_obj", "parse_raw", "from_orm", "construct"}
)
_COPYING = frozenset({"model_copy", "copy"})
_SELECTING = _COPYING | {"model_dump", "model_dump_json", "dict", "json", "model_validate"}


def _models(db: Db, file: File, method: Member) -> list[Object]:
    """The models, or their classes, that a method is called on."""
    receivers = (each.instance if isinstance(each, Type) else each for each in options_of(db.value(file, method.of)))
    return [each for each in receivers if isinstance(each, Object) and is_kind(db, file, each, _MODELS)]


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    place = argument_of(db, file, link) if link.text.isidentifier() else None
    holders = _holders(db, file, link.line, place) if place else ()
    return tuple(each for holder in holders for each in db.member(holder, link.text) if each.symbol)


def _holders(db: Db, file: File, line: int, place: Argument) -> list[Object]:
    callee = place.call.callee
    if place.keyword in ("include", "exclude", "update"):
        is_entry = (place.is_key and not place.keys) or (place.keyword != "update" and place.keys == ("",))
        return (
            _models(db, file, callee) if is_entry and isinstance(callee, Member) and callee.name in _SELECTING else []
        )
    if (
        place.keyword
        or place.keys
        or not getattr(callee, "name", "").endswith(("validator", "validates", "serializer"))
    ):
        return []
    holder = type_around(db, file, line)
    return [Object(holder)] if holder and is_named(db, file, db.value(file, callee), *_VALIDATORS) else []


def _call(db: Db, callee: Value, site: CallSite) -> Value | None:
    method = site.callee
    if not isinstance(method, Member) or (method.name not in _MAKING and method.name not in _COPYING):
        return None
    if isinstance(callee, Callable) and not callee.file.store:
        return None
    models = _models(db, site.file, method)
    return models[0] if len(models) == len(options_of(db.value(site.file, method.of))) == 1 else None


PLUGIN = Plugin[Db](name="pydantic", link=_link, call=_call)
