"""A component's or a mail's view has the public members of its class as variables. A tag's attributes set them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.expressions import Literal, Space
from cidx.facts.files import File
from cidx.facts.model import KIND_MASK, WRITE, Flag, Link
from cidx.frameworks.inflection import pascal, snake
from cidx.frameworks.laravel.meaning import resources
from cidx.frameworks.laravel.meaning.names import by_convention, own_name
from cidx.semantics.db import Db
from cidx.semantics.qualified import qualified_name
from cidx.semantics.sites import type_around
from cidx.semantics.values import Meaning, Object, Symbol, symbols_in, with_confidence

VARIABLE, ATTRIBUTE = "variable", "attribute"  # kinds of link

_VALUE = r"""(?:"[^"]*+"|'[^']*+')"""
_TAG = re.compile(rf"""<x-([\w.:-]+)((?:[^>"']|{_VALUE})*+)""")
_ATTRIBUTE = re.compile(rf"""{_VALUE}|\s:?\$?([\w-]+)(?=[\s=/]|$)""")


def _shares_its_members(db: Db, kind: Symbol) -> bool:
    return any(
        own_name(db, each) in ("Component", "Mailable")
        or qualified_name(db, each).replace("\\", ".") == "Livewire.Component"
        for each in db.lineage(kind)
    )


def _classes_behind(db: Db, view: File) -> list[Symbol]:
    def find() -> list[Symbol]:
        kinds = (type_around(db, file, link.line) for file, link in resources.renderers(db, view))
        return [each for each in dict.fromkeys(kinds) if each and _shares_its_members(db, each)]

    return db.memo.get((__name__, view), list[Symbol](), find) if view.path.endswith(".blade.php") else []


def variable(db: Db, view: File, name: str) -> Meaning:
    """One that the view also assigns may be its own."""
    kinds = map(Object, _classes_behind(db, view))
    found = (
        by_convention(db, each, name, Space.VALUE) or by_convention(db, each, name, Space.FUNCTION) for each in kinds
    )
    public = tuple(
        each for one in found for each in one if each.symbol and not each.symbol.definition.flags & Flag.PRIVATE
    )
    is_assigned = any(each & KIND_MASK == WRITE for each in db.body(view).mentions(name).bound)
    return with_confidence(public, "name-only") if is_assigned else public


def phrases(db: Db, view: File) -> Iterator[Link]:
    if not view.path.endswith(".blade.php"):
        return
    body, text = db.body(view), db.store.text(view).decode(errors="replace")
    for name in body.names if _classes_behind(db, view) else ():
        yield from (Link(line, name, None, VARIABLE) for line in body.bound_lines(name))
    tagged = {(each.line, each.text) for each in body.links}  # those in comments are not among them
    for tag in _TAG.finditer(text):
        if (first := text.count("\n", 0, tag.start()) + 1, tag[1]) in tagged:
            for found in (each for each in _ATTRIBUTE.finditer(tag[2]) if each[1]):
                yield Link(first + tag[2].count("\n", 0, found.start(1)), found[1], Literal(tag[1]), ATTRIBUTE)


def link(db: Db, file: File, written: Link) -> Meaning:
    if not isinstance(written.place, Literal):
        return variable(db, file, written.text)
    kinds = (each for each in symbols_in(resources.component(db, written.place.text)) if each.index >= 0)
    name = written.text[:1] + pascal(written.text.replace("-", "_"))[1:]
    return tuple(each for kind in kinds for each in by_convention(db, Object(kind), name, Space.VALUE))


def spellings(symbol: Symbol) -> tuple[str, ...]:
    """A tag writes the class and its properties with hyphens."""
    is_spelt = symbol.definition.kind in ("class", "field") and "/View/Components/" in symbol.file.path
    return (snake(symbol.name).replace("_", "-"),) if is_spelt else ()
