"""The routes of minimal APIs, under their groups; and those of pages and components."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Final

from cidx.facts.expressions import Expr, Member
from cidx.facts.files import File
from cidx.frameworks import serving, spelt
from cidx.frameworks.origins import Origin, called, made_at, origins, use_of
from cidx.languages.razor.meaning import model_of
from cidx.languages.razor.vocabulary import PAGE
from cidx.semantics.db import Db
from cidx.semantics.ownership import members_of
from cidx.semantics.routing import Route
from cidx.semantics.sites import calls_named
from cidx.semantics.values import Object, Symbol

MAPPING: Final[dict[str, tuple[str, ...]]] = {
    **{f"Map{each.capitalize()}": (each,) for each in serving.METHODS[:5]},
    **dict.fromkeys(("MapMethods", "MapHub"), ()),
}
_PAGE_HANDLER = re.compile(r"On(Get|Post|Put|Patch|Delete)(\w*?)(?:Async)?")
_PAGE_PATH = re.compile(r"(?:.*/)?(?:Areas/([^/]+)/)Pages/(.*)|(?:.*?/)?Pages/(.*)")


def mapped(db: Db, file: File) -> Iterator[Route]:
    names = {}
    for use, call in calls_named(db, file, "WithName"):
        for made in _chain(db, made_at(file, use, call)):
            names[made.slot] = spelt.text_given(db, file, use, call, 0) or ""
    for use, call in calls_named(db, file, *MAPPING):
        path = spelt.text_given(db, file, use, call, 0, "pattern")
        if (
            not isinstance(callee := call.callee, Member)
            or path is None
            or not spelt.is_known(path)
            or called(db, file, call)
        ):
            continue
        listed = spelt.items(spelt.given(db, file, use, call, 1)) if callee.name == "MapMethods" else []
        methods = MAPPING[callee.name] or tuple(each.text.strip('"').rpartition(".")[2].upper() for each in listed)
        handler = serving.handler(db, file, (call.type_arguments or call.arguments)[-1])
        for prefix in _prefixes(db, file, callee.of):
            whole = "/" + f"{prefix}/{path.lstrip('/')}".strip("/")
            yield Route(file, use.line, whole, methods, handler, names.get(made_at(file, use, call).slot, ""))


def _chain(db: Db, made: Origin) -> Iterator[Origin]:
    """The calls before one in a chain."""
    for _ in range(30):
        before = origins(db, made.file, getattr(made.call.callee, "of", None)) if made.call else []
        if not before:
            return
        yield (made := before[0])


def _prefixes(db: Db, file: File, written: Expr | None) -> list[str]:
    """Any other method of a group is taken to give that group back."""

    def find() -> Iterator[str]:
        for made in origins(db, file, written):
            if made.call and isinstance(made.call.callee, Member):
                use = use_of(db, made) if made.name == "MapGroup" else None
                own = spelt.text_given(db, made.file, use, made.call, 0, "prefix") if use else ""
                outer = _prefixes(db, made.file, made.call.callee.of)
                yield from (f"{each}/{own.strip('/')}".rstrip("/") if own else each for each in outer)

    return db.memo.get((__name__, file, written), [""], lambda: list(dict.fromkeys(find())) or [""])


def page_name(file: File) -> tuple[str, str] | None:
    """Its area, and its path under the folder of pages."""
    found = _PAGE_PATH.fullmatch(file.path.removesuffix(".cshtml")) if file.path.endswith(".cshtml") else None
    return found and (found[1] or "", f"/{found[2] or found[3]}")


def page_handlers(db: Db, page: File) -> Iterator[tuple[Symbol, str, str]]:
    """Each with its method and its name."""
    model = model_of(db, page)
    for holder in (model.symbol,) if isinstance(model, Object) else ():
        for member in (each for part in db.declarations(holder) for each in members_of(db, part)):
            if found := _PAGE_HANDLER.fullmatch(member.name):
                yield member, found[1].upper(), found[2]


def of_page(db: Db, file: File) -> Iterator[Route]:
    name = page_name(file)
    for link in (each for each in db.body(file).links if each.kind == PAGE):
        path = link.text.lstrip("~")
        if name and not path.startswith("/"):
            whole = re.sub(r"/Index$", "(/Index)", f"/{name[0]}{name[1]}".replace("//", "/"))
            path = f"{whole}/{path}".rstrip("/")
        handlers = sorted(page_handlers(db, file), key=lambda each: bool(each[2]))
        for handler, method, own in handlers:
            yield Route(file, link.line, re.sub(r"/\{handler\??\}", own and f"/{own}", path), (method,), handler)
        if all(method != "GET" for _, method, _ in handlers):
            yield Route(file, link.line, path, ("GET",))
