"""The routes that the `Route` facade declares, with their groups, resources and names."""

from __future__ import annotations

import re

from msgspec import Struct
from msgspec.structs import replace

from cidx.facts.expressions import Call, Collection, Expr, Literal, Local, Member, Space
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks.blocks import Nested, links_by_slot, nested_calls, slot_of
from cidx.frameworks.inflection import singular
from cidx.frameworks.laravel.meaning.names import by_convention, chain_of, own_name
from cidx.semantics.db import Db
from cidx.semantics.full_names import full_name, split_path
from cidx.semantics.routes import served
from cidx.semantics.routing import Mount, Route
from cidx.semantics.sites import argument, argument_of, calls_named, text_of
from cidx.semantics.values import UNKNOWN, Meaning, Object, Symbol, Type, Value, defined_by, symbols_in

_VERBS = ("get", "post", "put", "patch", "delete", "options")
_RESOURCES = ("resource", "apiResource", "resources", "apiResources", "singleton", "apiSingleton")
_NAMES = (*_VERBS, *_RESOURCES, "any", "match", "view", "redirect", "permanentRedirect", "group", "base_path")
_MODIFIERS = (
    "name", "names", "only", "except", "shallow", "middleware", "withoutMiddleware", "can", "where", "whereNumber",
    "whereAlpha", "whereAlphaNumeric", "whereIn", "whereUuid", "scoped", "parameters", "withTrashed", "scopeBindings",
    "missing", "defaults",
)  # fmt: skip
_FILE = re.compile(r"(?:^|/)(?:[Rr]outes/.*|routes|bootstrap/app|\w*ServiceProvider)\.php$")
# Each action of a resource: its methods, whether it takes a key, and what follows in its path.
ACTIONS = {
    "index": (("GET",), False, ""),
    "create": (("GET",), False, "create"),
    "store": (("POST",), False, ""),
    "show": (("GET",), True, ""),
    "edit": (("GET",), True, "edit"),
    "update": (("PUT", "PATCH"), True, ""),
    "destroy": (("DELETE",), True, ""),
}


class _Group(Struct, frozen=True):
    prefix: str = ""
    name: str = ""
    namespace: str = ""
    controller: Value = UNKNOWN


def route_files(db: Db) -> list[File]:
    paths = db.store.shared("laravel routes", lambda: [each for each in db.store.layout.paths if _FILE.search(each)])
    return [db.store.by_path[path] for path in paths]


def declared_in(db: Db, file: File) -> list[tuple[int, Route | Mount]]:
    """Each with the slot of its call."""
    if not _FILE.search(file.path):
        return []
    return db.memo.get(("laravel", file), list[tuple[int, Route | Mount]](), lambda: _Reading(db, file).run())


def _joined(*parts: str) -> str:
    return "/".join(filter(None, (part.strip("/") for part in parts)))


