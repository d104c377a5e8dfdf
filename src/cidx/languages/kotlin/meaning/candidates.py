"""What a name or a member may be, as levels: all that one place offers, the nearest place first."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from cidx.facts.expressions import Member, Name, Space, Super
from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS, Flag
from cidx.languages.java.meaning.accessors import accessors_of
from cidx.languages.kotlin.meaning import library
from cidx.languages.kotlin.meaning.classes import companion_of, copy_of, has_flag
from cidx.languages.kotlin.vocabulary import COMPANION
from cidx.semantics import evaluation, extensions, full_names, members, names
from cidx.semantics.ancestry import ancestry
from cidx.semantics.conversions import fit
from cidx.semantics.db import Db
from cidx.semantics.opaque import OPAQUE
from cidx.semantics.referents import value_of_referent
from cidx.semantics.signatures import result_of
from cidx.semantics.types import in_space, present
from cidx.semantics.values import (
    UNSURE,
    Access,
    Callable,
    Fit,
    Foreign,
    Intersection,
    Library,
    Meaning,
    Module,
    Namespace,
    Object,
    Referent,
    Symbol,
    Text,
    Type,
    Value,
    head,
    symbols_in,
    with_confidence,
)

_AT_THE_TOP = (names.imports, full_names.in_package, names.all_star_imports)


def of_name(db: Db, file: File, name: Name) -> Iterator[Meaning]:
    """A receiver that is not known gives the level `UNSURE`."""
    access = Access(name.name, name.space, file)
    for written in name.receivers:
        for receiver in present(db, db.value(file, written)):
            yield from on(db, receiver, access)
    for holder in db.enclosing(file, name.scope):
        for receiver in receivers_in(db, holder):
            for level in on(db, receiver, access):
                is_own = all(each.holder == receiver or each.is_fixed for each in level)
                yield with_confidence(level, "exact") if is_own else level
    for level in at_the_top(db, file, name.name):
        level = library.imported(db, level) if name.space == Space.FUNCTION else level
        yield tuple(each for each in names.within_space(db, level, name.space) if not is_extension(each))
    if name.space == Space.FUNCTION:
        yield library.top_level(db, name.name)


def receivers_in(db: Db, holder: Symbol) -> list[Value]:
    if has_flag(holder, COMPANION):
        return [db.value_of(holder)]
    if holder.definition.kind in TYPE_KINDS:
        companion = companion_of(db, holder)
        return [db.self_of(holder), *([Object(companion)] if companion else [])]
    extended = extensions.extended_type(db, holder)
    return present(db, extended) if extended else []


def at_the_top(db: Db, file: File, name: str) -> tuple[Meaning, ...]:
    """What a file imports by name, what its package has, and what it imports by `*`."""
    return db.memo.get(
        ("top", file, name),
        (),
        lambda: tuple(step(db, file, Name(name)) for step in _AT_THE_TOP),
    )


def is_extension(referent: Referent) -> bool:
    return referent.symbol is not None and bool(referent.symbol.definition.owner)


def of_member(db: Db, file: File, member: Member) -> list[tuple[Value, Iterator[Meaning]]]:
    """The levels for each thing that the receiver may be."""
    if isinstance(member.of, Super):
        return [(db.value(file, member.of), iter([_of_super(db, file, member)]))]
    access = Access(member.name, member.space, file)
    return [(each, on(db, each, access)) for each in present(db, db.value(file, member.of))]


def _of_super(db: Db, file: File, member: Member) -> Meaning:
    assert isinstance(member.of, Super)
    own = db.symbol(file, member.of.owner)
    found = (each for base in db.bases(own) for each in _members(db, base, Access(member.name, member.space)))
    meaning = tuple(replace(each, is_fixed=True) for each in found)
    concrete = tuple(each for each in meaning if each.symbol and not each.symbol.definition.flags & Flag.ABSTRACT)
    return concrete or meaning or evaluation.plain_meaning(db, file, member)


def on(db: Db, receiver: Value, access: Access) -> Iterator[Meaning]:
    """Members come before extensions. A class as a value offers its static side first, and an instance last."""
    instance = receiver.instance if isinstance(receiver, Type) else receiver
    if isinstance(instance, Library):
        listed = library.by_name(instance.name)
        yield from library.members(db, listed, access.name, access.space) if library.is_listed(listed.name) else ()
        instance = Foreign(f"{listed.name}.Companion") if library.is_listed(listed.name) else OPAQUE
    if isinstance(instance, Namespace | Module):
        yield db.member(instance, access.name, access.space, access.file)
        return
    if not isinstance(instance, Object | Foreign | Text | Intersection) and not db.signatures(instance):
        yield UNSURE
        return
    if isinstance(instance, Callable) and access.name == "invoke":
        yield (Referent(None, instance, "typed", instance, declared_by="Function"),)
    found = _members(db, instance, access)
    yield tuple(each for each in found if _is_static(each) == isinstance(receiver, Type))
    if isinstance(receiver, Type) and isinstance(instance, Object) and (companion := companion_of(db, instance.symbol)):
        yield _members(db, Object(companion), access)
    yield tuple(each for each in found if _is_static(each) != isinstance(receiver, Type))
    yield _accessors(db, instance, access) or copy_of(db, instance, access.name)
    if access.file is not None:
        for level in _extensions(db, access.file, access.name):
            yield tuple(filter(None, (_extending(db, instance, each, access.space) for each in level)))
    yield from library.members(db, instance, access.name, access.space)


def _accessors(db: Db, receiver: Value, access: Access) -> Meaning:
    """A Java class's getter and setter, read as one property."""
    if access.space == Space.FUNCTION or not isinstance(receiver, Object):
        return ()
    if all(each.symbol.file.language != "java" for each in ancestry(db, receiver) if isinstance(each, Object)):
        return ()
    getter, setter = accessors_of(access.name)
    names = [(getter, 0), (f"get{access.name.upper()}", 0), (setter, 1)]
    found: list[Referent] = []
    for name, count in dict.fromkeys(names):
        for each in _members(db, receiver, Access(name, Space.FUNCTION)):
            method = value_of_referent(db, each)
            if isinstance(method, Callable) and len(method.function.parameters) == count and (found or not count):
                found.append(replace(each, value=found[0].value if count else result_of(db, method)))
    return tuple(found)


