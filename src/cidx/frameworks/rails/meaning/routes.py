"""The routes that `config/routes.rb` draws, with their scopes, resources and helpers' names."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from cidx.facts.expressions import Collection, Literal
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks.blocks import Nested, nested_calls, slot_of
from cidx.frameworks.inflection import plural, singular
from cidx.frameworks.rails.meaning.classes import by_convention, class_at, option, positional, texts
from cidx.semantics import routes
from cidx.semantics.db import Db
from cidx.semantics.routing import Route
from cidx.semantics.sites import Argument, argument
from cidx.semantics.values import Meaning, Object, Symbol, defined_by, symbols_in

_DRAWING = re.compile(r"(?:^|/)config/routes(?:/[\w/]+)?\.rb$")
_VERBS = ("get", "post", "put", "patch", "delete", "options", "head")
_SCOPES = ("namespace", "scope", "controller", "member", "collection", "concern", "concerns")
_NAMES = (*_VERBS, *_SCOPES, "match", "root", "resources", "resource", "mount")
_PLAIN_PATH = re.compile(r"[\w/-]+")
# Each action of a resource: its methods, where it is, what follows in its path, and what starts its helper's name.
ACTIONS = {
    "index": (("GET",), "collection", "", ""),
    "create": (("POST",), "collection", "", ""),
    "new": (("GET",), "new", "new", "new"),
    "edit": (("GET",), "member", "edit", "edit"),
    "show": (("GET",), "member", "", ""),
    "update": (("PATCH", "PUT"), "member", "", ""),
    "destroy": (("DELETE",), "member", "", ""),
}


class _Scope(Struct, frozen=True):
    path: str = ""
    module: str = ""
    name: str = ""
    controller: str = ""
    is_shallow: bool = False
    outside: tuple[str, str] = ("", "")  # the path and the name, less those of the resources around
    places: dict[str, tuple[str, str, str]] = {}  # of the resource around: `path`, `name` and `resource` at `member`
    usual_place: str = ""  # of a route that names none
    resource: str = ""  # at such a place it ends a route's name, and the route's own starts it


class Drawn(Struct, frozen=True):
    slot: int
    route: Route
    controller: Symbol | None


def route_files(db: Db) -> list[File]:
    paths = db.store.shared("rails routes", lambda: [each for each in db.store.layout.paths if _DRAWING.search(each)])
    return [db.store.by_path[path] for path in paths]


def drawn_in(db: Db, file: File) -> list[Drawn]:
    if not _DRAWING.search(file.path):
        return []
    return db.memo.get(("drawn", file), list[Drawn](), lambda: _Drawing(db, file).run())


def _path(*parts: str | None) -> str:
    return "/".join(filter(None, (part.strip("/") for part in parts if part))).replace("/(/", "(/")


def _name(*parts: str | None) -> str:
    return "_".join(filter(None, parts))


class _Drawing:
    def __init__(self, db: Db, file: File) -> None:
        self._db, self._file = db, file
        self._concerns: dict[str, list[Nested]] = {}
        self._drawn: list[Drawn] = []
        self._names: set[str] = set()

    def run(self) -> list[Drawn]:
        self._draw(nested_calls(self._db, self._file, _NAMES), _Scope())
        return self._drawn

    def _draw(self, calls: list[Nested], scope: _Scope) -> None:
        for each in calls:
            self._db.store.checkpoint()
            words = positional(each.call)
            match each.name:
                case "resources" | "resource":
                    for word in words:
                        self._resource(each, word, scope)
                case "member" | "collection":
                    self._draw(each.inside, self._at(scope, each.name))
                case "namespace" | "scope" | "controller":
                    self._draw(each.inside, self._scoped(each, words[0] if words else "", scope))
                case "concern":
                    self._concerns.update(dict.fromkeys(words, each.inside))
                case "concerns":
                    self._draw_concerns(words, scope)
                case _:
                    self._single(each, words, self._at(scope, option(each.call, "on") or scope.usual_place))

    def _draw_concerns(self, names: list[str], scope: _Scope) -> None:
        for name in names:
            inside = self._concerns.pop(name, [])  # so that one cannot draw itself
            self._draw(inside, scope)
            self._concerns[name] = inside

    def _at(self, scope: _Scope, place: str) -> _Scope:
        if place not in scope.places:
            return scope
        path, name, resource = scope.places[place]
        return replace(scope, path=path, name=name, resource=resource, usual_place="")

    def _scoped(self, nested: Nested, word: str, scope: _Scope) -> _Scope:
        call, usual = nested.call, word if nested.name == "namespace" else ""
        stated = option(call, "path")
        path = (word if nested.name != "controller" else "") if stated is None else stated
        name = option(call, "as") or usual
        return replace(
            scope,
            path=_path(scope.path, path),
            module=_path(scope.module, option(call, "module") or usual),
            name=_name(scope.name, name),
            controller=option(call, "controller") or (word if nested.name == "controller" else scope.controller),
            is_shallow=scope.is_shallow or "shallow" in call.keywords,
            usual_place="" if path else scope.usual_place,
            outside=(_path(scope.outside[0], path), _name(scope.outside[1], name)),
        )

    def _resource(self, nested: Nested, word: str, scope: _Scope) -> None:
        call, is_many = nested.call, nested.name == "resources"
        stated, many = option(call, "path"), option(call, "as") or word
        segment, one = word if stated is None else stated, singular(many) if is_many else many
        is_shallow = scope.is_shallow or "shallow" in call.keywords
        base, prefix = scope.outside if is_shallow and is_many else (scope.path, scope.name)
        key = option(call, "param") or "id"
        collection = _path(scope.path, segment)
        places = {
            "collection": (collection, scope.name, _name(many, "index" if is_many and one == many else "")),
            "new": (collection, scope.name, one),
            "member": (_path(base, segment, f":{key}" if is_many else ""), prefix, one),
        }
        inner = replace(
            scope,
            path=_path(base, segment, f":{one}_{key}" if is_many else ""),
            module=_path(scope.module, option(call, "module")),
            name=_name(prefix, one),
            controller=option(call, "controller") or (word if is_many else plural(word)),
            is_shallow=is_shallow,
            places=places,
            resource="",
            usual_place="",
        )
        self._draw(nested.inside, inner if is_many else replace(inner, usual_place="member"))
        only, but, concerns = (
            texts(self._db, self._file, argument(call, keyword=k)) for k in ("only", "except", "concerns")
        )
        self._draw_concerns(concerns, inner)
        for action, (methods, place, suffix, start) in ACTIONS.items():
            is_wanted = action in only if "only" in call.keywords else is_many or action != "index"
            if is_wanted and action not in but:
                path, *names = places[place]
                self._add(nested, inner, _path(path, suffix), methods, f"#{action}", _name(start, *names))

    def _single(self, nested: Nested, words: list[str], scope: _Scope) -> None:
        call, target = nested.call, option(nested.call, "to")
        pair = self._db.unshared(self._file, argument(call, 0))
        if isinstance(pair, Collection) and pair.name == "Hash":  # `"/path" => "controller#action"`
            sides = [each.text if isinstance(each, Literal) else "" for each in pair.arguments]
            words, target = ([sides[1]], "") if nested.name == "mount" else (sides[:1], sides[1])
        if nested.name == "root":
            self._add(
                nested,
                scope,
                scope.path,
                ("GET",),
                target or "".join(words),
                _name(scope.name, option(call, "as") or "root"),
            )
            return
        if nested.name == "mount":
            self._add(nested, scope, _path(scope.path, option(call, "at") or "".join(words), "*rest"), (), "", "")
            return
        verbs = texts(self._db, self._file, argument(call, keyword="via")) if nested.name == "match" else [nested.name]
        methods = tuple(each.upper() for each in verbs if each != "all")
        for word in filter(None, words):
            plain = word.strip("/").replace("-", "_") if _PLAIN_PATH.fullmatch(word) else ""
            own = option(call, "as") or ("" if "as" in call.keywords else plain.replace("/", "_"))
            name = own and (_name(own, scope.name, scope.resource) if scope.resource else _name(scope.name, own))
            controller, _, action = plain.rpartition("/")
            implied = f"{option(call, 'controller') or controller}#{option(call, 'action') or action}"
            to = target if target is not None else "" if "to" in call.keywords else implied
            self._add(nested, scope, _path(scope.path, option(call, "path") or word), methods, to, name)

    def _add(self, nested: Nested, scope: _Scope, path: str, methods: tuple[str, ...], to: str, name: str) -> None:
        """The first route of a name keeps it."""
        written, _, action = to.rpartition("#")
        written = written or scope.controller
        within = "" if written.startswith("/") else scope.module
        controller = (
            class_at(self._db, self._file, f"{_path(within, written)}_controller") if written and action else None
        )
        handlers = symbols_in(by_convention(self._db, Object(controller), action)) if controller else []
        is_resource = nested.name.startswith("resource")
        helper = f"{name}_path" if name and (is_resource or name not in self._names) else ""
        self._names.add(name)
        path = re.sub(r"/\((?=[:\w])", "(/", "/" + path.replace("(.:format)", ""))
        route = Route(self._file, nested.line, path, methods, next(iter(handlers), None), helper)
        self._drawn.append(Drawn(nested.slot, route, controller))


def named_handlers(db: Db, file: File, link: Link, place: Argument) -> Meaning:
    """`"stories#show"`, `post :hide` and `only: :show` name an action, and `resources :stories` all of its own."""
    if (
        place.is_key
        or place.keyword not in ("", "to", "action", "only", "controller")
        or not _DRAWING.search(file.path)
    ):
        return ()
    slot = slot_of(db, file, link)
    return defined_by(
        dict.fromkeys(_named(link, place, [e for e in drawn_in(db, file) if e.slot == slot])), "convention"
    )


def _named(link: Link, place: Argument, drawn: list[Drawn]) -> Iterator[Symbol]:
    is_resource = getattr(place.call.callee, "name", "").startswith("resource") and place.keyword in ("", "controller")
    for each in drawn:
        handler = each.route.handler
        if handler and (is_resource or handler.name == re.split("[#/]", link.text)[-1]):
            yield handler
        if each.controller and (is_resource or "#" in link.text or place.keyword == "controller"):
            yield each.controller


def helper(db: Db, name: str) -> Meaning:
    """`story_path` and `story_url`."""
    stem, _, ending = name.rpartition("_")
    if ending not in ("path", "url") or not route_files(db):
        return ()
    return defined_by([each.route.symbol for each in routes.named(db, f"{stem}_path")][:1], "convention")
