"""The strings that name an action, a controller, a page, a route or a view; and the views that go unnamed."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from cidx.facts.expressions import Literal
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks import serving, spelt
from cidx.frameworks.aspnet.meaning import controllers, endpoints
from cidx.frameworks.aspnet.meaning.controllers import SUFFIX, project_of
from cidx.languages.razor.vocabulary import PARTIAL, VIEW_COMPONENT
from cidx.semantics import routes
from cidx.semantics.db import Db
from cidx.semantics.sites import argument, argument_of, calls_named
from cidx.semantics.values import Invocation, Meaning, Symbol, defined_by

_ACTION, _CONTROLLER, _PAGE, _HANDLER, _ROUTE = (
    f"asp-{each}" for each in ("action", "controller", "page", "page-handler", "route")
)
_TO_ACTION = ("RedirectToAction", "RedirectToActionPermanent", "CreatedAtAction", "AcceptedAtAction", "Action")
_TO_VIEW = ("View", "PartialView", "Partial", "PartialAsync", "RenderPartial", "RenderPartialAsync")
_ARGUMENTS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys((*_TO_ACTION, "BeginForm", "RenderAction", "GetPathByAction"), (_ACTION, _CONTROLLER)),
    **dict.fromkeys(("RedirectToPage", "RedirectToPagePermanent", "Page", "PageLink"), (_PAGE, _HANDLER)),
    **dict.fromkeys(("RedirectToRoute", "CreatedAtRoute", "RouteUrl", "Link", "GetPathByName"), (_ROUTE,)),
    **dict.fromkeys(_TO_VIEW, (PARTIAL,)),
    "ActionLink": ("", _ACTION, _CONTROLLER),
    "InvokeAsync": (VIEW_COMPONENT,),
}
_KEYWORDS = {"actionName": _ACTION, "action": _ACTION, "controllerName": _CONTROLLER, "controller": _CONTROLLER}
_SUFFIX_OF_COMPONENTS = "ViewComponent"


def link(db: Db, file: File, written: Link) -> Meaning | None:
    kind, name = written.kind, written.text
    other = written.value.text if isinstance(written.value, Literal) else ""
    if not kind:
        kind, other = _role_in_code(db, file, written)
    if kind == _ROUTE:
        return defined_by(dict.fromkeys(each.route.symbol for each in routes.named(db, name)), "convention")
    if kind == _ACTION:
        holders = controllers.controllers(db, file, other) if other else _own_controllers(db, file, written.line)
        parts = (part for holder in _nearest(db, file, holders) for part in db.declarations(holder))
        methods = (each for part in parts for each in controllers.actions(db, part))
        found = [each for each in methods if controllers.action_name(db, each).lower() == name.lower()]
        if not holders and not other:  # a shared view's action is that of whichever controller renders it
            alike = (each for spelt_as in (name, f"{name}Async") for each in db.definitions(spelt_as, file))
            return defined_by((each for each in alike if _is_an_action(db, each)), "name-only")
    elif kind == _CONTROLLER:
        found = _nearest(db, file, controllers.controllers(db, file, name))
    elif kind == _PAGE:
        found = _pages(db, file, name)
    elif kind == _HANDLER:
        pages = _pages(db, file, other) if other else _pages(db, file, posixpath.basename(_view_of(file)))
        found = [each for page in pages for each, _, own in endpoints.page_handlers(db, page.file) if own == name]
    elif kind == VIEW_COMPONENT:
        kinds = (each for suffix in ("", _SUFFIX_OF_COMPONENTS) for each in db.definitions(name + suffix, file))
        found = [each for each in kinds if _is_a_component(db, each)]
    else:
        found = _views(db, file, written.line, name) if kind == PARTIAL else []
    return defined_by(found, "convention")


def _role_in_code(db: Db, file: File, written: Link) -> tuple[str, str]:
    """What a string is, by the call that it is given to; and the controller or the page that goes with it."""
    given = argument_of(db, file, written)
    if given is None:
        is_layout = file.language == "razor" and re.search(r"\bLayout\s*=", db.store.lines(file)[written.line - 1])
        return PARTIAL if is_layout else "", ""
    roles = _ARGUMENTS.get(getattr(given.call.callee, "name", ""), ())
    role = _KEYWORDS.get(given.keyword) or (roles[given.position] if given.position < len(roles) else "")
    if not roles or given.keys or role not in (_ACTION, _HANDLER):
        return role if roles and not given.keys else "", ""
    place = roles.index(role) + (1 if role == _ACTION else -1) if role in roles else None
    other = argument(given.call, place, "controllerName") or argument(given.call, None, "controller")
    return role, other.text if isinstance(other, Literal) else ""


def _is_an_action(db: Db, method: Symbol) -> bool:
    holder = db.parent(method)
    return holder is not None and controllers.is_controller(db, holder)


def _is_a_component(db: Db, kind: Symbol) -> bool:
    bases = db.lineage(kind) if kind.definition.kind == "class" else ()
    return any(str(getattr(each, "name", "")).endswith(_SUFFIX_OF_COMPONENTS) for each in bases)


def _nearest(db: Db, file: File, symbols: list[Symbol]) -> list[Symbol]:
    """Those of the file's own area and project."""
    nearness = {
        each: len(posixpath.commonpath([each.file.path, file.path])) - each.file.path.count("Areas/")
        for each in symbols
    }
    return [each for each in symbols if nearness[each] == max(nearness.values())]


