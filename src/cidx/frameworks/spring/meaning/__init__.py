"""A controller's strings name its views, and the framework calls its handlers and what prepares their model."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS, Link
from cidx.frameworks import serving
from cidx.frameworks.spelt import annotations_of
from cidx.frameworks.spring.meaning import mappings
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.routing import Route
from cidx.semantics.sites import argument_of
from cidx.semantics.values import Invocation, Meaning, Symbol, defined_by

_VIEW_NAME = re.compile(r"/?\w[\w/-]*")
_VIEW_SUFFIXES = (".html", ".jsp", ".ftl", ".ftlh", ".mustache")
_VIEW_FOLDERS = ("templates", "views", "jsp", "WEB-INF")
_NAMING_A_VIEW = ("ModelAndView", "setViewName")
_TESTING_A_VIEW = "name"  # as in `view().name("owners/list")`


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    if not _VIEW_NAME.fullmatch(link.text):
        return None
    name = link.text.lstrip("/")
    paths = (path for suffix in _VIEW_SUFFIXES for path in db.store.layout.ending_in(name + suffix))
    views = [path for path in paths if path.rpartition(f"/{name}.")[0].endswith(_VIEW_FOLDERS)]
    if not views or not _names_a_view(db, file, link):
        return None
    module = file.path.partition("src/")[0]
    views = [each for each in views if each.startswith(f"{module}src/")] or views
    symbols = [db.symbol(db.store.by_path[each], -1) for each in views]
    return defined_by(symbols, "convention" if len(symbols) == 1 else "name-only")


def _names_a_view(db: Db, file: File, link: Link) -> bool:
    """What a controller returns or keeps in a constant, and what is given as a view's name anywhere."""
    if given := argument_of(db, file, link):
        callee = getattr(given.call.callee, "name", "")
        is_naming = callee in _NAMING_A_VIEW or (callee == _TESTING_A_VIEW and file.role == "test")
        return is_naming and not given.position and serving.imports(db, file, ("org.springframework",))
    around = list(db.enclosing(file, db.outline(file).enclosing(link.line)))
    if not around or link.line < around[0].definition.line:
        return False
    marks = {mark.name for each in around for mark in annotations_of(db, each)}
    return bool(marks & {"Controller", "ControllerAdvice"}) and "ResponseBody" not in marks


def _invocations(db: Db, symbol: Symbol) -> Iterator[Invocation]:
    yield from serving.requests(db, symbol, mappings.declared)
    holder = db.parent(symbol)
    is_in_a_type = holder is not None and holder.definition.kind in TYPE_KINDS
    if is_in_a_type and any(each.name in ("ModelAttribute", "InitBinder") for each in annotations_of(db, symbol)):
        routes = (each for each in mappings.declared(db, symbol.file) if isinstance(each, Route))
        lines = dict.fromkeys(each.line for each in routes if each.router == holder and each.handler != symbol)
        yield from (Invocation(symbol.file, line, "runs after it") for line in lines)


PLUGIN: Plugin[Db] = Plugin(
    name="spring", link=_link, route_files=mappings.route_files, routes=mappings.declared, invocations=_invocations
)
