"""A method's mapping lies under that of its class, and both under the application's context path."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS
from cidx.frameworks import serving, spelt
from cidx.frameworks.spelt import Annotation, annotations_of
from cidx.semantics.db import Db
from cidx.semantics.ownership import members_of
from cidx.semantics.routing import Mount, Route
from cidx.semantics.values import Object, Symbol

_MAPPINGS: dict[str, tuple[str, ...]] = {
    **{f"{each.capitalize()}Mapping": (each,) for each in serving.METHODS[:5]},
    "RequestMapping": (),
}
CONTROLLERS = ("Controller", "RestController")
_PATH = "Path"
_PREFIXING = ("RequestMapping", _PATH)
_CONTEXT = re.compile(rb"(?m)^[ \t]*[\w.]*(?:context-path|webflux\.base-path)[ \t]*[=:][ \t]*[\"']?(/[\w./-]*)")
_SETTINGS = ("application.properties", "application.yml", "application.yaml")


def route_files(db: Db) -> list[File]:
    resources = [each for each in serving.holding(db, "java", ["rs"]) if _is_a_resource(db, each)]
    return [*serving.holding(db, "java", (*_MAPPINGS, *CONTROLLERS)), *resources]


def _is_a_resource(db: Db, file: File) -> bool:
    return serving.imports(db, file, ("jakarta.ws.rs", "javax.ws.rs"))


def declared(db: Db, file: File) -> Iterator[Route | Mount]:
    """A controller answers the mappings that it inherits too. Those of a declarative client are not served."""
    names = db.body(file).names if not file.problem and db.family(file) == "java" else ()
    if not any(each in names for each in (*_MAPPINGS, *CONTROLLERS)) and not (names and _is_a_resource(db, file)):
        return
    for index, definition in enumerate(db.outline(file).definitions):
        holder = db.symbol(file, index)
        marks = {each.name for each in annotations_of(db, holder)} if definition.kind in TYPE_KINDS else None
        if marks is None or "FeignClient" in marks or "RegisterRestClient" in marks:
            continue
        bases = [each.symbol for each in db.lineage(holder) if isinstance(each, Object)]
        family = [holder, *bases] if marks.intersection(CONTROLLERS) else [holder]
        found = list(_of_methods(db, holder, family))
        outer = next((each for kind in family for each in annotations_of(db, kind) if each.name in _PREFIXING), None)
        if found:
            context = context_path(db, file)
            yield from (
                Mount(None, holder, spelt.as_prefix(f"{context}/{each.lstrip('/')}")) for each in _paths(db, outer)
            )
            yield from found


def _of_methods(db: Db, holder: Symbol, family: list[Symbol]) -> Iterator[Route]:
    for kind in family:
        for method in (each for each in members_of(db, kind) if each.definition.kind == "method"):
            own = method if kind == holder else next(iter(db.own_members(holder, method.name)), method)
            if own != method and any(_mapped(db, own)):
                continue
            for mark, methods, paths in _mapped(db, method):
                line = mark.line if kind == holder else (own if own != method else holder).definition.line
                yield from (
                    Route(holder.file, line, path, methods, own, router=holder)
                    for path in paths
                    if spelt.is_known(path)
                )


def _mapped(db: Db, method: Symbol) -> Iterator[tuple[Annotation, tuple[str, ...], list[str]]]:
    marks = annotations_of(db, method)
    for mark in marks:
        if mark.name in _MAPPINGS:
            listed = tuple(each.text.rpartition(".")[2] for each in spelt.items(mark.given("method")))
            yield mark, _MAPPINGS[mark.name] or listed, _paths(db, mark)
        elif mark.name in serving.METHODS and _is_a_resource(db, method.file):
            yield mark, (mark.name,), _paths(db, next((each for each in marks if each.name == _PATH), None))


def _paths(db: Db, mark: Annotation | None) -> list[str]:
    written = (each for each in mark.arguments if each.keyword in ("", "value", "path")) if mark else ()
    return [spelt.text(db, each) for listed in written for each in spelt.items(listed)] or [""]


def context_path(db: Db, file: File) -> str:
    """From the settings of the file's own module."""
    module, found, _ = f"/{file.path}".partition("/src/")
    for name in _SETTINGS if found else ():
        settings = db.store.by_path.get(f"{module}/src/main/resources/{name}".lstrip("/"))
        if settings and (path := _CONTEXT.search(db.store.text(settings))):
            return path[1].decode().rstrip("/")
    return ""
