"""A schema may be split over files, which all see each other."""

from __future__ import annotations

import posixpath

from cidx.facts.expressions import Name
from cidx.facts.files import File
from cidx.semantics import members, names
from cidx.semantics.db import Db
from cidx.semantics.profile import Profile
from cidx.semantics.values import Meaning, Symbol, defined_by


def types_named(db: Db, name: str, near: File | None = None) -> list[Symbol]:
    """The models and enums of a name. Among several schemas, those nearest to a file."""
    found = [each for each in db.definitions(name) if each.file.language == "prisma" and each.definition.parent < 0]
    shared = {each: len(posixpath.commonpath([each.file.path, near.path])) if near else 0 for each in found}
    return [each for each in found if shared[each] == max(shared.values())]


def _in_the_schema(db: Db, file: File, name: Name) -> Meaning:
    return defined_by(types_named(db, name.name, file))


PROFILE: Profile[Db] = Profile(
    has_inheritance=False, lookup=(names.top_level, _in_the_schema), receiver_steps=(members.inherited,)
)
