"""What `mock` patches where no plain string names it: a path that is put together, and the keywords of `multiple`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.expressions import Member, Name
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.languages.python.meaning.imports import dotted_name
from cidx.languages.python.meaning.strings import along
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.sites import text_of
from cidx.semantics.values import UNSURE, CallSite, Library, Meaning, Value, symbols_in, with_confidence

_PATCHED = "patched"  # the kind of link
_MULTIPLE = (Library("unittest.mock.patch.multiple"), Library("mock.patch.multiple"))
_JOINED = re.compile(r"""patch\(\s*(?:f["']\{(?P<filled>[\w.]+)\}|(?P<added>[\w.]+) *\+ *["'])\.(?P<rest>[\w.]+)["']""")


def _phrases(db: Db, file: File) -> Iterator[Link]:
    """The end of `f"{MODULE}.send"` or of `MODULE + ".send"`, with the start as its place."""
    lines = {each.line for each in db.body(file).uses("patch")}
    text = db.store.text(file).decode(errors="replace") if lines else ""
    for found in _JOINED.finditer(text):
        if (line := text.count("\n", 0, found.start()) + 1) in lines:
            yield Link(line + found[0].count("\n"), found["rest"], Name(found["filled"] or found["added"]), _PATCHED)


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    if link.kind != _PATCHED:
        return None
    start = dotted_name(db, file) if link.place == Name("__name__") else text_of(db, file, link.place)
    return along(db, file, f"{start}.{link.text}") if start else UNSURE


def _keyword(db: Db, callee: Value, site: CallSite, name: str) -> Meaning | None:
    if callee not in _MULTIPLE or not site.arguments:
        return None
    path = text_of(db, site.file, site.arguments[0])
    found = (
        along(db, site.file, f"{path}.{name}")[-1:] if path else db.meaning(site.file, Member(site.arguments[0], name))
    )
    return with_confidence(found, "convention") if symbols_in(found) else None


PLUGIN = Plugin[Db](name="mock", link=_link, phrases=_phrases, keyword=_keyword)
