"""What is left of a value after a test or an assignment."""

from __future__ import annotations

from collections.abc import Sequence

from cidx.facts.expressions import Narrowed, Test
from cidx.facts.files import File
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.types import instance_of, is_null, present
from cidx.semantics.values import (
    UNKNOWN,
    Foreign,
    Intersection,
    Object,
    Text,
    Type,
    Unknown,
    Value,
    Variable,
    head,
    options_of,
    union,
)


def evaluate(db: Db, file: File, expr: Narrowed) -> Value:
    value = db.value(file, expr.of)
    evidence = [db.value(file, each) for each in expr.evidence]
    match expr.test, evidence:
        case Test.ASSIGNED, [given]:
            return assigned(db, value, given)
        case Test.TAG, [Text(text=name), *tags]:
            return tagged(db, value, name, tags, expr.holds)
        case Test.CLASSES, _:
            evidence = [each for classes in evidence for each in instances(db, classes)]
        case Test.GUARD, _:
            evidence = [proved for guard in evidence if (proved := db.profile.proves(db, guard))]
    if not evidence:
        return value
    if expr.holds:
        return union(narrowed(db, value, each) for proved in evidence for each in options_of(proved))
    return excluded(db, value, union(evidence))


def instances(db: Db, classes: Value) -> list[Value]:
    """A value of each class in a class, or in a tuple or a union of them."""
    found: list[Value] = []
    for option in options_of(classes):
        if isinstance(option, Foreign) and option.name in db.profile.tuple_types | db.profile.sequence_types:
            found += [each for part in option.arguments for each in instances(db, part)]
        else:
            found += options_of(instance_of(db, option))
    return found


def narrowed(db: Db, value: Value, proved: Value) -> Value:
    """The options that are of a type. With none, the value is of that type, and still of its own if they differ."""
    if is_null(db, proved):
        return proved
    if isinstance(proved, Unknown):
        return union((value, UNKNOWN))
    options = present(db, value)
    if kept := [each for each in options if is_a(db, each, proved)]:
        return union(kept)
    if len(options) == 1 and isinstance(options[0], Object | Intersection) and not is_a(db, proved, options[0]):
        return Intersection((proved, options[0]))
    return proved


def excluded(db: Db, value: Value, disproved: Value) -> Value:
    """The options that are not of a type. A test that would leave none says that our picture of the value is off."""
    options = options_of(db.profile.settle(db, value) or value)
    kept = [each for each in options if not any(is_a(db, each, kind) for kind in options_of(disproved))]
    return union(kept) if 0 < len(kept) < len(options) else value


def tagged(db: Db, value: Value, name: str, tags: Sequence[Value], equal: bool = True) -> Value:
    """The options of a union whose discriminant may equal one of the tags, or may differ from all."""
    options = present(db, value)
    if len(options) < 2 or not all(isinstance(tag, Text) for tag in tags):
        return value
    kept = []
    for option in options:
        held = present(db, value_of_meaning(db, db.member(option, name)))
        if any(not isinstance(each, Text) or (each in tags) == equal for each in held) or (not held and not equal):
            kept.append(option)
    return union(kept) if kept else value


def assigned(db: Db, declared: Value, value: Value) -> Value:
    """What is assigned says more than the declared type, unless it is unknown or a bare container."""
    options = []
    for option in present(db, value):
        if isinstance(option, Object) and not option.arguments:
            options += [each for each in options_of(declared) if head(each) == option.symbol] or [option]
        else:
            alike = [each for each in options_of(declared) if is_a(db, option, each)]
            options += alike or ([declared] if declared != UNKNOWN else [option])
    return union(options) if options else declared


def is_a(db: Db, value: Value, kind: Value) -> bool:
    """Whether a value is surely of the type of another."""
    told = db.profile.is_a(db, value, kind)
    return plain_is_a(db, value, kind) if told is None else told


def plain_is_a(db: Db, value: Value, kind: Value) -> bool:
    match value, kind:
        case Object(), Object():
            return value.symbol == kind.symbol or db.is_subtype(value.symbol, kind.symbol)
        case Object(), Foreign():
            return any(isinstance(each, Foreign) and is_a(db, each, kind) for each in ancestry(db, value))
        case Foreign(), Foreign():
            return value.name == kind.name
        case Text(), Foreign():
            return kind.name == db.profile.string_type
        case Variable(), _:
            return is_a(db, value.bound, kind)
        case Intersection(), _:
            return any(is_a(db, part, kind) for part in value.parts)
    return isinstance(value, Type) and isinstance(kind, Type)
