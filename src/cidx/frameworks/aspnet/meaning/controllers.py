"""Controllers, their actions, and the routes that attributes or the application's conventions give those."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.frameworks import serving, spelt
from cidx.frameworks.spelt import Annotation, annotations_of
from cidx.semantics.db import Db
from cidx.semantics.ownership import members_of
from cidx.semantics.routing import Route
from cidx.semantics.sites import calls_named
from cidx.semantics.values import Object, Symbol

SUFFIX = "Controller"
VERBS = {f"Http{each.capitalize()}": each for each in serving.METHODS}
_BASES = ("Controller", "ControllerBase", "ApiController", "ODataController")
_MAPPING = ("MapControllerRoute", "MapAreaControllerRoute", "MapRoute", "MapHttpRoute", "MapDefaultControllerRoute")
_DEFAULT_PATTERN = "{controller=Home}/{action=Index}/{id?}"
_TOKEN = re.compile(r"\[(controller|action|area)\]", re.IGNORECASE)
_VALUE = re.compile(r"\{(controller|action|area)(?::[^{}=]*)?(?:=(\w+))?\??\}", re.IGNORECASE)
_DEFAULT = re.compile(r"\b(controller|action|area|id)\s*=\s*\"?([\w.]+)", re.IGNORECASE)
_PUBLIC = re.compile(r"\bpublic\b")


class _Convention(NamedTuple):
    pattern: str
    defaults: dict[str, str]
    folder: str  # of the project that declares it


def _family(db: Db, kind: Symbol) -> list[Symbol]:
    """Its parts, and then those of its bases."""
    kinds = (kind, *(each.symbol for each in db.lineage(kind) if isinstance(each, Object)))
    return [part for each in kinds for part in db.declarations(each)]


def is_controller(db: Db, kind: Symbol) -> bool:
    if kind.definition.kind != "class" or kind.definition.flags & (Flag.ANONYMOUS | Flag.STATIC):
        return False
    names = (str(getattr(each, "name", "")).rpartition(".")[2] for each in db.lineage(kind))
    marks = {mark.name for each in _family(db, kind) for mark in annotations_of(db, each)}
    return "NonController" not in marks and (
        any(each in _BASES for each in names) or bool(marks & {"ApiController", SUFFIX})
    )


def controllers(db: Db, file: File, name: str) -> list[Symbol]:
    return [each for each in db.definitions(name + SUFFIX, file) if is_controller(db, each)]


def _text(db: Db, marks: list[Annotation], name: str) -> str | None:
    given = next((each.given("", "template") for each in marks if each.name == name), None)
    return spelt.text(db, given) if given else None


def action_name(db: Db, method: Symbol) -> str:
    return _text(db, annotations_of(db, method), "ActionName") or method.name.removesuffix("Async")


def area_of(db: Db, kind: Symbol) -> str:
    return _text(db, [mark for each in _family(db, kind) for mark in annotations_of(db, each)], "Area") or ""


def actions(db: Db, part: Symbol) -> Iterator[Symbol]:
    """The public methods of one part of a class."""
    lines = db.store.lines(part.file)
    for method in members_of(db, part):
        own = method.definition
        if own.kind == "method" and not own.flags & (Flag.STATIC | Flag.CONSTRUCTOR | Flag.PROPERTY | Flag.ABSTRACT):
            marks = {each.name for each in annotations_of(db, method)}
            is_a_hook = own.flags & Flag.OVERRIDE and not marks
            if (
                _PUBLIC.search("".join(lines[own.start_line - 1 : own.line]))
                and "NonAction" not in marks
                and not is_a_hook
            ):
                yield method


def declared(db: Db, file: File) -> Iterator[Route]:
    """A class that only a library makes a controller is known by the attributes of its methods."""
    is_marked = any(each in db.body(file).names for each in VERBS)
    for index, definition in enumerate(db.outline(file).definitions):
        kind = db.symbol(file, index)
        if definition.kind != "class" or definition.flags & Flag.ABSTRACT:
            continue
        is_known = is_controller(db, kind)
        family = _family(db, kind) if is_known or is_marked else []
        outer = (
            [each for each in annotations_of(db, part) if each.name in ("Route", "RoutePrefix")] for part in family
        )
        prefixes = [_text(db, [each], each.name) or "" for each in next(filter(None, outer), [])]
        inherited = [each for each in family if each not in db.declarations(kind)]
        for method in (each for part in (kind, *inherited) for each in actions(db, part)) if family else ():
            is_own = method.file == file and method.definition.parent == index
            if is_own or not db.own_members(kind, method.name):
                found = _of_action(db, kind, method, prefixes, is_known)
                line = 0 if is_own else definition.line
                yield from (Route(file, line or at, path, verbs, method, name) for at, path, verbs, name in found)


def _of_action(
    db: Db, kind: Symbol, method: Symbol, prefixes: list[str], is_known: bool
) -> Iterator[tuple[int, str, tuple[str, ...], str]]:
    marks = [each for each in annotations_of(db, method) if each.name in (*VERBS, "Route")]
    values = {
        "controller": kind.name.removesuffix(SUFFIX),
        "action": action_name(db, method),
        "area": area_of(db, kind),
    }
    templates = [(each, _text(db, [each], each.name)) for each in marks]
    bare = tuple(VERBS[mark.name] for mark, template in templates if template is None and mark.name in VERBS)
    routed: list[tuple[Annotation | None, str]] = [(mark, each) for mark, each in templates if each is not None]
    line = method.definition.line
    if prefixes and (marks or is_known) and (not routed or (bare and all(each.name != "Route" for each in marks))):
        routed.append((next((mark for mark, each in templates if each is None), None), ""))
    for mark, template in routed:
        named = mark.given("Name") if mark else None
        verbs = (VERBS[mark.name],) if mark and template and mark.name in VERBS else bare or _verb_of(mark)
        is_absolute = template.startswith(("/", "~/"))
        for prefix in [""] if is_absolute or not prefixes else prefixes:
            path = _TOKEN.sub(lambda token: values[token[1].lower()], f"/{prefix.strip('~/')}/{template.lstrip('~/')}")
            yield mark.line if mark else line, "/" + path.strip("/"), verbs, spelt.text(db, named) if named else ""
    if not routed and is_known:
        conventions = _conventions(db)
        near = [each for each in conventions if kind.file.path.startswith(each.folder)] or conventions
        found = (path for each in near or [_Convention(_DEFAULT_PATTERN, {}, "")] for path in _filled(each, values))
        yield from ((line, path, bare, "") for path in dict.fromkeys(found))


def _verb_of(mark: Annotation | None) -> tuple[str, ...]:
    return (VERBS[mark.name],) if mark and mark.name in VERBS else ()


def _filled(convention: _Convention, values: dict[str, str]) -> Iterator[str]:
    """The pattern for one action. Parentheses mark the end that the defaults let a request leave out."""
    pattern, defaults = convention.pattern, dict(convention.defaults)
    written = {found[1].lower(): found[2] for found in _VALUE.finditer(pattern)}
    defaults |= {key: value for key, value in written.items() if value}
    if any(defaults.get(key, "").lower() != values[key].lower() for key in values.keys() - written.keys()):
        return
    if "area" in written and not values["area"]:
        return
    path, is_optional = "", True
    for segment in reversed(pattern.replace("{id}", "{id?}" if "id" in defaults else "{id}").strip("/").split("/")):
        filled, token = _VALUE.sub(lambda found: values[found[1].lower()], segment), _VALUE.fullmatch(segment)
        is_default = token is not None and defaults.get(token[1].lower(), "").lower() == filled.lower()
        is_optional = is_optional and (is_default or (not token and segment.endswith("?}")))
        path = f"(/{filled}{path})" if is_optional and is_default else f"/{filled}{path}"
    yield path


def _conventions(db: Db) -> list[_Convention]:
    def find() -> Iterator[_Convention]:
        for file in (each for each in serving.holding(db, "csharp", _MAPPING) if each.role != "test"):
            for use, call in calls_named(db, file, *_MAPPING):
                name = getattr(call.callee, "name", "")
                arguments, has_area = spelt.arguments_at(db, file, use.line, name), "Area" in name
                named = next(
                    (each for each in arguments if each.keyword in ("pattern", "template", "url", "routeTemplate")),
                    None,
                )
                pattern = named or spelt.given(db, file, use, call, 1 + has_area)
                written = " ".join(each.text for each in arguments if each.text.startswith("new"))
                defaults = {key.lower(): value for key, value in _DEFAULT.findall(written)}
                if has_area:
                    defaults["area"] = spelt.text_given(db, file, use, call, 1, "areaName") or ""
                yield _Convention(
                    spelt.text(db, pattern) if pattern else _DEFAULT_PATTERN, defaults, project_of(db, file)
                )

    return db.memo.get(__name__, list[_Convention](), lambda: list(find()))


def project_of(db: Db, file: File) -> str:
    """The folder of the nearest project file, with its slash."""
    folder = file.path
    while folder := folder.rpartition("/")[0]:
        if any(path.endswith(".csproj") for path in db.store.layout.by_folder.get(folder, ())):
            return f"{folder}/"
    return ""
