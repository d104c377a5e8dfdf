"""`django.conf.settings`, whose attributes are the globals of the project's settings modules."""

from __future__ import annotations

import re

from cidx.facts.files import File
from cidx.frameworks.django.meaning import names
from cidx.semantics.db import Db
from cidx.semantics.values import UNSURE, Library, Meaning, Object, Symbol, Value, defined_by, symbols_in

_TELLING = ("INSTALLED_APPS", "ROOT_URLCONF", "DATABASES", "AUTH_USER_MODEL")
_NAMED_SO = re.compile(r"(?:^|/)(?:\w*settings\w*/\w+|(?:local_|test_)?settings(?:_\w+)?)\.py$")
_MOST_MODULES = 60


def is_settings(db: Db, value: Value) -> bool:
    if isinstance(value, Object):
        return value.symbol.name == "LazySettings" and bool(names.library_name(db, value))
    return value == Library("django.conf.settings")


def modules(db: Db) -> list[File]:
    return db.store.shared("django settings", lambda: _modules(db))


def _modules(db: Db) -> list[File]:
    """Those that set what every project must, and those named like them that extend one or lie beside one."""
    sure = {each.file for name in _TELLING for each in db.definitions(name) if each.definition.parent < 0}
    folders = {each.path.rpartition("/")[0] for each in sure}
    alike = (db.store.by_path[path] for path in db.store.layout.paths if "settings" in path and _NAMED_SO.search(path))
    parsed = (each for each in alike if each.language and not each.problem)
    found = sure | {
        each
        for each in parsed
        if each.path.rpartition("/")[0] in folders or any(entry.name == "*" for entry in db.interface(each).imports)
    }
    ordered = sorted(found, key=lambda each: (each.role == "test", each.path))
    return [each for each in ordered if each.language == "python"][:_MOST_MODULES]


def definitions(db: Db, name: str) -> list[Symbol]:
    return list(dict.fromkeys(each for file in modules(db) for each in symbols_in(db.exported(file, name))))


def setting(db: Db, name: str) -> Meaning:
    """Which module is in force is only known at run time, and it may be yet another."""
    found = definitions(db, name) if name.isupper() else []
    return (*defined_by(found, "convention"), *UNSURE) if found else ()
