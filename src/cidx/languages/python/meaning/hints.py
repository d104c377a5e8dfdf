"""The constructs of `typing`."""

from __future__ import annotations

from cidx.facts.expressions import Special
from cidx.facts.files import File
from cidx.languages.python.meaning import standard
from cidx.languages.python.meaning.classes import result_of_method
from cidx.semantics import containers
from cidx.semantics.db import Db
from cidx.semantics.generics import bind, substitute, variables_in
from cidx.semantics.signatures import function_taking, result_of
from cidx.semantics.types import is_null, present
from cidx.semantics.values import (
    UNKNOWN,
    Callable,
    Fit,
    Foreign,
    Library,
    Object,
    Text,
    Type,
    Union,
    Value,
    options_of,
    union,
)

DATA = Foreign("str")  # stands for any plain value of the standard library: all that matters is that it is not ours
_NOWHERE = File(-1, "", "python", "source", 0, 0, 0, b"", "")


def instance_of(db: Db, kind: Value) -> Value | None:
    """`None` is its own type. A string that was not read as a type names one that is not known."""
    return kind if is_null(db, kind) else UNKNOWN if isinstance(kind, Text) else None


def apply(db: Db, generic: Value, arguments: tuple[Value, ...]) -> Value | None:
    if isinstance(generic, Type | Union) and (free := list(dict.fromkeys(variables_in(generic)))):
        return substitute(generic, bind(free, arguments))
    match generic.name if isinstance(generic, Library) else "", arguments:
        case "Literal", _:
            return Type(DATA)
        case "Optional" | "Union" as name, (_, *_):
            options = (*arguments, Foreign("None")) if name == "Optional" else arguments
            return union(Type(each) for option in options for each in options_of(option))
        case "type", (made, *_):
            return union(Type(Type(each)) for each in options_of(made))
        case "tuple", (item, Foreign(name="...")):
            return Type(Foreign("Sequence", (item,)))
        case name, (wrapped, *_) if name in standard.WRAPPERS:
            return Type(wrapped)
    return None


def either_or(db: Db, file: File, expr: Special) -> Value:
    """`a | b` outside an annotation: of two types, or of two values."""
    left, right = (db.value(file, each) for each in expr.operands)
    if isinstance(options_of(left)[0], Type | Library) or is_null(db, left):
        return union(Type(each) if is_null(db, each) else each for each in (left, right))
    return union(
        result_of_method(db, each, "__or__")
        if isinstance(each, Object)
        else each
        if isinstance(each, Foreign)
        else UNKNOWN
        for each in present(db, left)
    )


def signatures(db: Db, callee: Value) -> list[Callable] | None:
    """`Callable[[taken], given]`. Its types are values already, so it is read in no file."""
    if not (isinstance(callee, Foreign) and callee.name == "Callable" and callee.arguments):
        return None
    first = callee.arguments[0]
    taken = first.arguments if isinstance(first, Foreign) else ()
    return [function_taking(_NOWHERE, *taken, giving=callee.arguments[-1])]


def like_parts(db: Db, pattern: Value, given: Value) -> list[tuple[Value, Value]] | None:
    if isinstance(pattern, Foreign) and pattern.arguments:
        if pattern.name == "Callable" and not isinstance(given, Foreign):
            results = (result_of(db, each) for each in db.signatures(given)[:1])
            return [
                (pattern.arguments[-1], each) for each in ([given.instance] if isinstance(given, Type) else results)
            ]
        if pattern.name in standard.SEQUENCES:
            return [(pattern.arguments[0], containers.element(db, given))]
    return None


def conversion(db: Db, wanted: Value, given: Value) -> Fit | None:
    """A class with only bases of ours is no string and no number."""
    if isinstance(wanted, Foreign) and wanted.name in standard.SCALAR_TYPES and isinstance(given, Object):
        return Fit.NO if all(isinstance(each, Object) for each in db.lineage(given.symbol)) else None
    return None


def is_a(db: Db, value: Value, kind: Value) -> bool | None:
    if isinstance(value, Type) and kind == Foreign("type"):
        return True
    if isinstance(value, Foreign) and isinstance(kind, Foreign) and kind.name in standard.ABSTRACT_CONTAINERS:
        return value.name in (standard.MAPPINGS if kind.name in standard.MAPPINGS else standard.SEQUENCES | {"tuple"})
    return None
