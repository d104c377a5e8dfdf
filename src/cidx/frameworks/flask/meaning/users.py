"""Flask-Login's `current_user`, which is of the class that the application derives from its mixin."""

from __future__ import annotations

from cidx.facts.files import File
from cidx.frameworks import serving
from cidx.semantics import modules
from cidx.semantics.db import Db
from cidx.semantics.qualified import inherits
from cidx.semantics.values import UNKNOWN, Library, Module, Object, Symbol, Value, union

CURRENT_USER = "current_user"
_PACKAGES = ("flask_login", "flask_security")
_MIXINS = tuple(f"{package}.{name}" for package in _PACKAGES for name in ("UserMixin", "AnonymousUserMixin"))


def is_the_package(db: Db, value: Value) -> bool:
    if isinstance(value, Module):
        return any(modules.dotted_name(db, each) in _PACKAGES for each in value.files)
    return isinstance(value, Library) and value.name in _PACKAGES


def classes(db: Db) -> list[Symbol]:
    def of(file: File) -> list[Symbol]:
        kinds = (db.symbol(file, at) for at, each in enumerate(db.outline(file).definitions) if each.kind == "class")
        return [each for each in kinds if inherits(db, each, *_MIXINS)]

    def find() -> list[Symbol]:
        files = serving.holding(db, "python", ("UserMixin", "AnonymousUserMixin"))
        return [each for file in files if file.role != "test" for each in of(file)]

    return db.memo.get(__name__, list[Symbol](), find)


def current(db: Db) -> Value:
    """Nobody may be logged in, so it may be anything else too."""
    return union((*map(Object, classes(db)), UNKNOWN))
