"""Templates that no string names: the partial of a record that is rendered, and that of a view component."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from cidx.facts.files import File
from cidx.frameworks.inflection import plural
from cidx.frameworks.rails.meaning import classes, models
from cidx.semantics.containers import items_of
from cidx.semantics.db import Db
from cidx.semantics.sites import argument, calls_named
from cidx.semantics.types import present
from cidx.semantics.values import UNKNOWN, Invocation, Symbol

_COMPONENTS = "/app/components/"
_MOST_FILES = 300


def renderers(db: Db, partial: File, path: str) -> Iterator[Invocation]:
    """`render @posts` shows `posts/_post`. Where a value's class is unknown, its name tells."""
    folder, name = posixpath.split(path)
    name = name[1:] if name.startswith("_") else ""
    is_a_records = name and posixpath.basename(folder) == plural(name)
    model = classes.class_at(db, partial, posixpath.join(posixpath.dirname(folder), name)) if is_a_records else None
    if model is None:
        return
    by_name = re.compile(rf"\brender[ (]+(?:[\w@]+\.)*@?(?:\w+_)?(?:{name}|{plural(name)})\b(?![:(])")
    rendering = set(db.store.mentioning("render"))
    holders = dict.fromkeys(file for word in (name, plural(name)) for file in db.store.mentioning(word))
    files = [each for each in holders if each in rendering and db.family(each) == db.family(partial)]
    for file in (each for each in files[:_MOST_FILES] if not each.problem):
        for use, call in calls_named(db, file, "render"):
            values = present(db, db.value(file, argument(call, 0)))
            kinds = [models.model_of(db, each) or models.model_of(db, items_of(db, each)) for each in values]
            is_unknown = not any(kinds) and (not values or UNKNOWN in values)
            if model in kinds or (is_unknown and by_name.search(db.store.lines(file)[use.line - 1])):
                yield Invocation(file, use.line, "renders it")


def component_of(db: Db, template: File) -> Symbol | None:
    """The class in the file of the template's name, beside it or beside its folder."""
    if _COMPONENTS not in f"/{template.path}" or template.path.endswith(".rb"):
        return None
    folder, name = posixpath.split(template.path)
    stem = name.partition(".")[0]
    for file in filter(None, map(db.store.by_path.get, (f"{folder}/{stem}.rb", f"{folder}.rb"))):
        for index, each in enumerate(db.outline(file).definitions):
            if each.kind == "class" and each.name.lower() == stem.replace("_", ""):
                return db.symbol(file, index)
    return None
