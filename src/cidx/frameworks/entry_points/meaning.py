"""A value such as `shop.cli:main` names Python code if the repository has all of that path."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.languages.python.meaning.strings import whole_path
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.values import Meaning


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    """The path is looked up as a script beside the file would import it."""
    script = replace(file, language="python")
    return whole_path(db.of(script), script, link.text) or None


PLUGIN = Plugin[Db](name="entry points", link=_link)
