"""The documented types of what Django loads from settings or builds at run time, where its source is at hand."""

from __future__ import annotations

import re

from msgspec.structs import replace

from cidx.facts.files import File
from cidx.frameworks.django.meaning import names
from cidx.semantics.db import Db
from cidx.semantics.referents import value_of_referent
from cidx.semantics.values import (
    UNKNOWN,
    Access,
    Callable,
    Foreign,
    Meaning,
    Module,
    Object,
    Symbol,
    Type,
    Value,
    options_of,
    symbols_in,
    union,
)

_CONNECTION = "django.db.backends.base.base.BaseDatabaseWrapper"
_CACHE = "django.core.cache.backends.base.BaseCache"
_STORAGE = "django.core.files.storage.Storage"
_SCHEMA_EDITOR = "django.db.backends.base.schema.BaseDatabaseSchemaEditor"
_QUERY_DICT = "django.http.QueryDict"
_FIELD = "django.db.models.Field"

_PROXIES = {
    "connection": _CONNECTION,
    "cache": _CACHE,
    "default_storage": _STORAGE,
    "site": "django.contrib.admin.AdminSite",
}
_PROXY_CLASSES = ("ConnectionProxy", "DefaultStorage", "DefaultAdminSite")
_CLIENTS = {"client": "django.test.Client", "async_client": "django.test.AsyncClient"}  # known with no source too
_TEST_CASE = re.compile(r"django\.test\.(?:testcases\.)?\w*TestCase")
_ATTRIBUTES = {
    "HttpRequest": {
        "GET": _QUERY_DICT,
        "POST": _QUERY_DICT,
        "session": "django.contrib.sessions.backends.base.SessionBase",
    },
    "SimpleTestCase": _CLIENTS,
    "BaseDatabaseWrapper": {
        "ops": "django.db.backends.base.operations.BaseDatabaseOperations",
        "features": "django.db.backends.base.features.BaseDatabaseFeatures",
        "introspection": "django.db.backends.base.introspection.BaseDatabaseIntrospection",
        "creation": "django.db.backends.base.creation.BaseDatabaseCreation",
    },
    "BaseDatabaseSchemaEditor": {"connection": _CONNECTION},
    "FieldFile": {"storage": _STORAGE},
    "Options": {"pk": _FIELD},
}
_FACTORIES = {
    "formset_factory": "django.forms.BaseFormSet",
    "modelformset_factory": "django.forms.BaseModelFormSet",
    "inlineformset_factory": "django.forms.BaseInlineFormSet",
    "modelform_factory": "django.forms.ModelForm",
}
_PARAMETERS = {
    "connection": _CONNECTION,
    "compiler": "django.db.models.sql.compiler.SQLCompiler",
    "schema_editor": _SCHEMA_EDITOR,
    "from_state": "django.db.migrations.state.ProjectState",
    "to_state": "django.db.migrations.state.ProjectState",
}
_OF_DATABASES = re.compile(r"django\.(?:\w+\.)*(?:db|postgres)\..+")
_NAMES = frozenset(name for table in _ATTRIBUTES.values() for name in table)


def _at_hand(db: Db, file: File, dotted: str | None) -> Object | None:
    found = names.instance(db, file, dotted) if dotted else None
    return found if isinstance(found, Object) else None


def member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    name = access.name
    if isinstance(receiver, Module) and name in _PROXIES and found and (symbol := found[0].symbol):
        proxy = db.value_of(symbol)
        is_proxy = isinstance(proxy, Object) and proxy.symbol.name in _PROXY_CLASSES and not names.is_ours(db, symbol)
        value = _at_hand(db, symbol.file, _PROXIES[name]) if is_proxy else None
        return (replace(found[0], value=value),) if value else None
    if isinstance(receiver, Object) and name in _NAMES:
        value = _at_hand(db, receiver.symbol.file, _listed(db, receiver, _ATTRIBUTES, name))
        if value and not any(each.symbol and names.is_ours(db, each.symbol) for each in found):
            is_final = name in ("GET", "POST")  # for the others, whatever else the code shows is kept
            values = ((each, value if is_final else _beside(value, value_of_referent(db, each))) for each in found)
            return tuple(replace(each, value=held, receiver=receiver) for each, held in values)
        if name in _CLIENTS and not symbols_in(found) and names.is_a(db, receiver, _TEST_CASE):
            is_replaced = db.store.defining(f"{name}_class")
            return None if is_replaced else tuple(replace(each, value=Foreign(_CLIENTS[name])) for each in found)
    return None


def _beside(documented: Value, shown: Value) -> Value:
    """The documented type stands for what the code leaves unknown."""
    return union((documented, *(each for each in options_of(shown) if each != UNKNOWN)))


def _listed(db: Db, receiver: Object, tables: dict[str, dict[str, str]], name: str) -> str | None:
    kinds = (each.rpartition(".")[2] for each in names.library_names(db, receiver))
    return next(filter(None, (tables.get(kind, {}).get(name) for kind in kinds)), None)


def call(db: Db, callee: Value) -> Value | None:
    symbol = callee.symbol if isinstance(callee, Callable) else None
    if symbol is None or symbol.name not in (*_FACTORIES, "schema_editor") or names.is_ours(db, symbol):
        return None
    made = _at_hand(db, symbol.file, _FACTORIES.get(symbol.name, _SCHEMA_EDITOR))
    return made and (Type(made) if symbol.name in _FACTORIES else made)


def handed(db: Db, method: Symbol, name: str) -> Value:
    """What the methods of fields, expressions, operations and their kin are called with."""
    owner = db.owner(method) if name in _PARAMETERS else None
    is_hook = owner is not None and names.is_a(db, Object(owner), _OF_DATABASES)
    return (is_hook and _at_hand(db, method.file, _PARAMETERS[name])) or UNKNOWN