def _own_controllers(db: Db, file: File, line: int) -> list[Symbol]:
    if file.language == "razor":
        return controllers.controllers(db, file, posixpath.basename(posixpath.dirname(file.path)))
    return [
        each for each in db.enclosing(file, db.outline(file).enclosing(line)) if controllers.is_controller(db, each)
    ]


def _view_of(file: File) -> str:
    return file.path.removesuffix(".cs").removesuffix(".cshtml")


def _files(db: Db, *paths: str) -> list[Symbol]:
    """The first of these views that exists."""
    found = (db.store.by_path.get(posixpath.normpath(each).removesuffix(".cshtml") + ".cshtml") for each in paths)
    return [db.symbol(each, -1) for each in found if each][:1]


def _roots(db: Db, file: File) -> list[str]:
    """The folder of the file's area, and that of its application."""
    area = re.match(r"((?:.*/)?)Areas/[^/]+/", file.path)
    inside = re.match(r"((?:.*?/)??)(?:Controllers|Views|Pages|ViewComponents)/", file.path)
    return [area[0], area[1]] if area else [project_of(db, file) or (inside[1] if inside else "")]


def _pages(db: Db, file: File, name: str) -> list[Symbol]:
    if name.startswith("/"):
        return _files(db, *(f"{root}Pages{name}" for root in _roots(db, file)))
    return _files(db, posixpath.join(posixpath.dirname(file.path), name))


def _views(db: Db, file: File, line: int, name: str) -> list[Symbol]:
    """In the order in which the view engine looks."""
    roots, folder = _roots(db, file), posixpath.dirname(file.path)
    if name.startswith(("/", "~/")):
        return _files(db, roots[-1] + name.lstrip("~/"))
    holders = [each for each in db.enclosing(file, db.outline(file).enclosing(line)) if each.definition.kind == "class"]
    own = holders[0].name if holders else ""
    if holders and _is_a_component(db, holders[0]):
        name = f"Components/{own.removesuffix(_SUFFIX_OF_COMPONENTS)}/{name}"
    folders = (f"Views/{own.removesuffix(SUFFIX)}", "Views/Shared", "Pages/Shared", "Pages")
    above = [folder[: each.start()] for each in re.finditer("/|$", folder)][::-1] if ".cshtml" in file.path else []
    return _files(db, *(f"{each}/{name}" for each in (*above, *(root + one for root in roots for one in folders))))


def renderers(db: Db, view: Symbol) -> Iterator[Invocation]:
    """`View()` renders the view that is named after its action, or a component's default one."""
    *_, folder, stem = ("", *_view_of(view.file).split("/"))
    words = (stem, f"{stem}Async") if stem != "Default" else (folder, folder + _SUFFIX_OF_COMPONENTS)
    for file in serving.holding(db, "csharp", words, re.compile(rb"View\(")):
        for use, call in calls_named(db, file, "View", "PartialView"):
            around = db.outline(file).enclosing(use.line)
            holder = db.parent(db.symbol(file, around)) if around >= 0 else None
            named = spelt.text_given(db, file, use, call, 0, "viewName") or spelt.ANYTHING
            if holder and named == spelt.ANYTHING:
                named = (
                    "Default" if _is_a_component(db, holder) else controllers.action_name(db, db.symbol(file, around))
                )
            if holder and view in _views(db, file, use.line, named):
                yield Invocation(file, use.line, "renders it")


def spellings(db: Db, symbol: Symbol) -> list[str] | None:
    """Strings leave out the suffix of a controller or an action, and all but the name of a page's handler."""
    if symbol.definition.kind == "class":
        is_named = controllers.is_controller(db, symbol) or _is_a_component(db, symbol)
        return [symbol.name.removesuffix(SUFFIX).removesuffix(_SUFFIX_OF_COMPONENTS)] if is_named else None
    if symbol.definition.kind != "method":
        return None
    page = (
        db.store.by_path.get(symbol.file.path.removesuffix(".cs")) if symbol.file.path.endswith(".cshtml.cs") else None
    )
    if page:
        return [name for handler, _, name in endpoints.page_handlers(db, page) if handler == symbol]
    return [controllers.action_name(db, symbol)] if _is_an_action(db, symbol) else None
