"""Razor's code is C#, in a class that its path names, and that its code-behind and its folders' imports add to."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from msgspec.structs import replace

from cidx.facts.expressions import Literal, Member, Name, Space
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.languages.csharp.meaning import PROFILE as CSHARP
from cidx.languages.csharp.meaning import scopes
from cidx.languages.razor import vocabulary as razor
from cidx.semantics import containers
from cidx.semantics.db import Db
from cidx.semantics.names import within_space
from cidx.semantics.signatures import function_taking
from cidx.semantics.values import (
    UNKNOWN,
    CallSite,
    Meaning,
    Object,
    Referent,
    Symbol,
    Value,
    defined_by,
    meaning_of,
    symbols_in,
    with_confidence,
)

_ROOT_NAMESPACE = re.compile(rb"<RootNamespace>([\w.]+)<")


def _importing(db: Db, file: File) -> Iterator[File]:
    """The files whose directives hold in this one, the nearest first."""
    path = PurePosixPath(file.path)
    paths = (str(folder / razor.IMPORTS.get(path.suffix, "")) for folder in path.parents)
    return filter(None, map(db.store.by_path.get, paths))


def classes_of(db: Db, file: File) -> list[Symbol]:
    """The parts of a file's class: its own, and that of the C# file that is named after it."""
    behind, stem = db.store.by_path.get(f"{file.path}.cs"), PurePosixPath(file.path).stem
    parts = [each for each in db.named(behind, stem) if each.definition.kind == "class"] if behind else []
    return [db.symbol(file, 0), *parts] if db.outline(file).definitions else parts


def _model(db: Db, file: File) -> Meaning:
    members = (db.symbol(file, index) for index in db.outline(file).children(0))
    found = (each for each in members if each.name == razor.MODEL_FIELD)
    return tuple(Referent(value=db.value_of(each), declared_at=(file, each.definition.line)) for each in found)


def model_of(db: Db, file: File) -> Value:
    return next((each.value for each in _model(db, file) if each.value), UNKNOWN)


def _members(db: Db, holders: list[Symbol], name: str, space: int) -> Meaning:
    found = (within_space(db, db.member(Object(each), name, space), space) for each in holders)
    return next((each for each in found if symbols_in(each)), ())


def _inherited(db: Db, file: File, name: Name) -> Meaning:
    if name.name == razor.MODEL and name.space != Space.TYPE and (model := _model(db, file)):
        return model
    holders = [*classes_of(db, file)[1:], *(part for each in _importing(db, file) for part in classes_of(db, each))]
    return _members(db, holders, name.name, name.space)


def _namespace(db: Db, file: File) -> tuple[str, ...]:
    """The one that a directive or the project names, and then the folders below that."""
    folder = PurePosixPath(file.path).parent
    for each in (file, *_importing(db, file)):
        if declared := db.interface(each).package:
            return (*declared.split("."), *folder.relative_to(PurePosixPath(each.path).parent).parts)
    for home in (folder, *folder.parents):
        for path in db.store.layout.by_folder.get("/".join(home.parts), ()):
            if path.endswith(".csproj"):
                told = _ROOT_NAMESPACE.search(db.store.text(db.store.by_path[path]))
                root = told[1].decode() if told else PurePosixPath(path).stem.replace("-", "_")
                return (*root.split("."), *folder.relative_to(home).parts)
    return ()


def _in_own_namespace(db: Db, file: File, name: Name) -> Meaning:
    path = db.memo.get((__name__, file), tuple[str, ...](), _namespace, db, file)
    found = (scopes.in_namespace(db, file, path[:length], name.name) for length in range(len(path), 0, -1))
    return next(filter(None, (within_space(db, each, name.space) for each in found)), ())


def _undefined(db: Db, file: File, name: Name) -> Meaning:
    """The class has members that the framework gives it, and the build may add usings."""
    if name.space == Space.TYPE:
        return components(db, file, name.name) or scopes.undefined(db, file, name)
    return meaning_of(scopes.Doubtful((name.name,), file))


def components(db: Db, file: File, written: str) -> Meaning:
    """A component's file and its class. Of several, those that lie nearest."""
    name = written.rpartition(".")[2]
    files = [db.store.by_path[path] for path in db.store.layout.by_name.get(f"{name}.razor", ())]
    nearness = {each: len(posixpath.commonpath([each.path, file.path])) for each in files}
    files = [each for each in files if nearness[each] == max(nearness.values())]
    found = [each for one in files for each in (db.symbol(one, -1), *classes_of(db, one)[1:])]
    if not found:
        found = [each for each in db.definitions(name, file) if each.definition.kind == "class"]
        found = [each for each in found if any("Component" in _name_of(base) for base in db.lineage(each))]
    return defined_by(found, "convention" if len(files or found) == 1 else "name-only")


def _name_of(base: Value) -> str:
    return base.symbol.name if isinstance(base, Object) else str(getattr(base, "name", ""))


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    if link.kind == razor.COMPONENT:
        return components(db, file, link.text)
    if link.kind != razor.PARAMETER or not isinstance(link.value, Literal):
        return None
    found: Meaning = ()
    for component in components(db, file, link.value.text):
        if symbol := component.symbol:
            holders = classes_of(db, symbol.file)[:1] if symbol.index < 0 else [symbol]
            members = _members(db, holders, link.text, Space.VALUE)
            found += with_confidence(tuple(each for each in members if each.symbol), component.confidence)
    return found


def _expected(db: Db, callee: Value, site: CallSite, position: int) -> Value | None:
    """`Html.DisplayFor(m => m.Name)` and its kin hand the model to their lambda."""
    written = site.callee
    if position or not isinstance(written, Member) or not written.name.endswith("For"):
        return None
    model = model_of(db, site.file)
    return function_taking(site.file, model if isinstance(model, Object) else containers.element(db, model))


PROFILE = replace(
    CSHARP,
    is_template=True,
    lookup=(CSHARP.lookup[0], _inherited, _in_own_namespace, *CSHARP.lookup[1:-1], _undefined),
    link=_link,
    expected=_expected,
)