def _is_static(member: Referent) -> bool:
    definition = member.symbol.definition if member.symbol else None
    return definition is not None and (bool(definition.flags & Flag.STATIC) or definition.kind in TYPE_KINDS)


def _members(db: Db, receiver: Value, access: Access) -> Meaning:
    if isinstance(receiver, Intersection):
        return members.unhidden(db, (_members(db, part, access) for part in receiver.parts))
    return db.memo.get(
        ("declared", receiver, access.name, access.space), (), members.all_overloads, db, receiver, access
    )


def _extensions(db: Db, file: File, name: str) -> list[list[Symbol]]:
    """Those that a file can see. Where in it one inside a class or a function is in scope is not worked out."""
    inner = [each for each in db.definitions(name, file) if each.definition.owner and each.definition.parent >= 0]
    top = [symbols_in(tuple(filter(is_extension, level))) for level in at_the_top(db, file, name)]
    elsewhere = (
        each for each in inner if each.file != file and not each.definition.flags & (Flag.PRIVATE | Flag.LOCAL)
    )
    return [[each for each in inner if each.file == file], *top, list(elsewhere)]


def _extending(db: Db, receiver: Value, symbol: Symbol, space: int) -> Referent | None:
    wanted = extensions.extended_type(db, symbol)
    if wanted is None or not in_space(db, symbol, space) or (receiver == OPAQUE and isinstance(wanted, Object)):
        return None
    if isinstance(receiver, Foreign) and receiver.name.endswith(".Companion") and head(wanted) != receiver.name:
        return None
    if (how := fit(db, wanted, receiver)) is Fit.NO:
        return None
    return extensions.bound_to(db, receiver, symbol, wanted, how)
