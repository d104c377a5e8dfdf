"""Inside a `State<Page>`, `widget` is the page."""

from __future__ import annotations

from cidx.facts.expressions import Name, This
from cidx.facts.files import File
from cidx.languages.dart.meaning.libraries import files_of
from cidx.semantics.ancestry import as_foreign
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.values import Meaning, Referent

_STATE = frozenset({"State"})


def _free_name(db: Db, file: File, name: Name) -> Meaning | None:
    if name.name != "widget" or name.scope < 0:
        return None
    imports = db.interface(files_of(db, file)[0]).imports
    state = as_foreign(db, db.value(file, This(name.scope)), _STATE)
    if state is None or not any(each.module.startswith("package:flutter/") for each in imports):
        return None
    return (Referent(value=state.arguments[0], declared_by=state.name),)


PLUGIN = Plugin[Db](name="flutter", packages=frozenset({"flutter"}), free_name=_free_name)
