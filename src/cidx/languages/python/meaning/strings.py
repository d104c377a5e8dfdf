"""Strings that are code: dotted paths, typed keys, and the names that `getattr`, `patch` and their kin are given."""

from __future__ import annotations

import re
from itertools import takewhile

from cidx.facts.expressions import KEY_OF, Call, Member, Name, Special
from cidx.facts.files import File
from cidx.facts.model import Import, Link
from cidx.semantics.db import Db
from cidx.semantics.qualified import inherits
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.sites import Argument, argument, argument_of, text_of
from cidx.semantics.types import present
from cidx.semantics.values import UNSURE, Library, Meaning, Module, Object, meaning_of, symbols_in, with_confidence

_DOTTED = r"[^\W\d]\w*(?:\.[^\W\d]\w*)*"
_PATH = re.compile(rf"(?:[\w.-]+=)?(?P<dotted>\.*{_DOTTED})(?::(?P<inside>{_DOTTED}))?")
_MOST_PARTS = 16
_REFLECTING = frozenset({"getattr", "hasattr", "setattr", "delattr", "getattr_static"})
_PATCHING = frozenset({"patch.object", "mocker.spy"})  # these too take an object and the name of its attribute
_TAKING_A_PATH = frozenset({"patch", "setattr", "delattr", "import_module", "__import__", "find_spec", "importorskip"})
_TAKING_A_KEY = frozenset({"get", "pop", "setdefault"})
_READING = frozenset({"attrgetter", "methodcaller"})


def link(db: Db, file: File, link: Link) -> Meaning | None:
    place = argument_of(db, file, link) if not link.kind else None
    if keyed := _typed_key(db, file, link, place):
        return keyed
    function = library_function(db, file, place.call) if place and not place.keys and not place.is_key else ""
    last = function.rpartition(".")[2]
    if place is None or not function:
        return None if link.kind else whole_path(db, file, link.text)
    if last in _READING and (last == "attrgetter" or not place.position):
        return UNSURE
    if last in _TAKING_A_PATH and not place.position:
        return along(db, file, _anchored(db, file, place.call, link.text))
    is_name = place.keyword in ("attribute", "name") if place.keyword else place.position == 1
    if is_name and (last in _REFLECTING or function in _PATCHING) and link.text.isidentifier():
        return db.meaning(file, Member(argument(place.call, 0, "target"), link.text))
    return whole_path(db, file, link.text)


def _typed_key(db: Db, file: File, link: Link, place: Argument | None) -> Meaning:
    """A key of a `TypedDict`: in brackets, in a literal that is expected to be one, or given to `get` and its kin."""
    if isinstance(link.place, Special) and link.place.name == KEY_OF:
        container = link.place.operands[0]
    elif place and not place.position and not place.keys and isinstance(method := place.call.callee, Member):
        container = method.of if method.name in _TAKING_A_KEY else None
    else:
        return ()
    if container is None or not db.store.shared(__name__, lambda: bool(db.store.mentioning("TypedDict"))):
        return ()
    records = (each for each in present(db, db.value(file, container)) if isinstance(each, Object))
    typed = (each for each in records if inherits(db, each.symbol, "TypedDict"))
    return tuple(each for record in typed for each in db.member(record, link.text) if each.symbol)


def library_function(db: Db, file: File, call: Call) -> str:
    """The last two names of a callee that the repository does not define."""
    callee = call.callee
    if not isinstance(callee, Name | Member) or any(
        not each.file.store for each in symbols_in(db.meaning(file, callee))
    ):
        return ""
    if isinstance(imported := db.value(file, callee), Library):
        return ".".join(imported.name.split(".")[-2:])
    holder = db.unshared(file, callee.of) if isinstance(callee, Member) else None
    if callee.name == "spy":
        return "mocker.spy"
    return f"{holder.name}.{callee.name}" if isinstance(holder, Name | Member) else callee.name


def _anchored(db: Db, file: File, call: Call, path: str) -> str:
    """A relative path starts from the package that `import_module` is given, which is mostly the file's own."""
    package = text_of(db, file, argument(call, 1, "package")) if path.startswith(".") else None
    return package + path if package and not path.startswith("..") else path


def whole_path(db: Db, file: File, text: str) -> Meaning:
    """Out of context, a string is a path only if its several parts are all there, up to the end or to a class."""
    if text.startswith(".") or ("." not in text and ":" not in text):
        return ()
    parts = along(db, file, text)
    found = tuple(takewhile(lambda each: each.symbol or isinstance(each.value, Module), parts))
    last = found[-1].symbol if found else None
    if not found or (found != parts and not (last and last.definition.kind == "class")):
        return ()
    is_key_like = text.count(".") == 1 and ":" not in text and last and last.definition.kind == "variable"
    return with_confidence(found, "name-only") if is_key_like else found


def along(db: Db, file: File, text: str) -> Meaning:
    """Each module and attribute that a path goes through. It is empty unless the path starts in the repository."""
    match = _PATH.fullmatch(text)
    if match is None or text.count(".") > _MOST_PARTS:
        return ()
    path = match["dotted"].lstrip(".")
    dots, parts = match["dotted"].removesuffix(path), path.split(".")
    found: Meaning = ()
    taken = 0
    while taken < len(parts):
        module = db.module(file, Import(dots + ".".join(parts[: taken + 1]), "", "", 0))
        if not isinstance(module, Module) or any(each.store for each in module.files):
            break
        found, taken = (*found, *meaning_of(module)), taken + 1
    holder = found[-1:]
    for name in (*parts[taken:], *(match["inside"].split(".") if match["inside"] else ())) if found else ():
        holder = db.member(value_of_meaning(db, holder), name) or UNSURE
        found += holder
    return found
