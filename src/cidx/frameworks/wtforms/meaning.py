"""A form finds `validate_title` and `filter_title` by the name of its field."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.qualified import inherits
from cidx.semantics.values import Object, Symbol, symbols_in

_FORMS = ("wtforms.Form", "wtforms.form.Form", "flask_wtf.FlaskForm", "flask_wtf.form.FlaskForm")


def _hooks(db: Db, field: Symbol) -> Iterator[Symbol]:
    for prefix in ("validate_", "filter_") if field.definition.kind == "field" else ():
        for method in db.definitions(prefix + field.name, field.file):
            form = db.owner(method)
            if form and inherits(db, form, *_FORMS) and field in symbols_in(db.member(Object(form), field.name)):
                yield method


PLUGIN = Plugin[Db](name="wtforms", named_after=_hooks)
