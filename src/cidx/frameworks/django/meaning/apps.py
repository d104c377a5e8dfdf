"""Which classes are models, and the model that a label such as `shop.Cart` names."""

from __future__ import annotations

import re

from cidx.facts.expressions import Call, Expr, Member
from cidx.facts.files import File
from cidx.frameworks.django.meaning import names, settings
from cidx.semantics.db import Db
from cidx.semantics.ownership import members_of
from cidx.semantics.sites import text_of
from cidx.semantics.types import instance_of, present
from cidx.semantics.values import UNKNOWN, Foreign, Library, Object, Symbol, Text, Type, Value, union

FIELD = re.compile(
    r"django\.(?:db\.models|contrib\.gis\.db\.models|contrib\.\w+\.fields)\.(?:\w+\.)*"
    r"(?:\w*Field|\w*ForeignKey|ForeignObject|GenericRelation)"
)
_LABEL = re.compile(r"(?:\w+\.)?\w+")
_CONTRIBUTED = ("auth.User", "auth.Group", "auth.Permission", "contenttypes.ContentType", "sites.Site")
_FIELDS_LOOKED_AT = 6


def is_model(db: Db, value: Value) -> bool:
    """Under another library's base, its fields tell."""
    if isinstance(value, Object):
        return db.memo.get(("is a model", value.symbol), False, _is_model, db, value.symbol)
    return isinstance(value, Foreign) and bool(names.MODEL.fullmatch(value.name))


def _is_model(db: Db, kind: Symbol) -> bool:
    if kind.file.language != "python" or names.is_a(db, Object(kind), names.MODEL):
        return kind.file.language == "python"
    if all(isinstance(each, Object) for each in db.lineage(kind)) or names.library_names(db, Object(kind)):
        return False
    own = (each for holder in names.classes_of(db, kind) for each in members_of(db, holder))
    made = ((each.file, names.assigned(db, each)) for each in own if each.definition.kind == "field")
    callees = [(file, each.callee) for file, each in made if isinstance(each, Call)][:_FIELDS_LOOKED_AT]
    return any(names.is_a(db, db.value(*each), FIELD) for each in callees)


def models_in(db: Db, value: Value) -> list[Value]:
    """A row of each model class that a value may be."""
    kinds = (each for each in present(db, value) if isinstance(each, Type | Library))
    return [row for each in kinds if is_model(db, row := instance_of(db, each))]


def referred_to(db: Db, file: File, expr: Expr | None) -> Value:
    """A row of the model that an expression gives: as a class, as a label, or as the setting for users."""
    written = db.unshared(file, expr)
    if isinstance(written, Member) and written.name == "AUTH_USER_MODEL":
        return user(db, file)
    options = present(db, db.value(file, expr))
    return union(labelled(db, file, each.text) if isinstance(each, Text) else instance_of(db, each) for each in options)


def labelled(db: Db, file: File, label: str) -> Value:
    """The name of the model may be in any case. With no application, it is of the file's own."""
    return db.memo.get(("labelled", file, label), UNKNOWN, _labelled, db, file, label)


def _labelled(db: Db, file: File, label: str) -> Value:
    application, _, name = label.rpartition(".")
    if not _LABEL.fullmatch(label):
        return UNKNOWN
    found = classes_named(db, file, name)
    if application:
        found = [each for each in found if _is_in(db, each, application)]
    near = [each for each in found if each.file == file] or names.nearest(file, ((each.file, each) for each in found))
    if models := [Object(each) for each in near if is_model(db, Object(each))]:
        return models[0] if len(models) == 1 else union((*models, UNKNOWN))
    if known := next((each for each in _CONTRIBUTED if each.lower() == label.lower()), None):
        return names.instance(db, file, f"django.contrib.{known.replace('.', '.models.')}")
    return UNKNOWN


def classes_named(db: Db, file: File, name: str) -> list[Symbol]:
    """In any case. Only those with a base can be models."""
    files = (each for each in db.of(file).store.defining(name) if each.language == "python")
    defined = ((each, *pair) for each in files for pair in enumerate(db.outline(each).definitions))
    found = (Symbol(*each) for each in defined if each[2].kind == "class" and each[2].name.lower() == name.lower())
    return [each for each in found if each.name != "Meta" and db.shape(each).bases]


def _is_in(db: Db, model: Symbol, application: str) -> bool:
    """An application is labelled by its folder, by its `AppConfig`, or by the model itself."""
    folders = model.file.path.split("/")[:-1]
    if application in folders:
        return True
    for meta in db.children(model.file, model.index, "Meta"):
        if names.text_attribute(db, meta, "app_label") == application:
            return True
    paths = db.of(model.file).store.by_path
    above = (paths.get("/".join((*folders[:depth], "apps.py"))) for depth in range(len(folders), 0, -1))
    config = next(filter(None, above), None)
    labels = db.named(config, "label") if config else []
    return any(text_of(db, each.file, names.assigned(db, each)) == application for each in labels)


def user(db: Db, file: File) -> Value:
    """A row of the model that `AUTH_USER_MODEL` names."""
    return db.memo.get(("user model", file), UNKNOWN, _user, db, file)


def _user(db: Db, file: File) -> Value:
    found = settings.definitions(db, "AUTH_USER_MODEL")
    own = [each for each in found if names.is_ours(db, each)]
    near = names.nearest(file, ((each.file, each) for each in own))
    labels = [text_of(db, each.file, names.assigned(db, each)) or "" for each in near]
    return union(labelled(db, file, each) for each in labels or ["auth.User"])