class _Reading:
    def __init__(self, db: Db, file: File) -> None:
        self._db, self._file = db, file
        self._found: list[tuple[int, Route | Mount]] = []
        self._followers = {
            call.callee.of.index: (use.call.index, call)
            for use, call in calls_named(db, file, *_MODIFIERS)
            if use.call and isinstance(call.callee, Member) and isinstance(call.callee.of, Local)
        }

    def run(self) -> list[tuple[int, Route | Mount]]:
        self._read(nested_calls(self._db, self._file, _NAMES), _Group())
        for _, call in calls_named(self._db, self._file, "withRouting"):
            if "api" in call.keywords:
                prefix = self._text(argument(call, keyword="apiPrefix"))
                self._mount(
                    "routes/api.php",
                    _Group("api" if prefix is None else prefix),
                    self._file.path.removesuffix("bootstrap/app.php"),
                )
        return self._found

    def _text(self, expr: Expr | None) -> str | None:
        return text_of(self._db, self._file, expr)

    def _texts(self, *written: Expr | None) -> list[str]:
        shown = (self._db.unshared(self._file, each) for each in written)
        items = (item for each in shown for item in (each.arguments if isinstance(each, Collection) else (each,)))
        return [each.text for each in items if isinstance(each, Literal)]

    def _entries(self, slot: int, position: int) -> dict[str, Expr | None]:
        """Of the array that is one argument of a call."""
        links = (each for each in links_by_slot(self._db, self._file).get(slot, ()) if each.value is not None)
        placed = ((each, argument_of(self._db, self._file, each)) for each in links)
        return {
            each.text: each.value for each, place in placed if place and place.position == position and not place.keys
        }

    def _read(self, calls: list[Nested], group: _Group) -> None:
        for each in calls:
            self._db.store.checkpoint()
            chain = chain_of(self._db, self._file, each.call)
            start = chain[0].callee
            if each.name == "base_path":
                self._mount(self._text(argument(each.call, 0)) or "", group, self._file.path.rpartition("app/")[0])
            elif not isinstance(start, Member) or own_name(self._db, self._db.value(self._file, start.of)) not in (
                "Route",
                "Router",
            ):
                self._read(each.inside, group)
            else:
                stated = {getattr(call.callee, "name", ""): argument(call, 0) for call in chain[:-1]}
                if each.name == "group":
                    self._read(each.inside, self._within(group, stated | self._entries(each.slot, 0)))
                elif each.name in _RESOURCES:
                    self._resources(each, self._within(group, stated))
                else:
                    self._route(each, self._within(group, stated))

    def _within(self, group: _Group, stated: dict[str, Expr | None]) -> _Group:
        return replace(
            group,
            prefix=_joined(group.prefix, self._text(stated.get("prefix")) or ""),
            name=group.name + (self._text(stated.get("name") or stated.get("as")) or ""),
            namespace=f"{group.namespace}\\{self._text(stated.get('namespace')) or ''}",
            controller=self._controller(stated["controller"], group) if "controller" in stated else group.controller,
        )

    def _mount(self, path: str, group: _Group, root: str) -> None:
        child = self._db.store.by_path.get(root + path.lstrip("/")) or self._db.store.by_path.get(path)
        if child is not None and _FILE.search(child.path):
            self._found.append((-1, Mount(self._file, child, group.prefix, group.name)))

    def _modifiers(self, slot: int) -> dict[str, Call]:
        found: dict[str, Call] = {}
        while slot in self._followers:
            slot, call = self._followers[slot]
            found[getattr(call.callee, "name", "")] = call
        return found

    def _controller(self, written: Expr | None, group: _Group) -> Value:
        """A class, or its name in a string, which leaves out the namespace of all controllers."""
        if not isinstance(written, Literal):
            value = self._db.value(self._file, written)
            return value.instance if isinstance(value, Type) else UNKNOWN
        path = split_path(written.text if written.text.startswith("\\") else f"{group.namespace}\\{written.text}")
        namesakes = self._db.definitions(path[-1], self._file) if path else []
        found = [each for each in namesakes if full_name(self._db, each)[-len(path) :] == path]
        return Object(min(found, key=lambda each: len(full_name(self._db, each)))) if found else UNKNOWN

    def _method(self, controller: Value, name: str) -> Symbol | None:
        return next(iter(symbols_in(by_convention(self._db, controller, name, Space.FUNCTION))), None)

    def _handler(self, written: Expr | None, group: _Group) -> Symbol | None:
        match self._db.unshared(self._file, written):
            case Collection(arguments=(controller, Literal(text=name))):
                return self._method(self._controller(controller, group), name)
            case Literal(text=text) if "@" in text:
                return self._method(self._controller(Literal(text.partition("@")[0]), group), text.partition("@")[2])
            case Literal(text=text) if group.controller != UNKNOWN:
                return self._method(group.controller, text)
        return self._method(self._controller(written, group), "__invoke")

    def _route(self, nested: Nested, group: _Group) -> None:
        call, first = nested.call, int(nested.name == "match")
        if (path := self._text(argument(call, first))) is None:
            return
        verbs = self._texts(argument(call, 0)) if first else ["get"] if nested.name == "view" else [nested.name]
        entries, naming = self._entries(nested.slot, first + 1), self._modifiers(nested.slot).get("name")
        name = self._text(argument(naming, 0) if naming else entries.get("as"))
        has_handler = nested.name in (*_VERBS, "any", "match")
        handler = self._handler(entries.get("uses") or argument(call, first + 1), group) if has_handler else None
        methods = tuple(each.upper() for each in verbs if each.lower() in _VERBS)
        path = re.sub(r"\{(\w+):\w+\}", r"{\1}", "/" + _joined(group.prefix, path))
        route = Route(self._file, nested.line, path, methods, handler, group.name + name if name else "", self._file)
        self._found.append((nested.slot, route))

    def _resources(self, nested: Nested, group: _Group) -> None:
        call, modifiers = nested.call, self._modifiers(nested.slot)
        options = self._entries(nested.slot, 2)
        only, but, names = (
            self._texts(*modifiers[k].arguments if k in modifiers else (options.get(k),))
            for k in ("only", "except", "names")
        )
        is_single = nested.name.lower().endswith("singleton")
        but += ["create", "edit"] * nested.name.startswith("api") + ["index", "create", "store", "destroy"] * is_single
        named = self._entries(nested.slot, 0) or {self._text(argument(call, 0)) or "": argument(call, 1)}
        for written, controller in named.items():
            prefix, _, name = written.strip("/").rpartition("/")
            *parents, own = name.split(".")
            outer = [part for parent in parents for part in (parent, _key(parent))]
            for action, (methods, has_key, suffix) in ACTIONS.items() if name else ():
                if action in but or (only and action not in only):
                    continue
                is_shallow = has_key and "shallow" in modifiers
                parts = (*(() if is_shallow else outer), own, _key(own) if has_key and not is_single else "", suffix)
                handler = self._method(self._controller(controller, group), action)
                title = f"{group.name}{names[0] if len(names) == 1 else own if is_shallow else name}.{action}"
                path = "/" + _joined(group.prefix, prefix, *parts)
                self._found.append(
                    (nested.slot, Route(self._file, nested.line, path, methods, handler, title, self._file))
                )


def _key(resource: str) -> str:
    return f"{{{singular(resource.replace('-', '_'))}}}"


def resources_of(db: Db, method: Symbol) -> list[str]:
    """The names of the resources that may lead to a method."""
    paths = (each.route.path for each in served(db) if each.route.handler == method) if method.name in ACTIONS else ()
    return [
        fixed[-1]
        for path in paths
        if (fixed := [e for e in path.split("/") if e not in ("", method.name) and "{" not in e])
    ]


def named_handlers(db: Db, file: File, link: Link) -> Meaning:
    """`'PageController@show'`, and a method's bare name in a controller's group. A resource names all its methods."""
    slot = slot_of(db, file, link) if _FILE.search(file.path) else -1
    place = argument_of(db, file, link) if slot >= 0 else None
    if place is None:
        return ()
    routes = (each for at, each in declared_in(db, file) if at == slot and isinstance(each, Route))
    if not place.position:
        is_resource = getattr(place.call.callee, "name", "") in _RESOURCES
        return defined_by((each.handler for each in routes if is_resource and each.handler), "convention")
    handlers = [each.handler for each in routes if each.handler and each.handler.name == link.text.rpartition("@")[2]]
    owners = (db.owner(each) for each in handlers if "@" in link.text)
    return defined_by((*handlers, *filter(None, owners)), "convention")
