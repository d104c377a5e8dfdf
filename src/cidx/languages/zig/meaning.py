"""What Zig's names mean: every file is a struct, and an import is a constant."""

from __future__ import annotations

from cidx.facts.expressions import Name, Special
from cidx.facts.files import File
from cidx.facts.model import Import
from cidx.languages.zig.vocabulary import BORROWED, DOTTED, SLICE, THIS_FILE
from cidx.semantics import evident, members
from cidx.semantics.db import Db
from cidx.semantics.modules import beside, module_name
from cidx.semantics.profile import Profile
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    CallSite,
    Library,
    Meaning,
    Module,
    Object,
    Type,
    Value,
    defined_by,
    with_confidence,
)


def _declared(db: Db, file: File, parent: int, name: str) -> Meaning:
    """A container's declarations of a name. One that only imports it stands for what it imports."""
    outline = db.outline(file)
    for index in outline.children(parent):
        if (definition := outline.definitions[index]).kind == BORROWED and definition.name == name:
            values = db.body(file).shape(index).values
            return with_confidence(db.meaning(file, values[0]), "import") if values else UNSURE
    return defined_by(each for each in db.children(file, parent, name) if each.definition.kind != "test")


def _in_containers(db: Db, file: File, name: Name) -> Meaning:
    for parent in (*(holder.index for holder in db.enclosing(file, name.scope)), -1):
        declared = _declared(db, file, parent, name.name)
        if found := tuple(each for each in declared if not (each.symbol and each.symbol.definition.flags & DOTTED)):
            return found
    return ()


def _as_module(db: Db, file: File, _: Special | None = None) -> Value:
    return Module(module_name(db, file), (file,))


def _find_module(db: Db, file: File, entry: Import) -> Value:
    if entry.module in ("std", "builtin"):
        return Library(entry.module)
    found = beside(db, file, entry.module)
    return _as_module(db, found) if found else UNKNOWN


def _instantiated(db: Db, callee: Value, site: CallSite) -> Value | None:
    """Calling a generic type gives a type."""
    return callee if isinstance(callee, Type) and isinstance(callee.instance, Object) else None


PROFILE = Profile[Db](
    null_types=frozenset({"null"}),
    sequence_types=frozenset({SLICE.name}),
    has_inheritance=False,
    find_module=_find_module,
    find_export=lambda db, file, name: _declared(db, file, -1, name),
    lookup=(_in_containers,),
    specials={THIS_FILE.name: _as_module},
    is_alias=evident.is_alias,
    instance_of=lambda db, kind: kind if isinstance(kind, Module) else None,
    receiver_steps=(members.inherited, members.unknown),
    call=_instantiated,
    judge=evident.judge,
)
