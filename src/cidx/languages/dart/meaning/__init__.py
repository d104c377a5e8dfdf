"""What Dart's names mean."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts.expressions import Call, Expr, Keyword, Member, Name, Super, This
from cidx.facts.files import File
from cidx.facts.model import EXTENSION, TYPE_KINDS, Flag
from cidx.languages.dart.meaning import libraries
from cidx.semantics import evident, extensions, members, presets
from cidx.semantics.catalog import Catalog
from cidx.semantics.db import Db
from cidx.semantics.inference import type_arguments
from cidx.semantics.opaque import Lent
from cidx.semantics.referents import merged
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Access,
    CallSite,
    Foreign,
    Library,
    Meaning,
    Object,
    Referent,
    Type,
    Value,
    defined_by,
    meaning_of,
    nth,
)

_CORE = Catalog("dart", "cidx.languages.dart.meaning", "dart.txt")
_LOWER_CASE_TYPES = frozenset({"int", "double", "num", "bool", "dynamic"})


def _in_the_type(db: Db, file: File, name: Name) -> Meaning:
    """What the type or the extension around a name declares itself."""
    for holder in db.enclosing(file, name.scope):
        if holder.definition.kind == EXTENSION:
            span = range(holder.definition.start_line, holder.definition.end_line + 1)
            return defined_by(
                each for each in db.named(file, name.name) if each.definition.owner and each.definition.line in span
            )
        if holder.definition.kind in TYPE_KINDS:
            own = db.children(file, holder.index, name.name)
            return defined_by(each for each in own if not each.definition.flags & Flag.CONSTRUCTOR)
    return ()


def _inherited(db: Db, file: File, name: Name) -> Meaning:
    """It comes after the top level and the imports."""
    own = db.value(file, This(name.scope)) if name.scope >= 0 else None
    found = db.member(own, name.name, file=file) if own else ()
    return found if any(each.symbol or each.declared_by for each in found) else ()


def _from_a_library(db: Db, file: File, name: Name) -> Meaning:
    """A type that the repository defines nowhere, or any such name outside a type."""
    is_type = name.name[:1].isupper() or name.name in _LOWER_CASE_TYPES
    is_ours = any(each.definition.parent < 0 for each in db.definitions(name.name, file))
    return meaning_of(Library(name.name)) if (is_type or name.scope < 0) and not is_ours else ()


def _call(db: Db, callee: Value, site: CallSite) -> Value | None:
    """A capital starts a constructor."""
    is_made = isinstance(callee, Library) and callee.name.rpartition(".")[2][:1].isupper()
    return (
        Foreign(callee.name, type_arguments(db, site) or (UNKNOWN,))
        if isinstance(callee, Library) and is_made
        else None
    )


def _member(db: Db, receiver: Value, access: Access) -> Meaning | None:
    """An enum has `values`. A library's value may be one of ours, though a name after its prefix is not."""
    match receiver:
        case Type(Object(symbol) as one) if symbol.definition.kind == "enum" and access.name == "values":
            return (Referent(value=Foreign("List", (one,)), declared_at=(symbol.file, symbol.definition.line)),)
        case Library(name) if "." in name or (name[:1].islower() and access.name[:1].islower()):
            return UNSURE
    return None


def _evaluate_type(db: Db, file: File, expr: Expr) -> Value | None:
    """The parameter `this.name` has the type of its field."""
    return db.value(file, expr) if isinstance(expr, Member) and isinstance(expr.of, This) else None


def _refer(db: Db, file: File, expr: Expr) -> Meaning | None:
    """A named argument for the parameter `this.name` writes that field."""
    call = db.unshared(file, expr.call) if isinstance(expr, Keyword) else None
    if not isinstance(expr, Keyword) or not isinstance(call, Call):
        return None
    callee = db.value(file, call.callee)
    for function in db.signatures(Type(callee) if isinstance(call.callee, Super) else callee):
        for parameter in (each for each in function.function.parameters if each.name == expr.name):
            if isinstance(parameter.type, Member) and isinstance(parameter.type.of, This):
                return db.meaning(function.file, parameter.type)
            if function.symbol:
                return (Referent(value=Lent(), declared_at=(function.file, function.symbol.definition.line)),)
    return meaning_of(Library(f"{callee.name}.{expr.name}")) if isinstance(callee, Library) else None


def _merge(db: Db, meaning: Meaning) -> Value | None:
    """A getter speaks for its setter too."""
    getters = tuple(each for each in meaning if each.symbol and each.symbol.definition.flags & Flag.PROPERTY)
    return merged(db, getters) if getters else None


def _element(db: Db, container: Value) -> Value:
    return nth(_CORE.arguments(db, container, "Iterable") or _CORE.arguments(db, container, "Stream"), 0)


def _index(db: Db, container: Value, key: Value) -> Value:
    entry = _CORE.arguments(db, container, "Map")
    return nth(entry, 1) if entry else nth(_CORE.arguments(db, container, "List"), 0)


PROFILE = replace(
    presets.MODULAR,
    null_types=frozenset({"null"}),
    top_types=frozenset({"dynamic", "Object"}),
    awaitable_types=frozenset({"Future", "FutureOr"}),
    string_type="String",
    call_operator="call",
    unsolved_is_unknown=True,
    find_module=libraries.find_module,
    find_export=libraries.find_export,
    star_member=libraries.star_member,
    lookup=(_in_the_type, libraries.in_library, libraries.imported, _inherited, _from_a_library),
    receiver_steps=(members.inherited, _CORE.step, extensions.in_scope(lambda db, symbol, file: True)),
    call=_call,
    member=_member,
    evaluate_type=_evaluate_type,
    refer=_refer,
    merge=_merge,
    like_parts=_CORE.like_parts,
    element=_element,
    index=_index,
    is_alias=evident.is_alias,
    judge=evident.judge,
)
