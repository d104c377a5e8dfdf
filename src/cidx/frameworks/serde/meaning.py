"""The paths that Serde's attributes give as strings."""

from __future__ import annotations

from cidx.facts.expressions import Expr, Member, Name, Space
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.languages.rust.meaning.crates import crate_named
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.values import Meaning, with_confidence

_SPACES = {
    **dict.fromkeys(("default", "skip_serializing_if", "serialize_with", "deserialize_with", "getter"), Space.VALUE),
    **dict.fromkeys(("with", "from", "try_from", "into", "remote"), Space.TYPE),
}


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    match link.place:
        case Member(of=Name(name="serde", scope=scope), name=key) if key in _SPACES and crate_named(db, file, "serde"):
            first, *rest = link.text.split("::")
            path: Expr = Name(first, scope, Space.TYPE if rest else _SPACES[key])
            for left, part in zip(reversed(range(len(rest))), rest, strict=True):
                path = Member(path, part, Space.TYPE if left else _SPACES[key])
            return with_confidence(tuple(each for each in db.meaning(file, path) if each.symbol), "convention")
    return None


PLUGIN = Plugin[Db](name="serde", packages=frozenset({"serde"}), link=_link)
