"""A controller's strings name its views, and the framework calls its handlers and what prepares their model."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS, Flag, Link
from cidx.frameworks import serving
from cidx.frameworks.spelt import annotations_of
from cidx.frameworks.spring.meaning import keys, mappings, model, routers
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.routing import Route
from cidx.semantics.sites import argument_of
from cidx.semantics.values import Access, Invocation, Meaning, Symbol, Value, defined_by

_VIEW_NAME = re.compile(r"/?\w[\w/-]*")
_FRAGMENT = re.compile(r'"([\w/-]+) ?::[^"]*"')
_VIEW_SUFFIXES = (".html", ".jsp", ".ftl", ".ftlh", ".mustache")
_VIEW_FOLDERS = ("templates", "views", "jsp", "WEB-INF")
_NAMING_A_VIEW = ("ModelAndView", "setViewName")
_TESTING_A_VIEW = "name"  # as in `view().name("owners/list")`


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    return _view(db, file, link) or keys.link(db, file, link)


def _view(db: Db, file: File, link: Link) -> Meaning | None:
    if file.language == "html" or not _VIEW_NAME.fullmatch(link.text):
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


def _fragments_returned(db: Db, view: File) -> Iterator[Invocation]:
    """`"owners/list :: rows"` has too many spaces to be among the facts."""
    stem = view.path.rpartition("/")[2].partition(".")[0]
    for file in serving.holding(db, "java", [f"Controller {stem}"], re.compile(rb'::[^"\n]*"')):
        for line, text in enumerate(db.store.lines(file), 1):
            named = (_view(db.of(file), file, Link(line, each)) for each in _FRAGMENT.findall(text))
            if any(each.symbol == db.symbol(view, -1) for meaning in named for each in meaning or ()):
                yield Invocation(file, line, "renders a part of it")


def _template_scope(db: Db, file: File, link: Link) -> Value | None:
    return model.Model(file) if _view(db, file, link) else None


def _member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    return model.member(db, receiver, access.name) if isinstance(receiver, model.Model) else None


def _spellings(db: Db, symbol: Symbol) -> list[str] | None:
    """A view reads a private field under its own name, through its getter."""
    if symbol.definition.kind != "field" or not symbol.definition.flags & Flag.PRIVATE:
        return None
    getters = (prefix + symbol.name[:1].upper() + symbol.name[1:] for prefix in ("get", "is"))
    is_read = any(db.children(symbol.file, symbol.definition.parent, each) for each in getters)
    return (
        [symbol.name] if is_read and any(each.language == "html" for each in db.store.mentioning(symbol.name)) else None
    )


def _invocations(db: Db, symbol: Symbol) -> Iterator[Invocation]:
    if symbol.index == -1 and symbol.file.language == "html":
        yield from _fragments_returned(db, symbol.file)
    yield from serving.requests(db, symbol, mappings.declared)
    holder = db.parent(symbol)
    is_in_a_type = holder is not None and holder.definition.kind in TYPE_KINDS
    if is_in_a_type and any(each.name in ("ModelAttribute", "InitBinder") for each in annotations_of(db, symbol)):
        routes = (each for each in mappings.declared(db, symbol.file) if isinstance(each, Route))
        lines = dict.fromkeys(each.line for each in routes if each.router == holder and each.handler != symbol)
        yield from (Invocation(symbol.file, line, "runs after it") for line in lines)


PLUGIN: Plugin[Db] = Plugin(
    name="spring",
    member=_member,
    link=_link,
    spellings=_spellings,
    template_scope=_template_scope,
    route_files=lambda db: (*mappings.route_files(db), *routers.route_files(db)),
    routes=lambda db, file: (*mappings.declared(db, file), *routers.declared(db, file)),
    invocations=_invocations,
)
