"""The properties in a mapper's annotations, and a statement's full name, as in `com.shop.CartMapper.find`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks import serving
from cidx.languages.mybatis.meaning import along, named_in_full, start_of
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.values import UNKNOWN, Meaning

_PACKAGES = ("org.apache.ibatis", "org.mybatis")
_PATH = re.compile(r"""[#$]\{\s*(?P<parameter>[\w.]+)|\b(?:property|keyProperty)\s*=\s*"(?P<result>[\w.]+)""")


def _phrases(db: Db, file: File) -> Iterator[Link]:
    """Each has the name of its group as its kind."""
    if not serving.imports(db, file, ("org.apache.ibatis.annotations",)):
        return
    lines = db.store.lines(file)
    for method in (each for each in db.outline(file).definitions if each.kind == "method"):
        for line in range(method.start_line, method.line + 1):
            for found in _PATH.finditer(lines[line - 1]):
                yield Link(line, found["parameter"] or found["result"], None, found.lastgroup or "")


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    if file.language == "mybatis":
        return None
    names = link.text.split(".")
    if link.kind == "parameter":
        method = db.symbol(file, db.outline(file).enclosing(link.line))
        return along(db, file, *start_of(db, file, method, UNKNOWN, names))[0]
    if link.kind == "result":
        return along(db, file, UNKNOWN, names)[0]
    return named_in_full(db, file, link.text) if names[1:] and serving.is_used(db, "java", _PACKAGES) else None


PLUGIN = Plugin[Db](name="mybatis", link=_link, phrases=_phrases)
